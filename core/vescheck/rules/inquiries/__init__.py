"""Questions about what is on record, rather than about a reading: look-ups, comparisons and checks of a source."""
