"""What a user would write with scikit-learn. Nothing here imports firstfit."""
