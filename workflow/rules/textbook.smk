"""The textbook's chapters."""
