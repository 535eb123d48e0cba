"""Do the intervals cover, and are equal models left alone? Run `python -m benchmarks.coverage --help`."""
