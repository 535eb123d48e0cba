"""From a file as someone saved it to typed columns."""
