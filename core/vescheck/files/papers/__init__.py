"""Finding transcribed tables and figures in the user's own copy of a paper."""
