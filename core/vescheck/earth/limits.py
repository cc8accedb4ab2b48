"""What ground can be, and how much data is taken in. Each limit is well above real use."""

from vescheck.earth.ranges import Range

LAYER_LENGTH_M = Range(1e-3, 1e5)
LAYER_RESISTIVITY_OHM_M = Range(1e-4, 1e8)
"""What a model or a field reading may hold. An inversion needs room beyond what real ground has."""
AQUIFER_RESISTIVITY_OHM_M = Range(0.001, 1e7)
"""What a verdict can be asked about."""
PRINTED_FIGURE = Range(1e-6, 1e9)
"""Any figure of a layer table. A source's mistake is kept as printed, so this is the widest."""
ELEVATION_M = Range(-500, 9000)
MAX_DEPTH_M = 5000.0

MAX_LAYERS = 100
MAX_INVERTED_LAYERS = 10
MAX_READINGS = 500
MAX_STATIONS = 50_000

MAX_TYPED = 200
"""Characters in one typed value: a number, a position, a date, or the name of a job or a point."""
MAX_NAME = 300
"""Characters in a name in the reference."""
MAX_TEXT = 20_000
MAX_LOGGED = 200
"""Lines in a borehole's log."""
