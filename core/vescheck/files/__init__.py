"""Reading people's files. Every table, from whatever kind of file, becomes a `Grid`."""
