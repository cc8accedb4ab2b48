"""Every threshold that a verdict uses. They are the product's policy, not the finding of any paper.

Raise `RULES_VERSION` with any change, here or in a rule, that can change an answer.
"""

from vescheck.earth.setting import COASTAL_FLOOR_OHM_M

RULES_VERSION = 2

MIN_STATIONS = 5
"""The fewest stations that bands are drawn from."""
PERCENTILES_FROM = 40
"""From this many stations on, the range is cut to its central share."""
CENTRAL_SHARE = 0.95
"""The share that the cut range and the prediction interval each hold."""
MIN_LOG_SPREAD = 0.21
"""The least standard deviation of ln ρ, so that a few near-equal stations do not make all else anomalous."""
STATION_FACTOR = 1.5
NEARBY_M = 5000.0
"""How far a station or a town speaks for."""
CITY_M = 10_000.0
CITY_PEOPLE = 100_000
ONE_GROUND_PERCENT = 90
"""An LGA has a setting when one covers this much of it."""

MIN_SURVEYS = 5
"""The fewest surveys of a setting that give a reading a regional standing."""
TYPICAL_SHARE = 0.5
REGIONAL_FACTOR = 1.5
"""A reading is anomalous when it is more than this factor beyond every survey of its setting."""
SLIP_FACTOR = 10.0
"""A new station is doubted when it is this factor beyond the rest of its survey."""
MIN_STATIONS_FOR_SLIP = 3
DEPTHS_M = 200_000.0
"""How far away a survey's depths are worth quoting."""

CLAY_OHM_M = COASTAL_FLOOR_OHM_M
"""Below this, any ground may be clay."""

MAX_MISFIT_PERCENT = 15.0
MAX_SEGMENT_FACTOR = 1.5
MUCH_SMALLER = 0.5
"""A layer is much shallower or thinner when under this share of the least published value."""
