"""The chapters' figures. They read topics and fit nothing."""
