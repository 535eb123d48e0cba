"""The two chapters: their computations, figures and page."""
