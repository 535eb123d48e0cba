"""What could make the verdict untrue, and what the recommended model rests on."""
