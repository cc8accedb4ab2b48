"""How large reference data may be. Each limit is well above real use."""

MAX_STATIONS = 50_000
MAX_LAYERS = 100
MAX_NAME = 300
MAX_TEXT = 20_000
SMALLEST_FIGURE = 1e-6
LARGEST_FIGURE = 1e9
