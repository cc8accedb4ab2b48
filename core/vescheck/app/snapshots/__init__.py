"""Which snapshot is in use, and how another comes: with a release, from a sync, or from the office."""
