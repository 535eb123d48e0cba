"""Numerical solvers. They see arrays and know nothing of files or families."""
