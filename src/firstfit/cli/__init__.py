"""The `firstfit` command."""
