"""firstfit: the first models to try on a table, tuned without leaks."""
