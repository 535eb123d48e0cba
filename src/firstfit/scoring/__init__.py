"""From predictions to metrics, probabilities and choices."""
