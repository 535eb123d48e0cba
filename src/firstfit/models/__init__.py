"""Stored models, and predicting with them."""
