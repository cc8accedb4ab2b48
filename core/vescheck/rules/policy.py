"""Every threshold that a verdict uses. They are the product's policy, not the finding of any paper.

Raise `RULES_VERSION` with any change, here or in a rule, that can change an answer.
"""

RULES_VERSION = 1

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

CLAY_OR_BRACKISH_OHM_M = 60.0
SALT_OHM_M = 10.0

MAX_MISFIT_PERCENT = 15.0
MAX_SEGMENT_FACTOR = 1.5
MUCH_SMALLER = 0.5
"""A layer is much shallower or thinner when under this share of the least published value."""
