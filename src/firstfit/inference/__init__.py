"""Intervals for validation scores, and paired tests of their differences."""
