"""The textbook's chapters."""

TEXTBOOK_RESULTS = []
