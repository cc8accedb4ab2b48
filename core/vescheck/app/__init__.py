"""The use cases. This layer owns the clock, the settings and the data folder."""
