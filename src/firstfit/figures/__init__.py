"""Figures. They read results and fit nothing."""
