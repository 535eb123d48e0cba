"""Model families: one module each, listed in `table`, all behind the interface in `family`."""
