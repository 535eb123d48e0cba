"""The second chapter: margins and kernels."""
