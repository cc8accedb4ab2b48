"""Each plot and map, drawn once for the screen, the clipboard and reports."""
