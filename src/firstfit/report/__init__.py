"""Pages and exported tables. They read results and fit nothing."""
