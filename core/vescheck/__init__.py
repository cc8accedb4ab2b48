"""VES Check: is this aquifer resistivity normal here?

The names in `__all__` are the whole public API. Each function returns what its command prints with `--json`, and
uses the same data folder. Every subpackage is private and may change in any release.
"""

import logging

from vescheck._api import ask, audit, check, history
from vescheck.errors import InputError, SnapshotError, VesCheckError

__all__ = ["InputError", "SnapshotError", "VesCheckError", "ask", "audit", "check", "history"]
__version__ = "0.1.0"

logging.getLogger(__name__).addHandler(logging.NullHandler())
