"""From a source to split, encoded rows."""
