"""A stored sounding's readings, as its stored fit used them."""

from dataclasses import replace

from vescheck.jobs.soundings import JobSounding
from vescheck.soundings.checks import FieldCheck, check_sounding


def check_as_fitted(sounding: JobSounding) -> FieldCheck:
    """The stored fit says which readings were discounted, since an earlier version may have judged them otherwise."""
    discounted = sounding.discounted
    check = check_sounding(sounding.measured, sounding.settings.left_out, lambda position: position not in discounted)
    used = tuple(position for position in check.used if position not in discounted)
    return replace(check, used=used, discounted=discounted)
