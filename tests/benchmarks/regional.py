"""Leave each survey out in turn, and see how the rest of its setting judges its middle and its two ends.

python run.py benchmark regional

A survey's middle is the geometric mean of its lowest and highest value. Every one of these values was published as
an aquifer's, so `anomalous` is a false alarm, unless the survey itself is wrong.
"""

import math
from collections import Counter

from tests.support.generated import TODAY
from vescheck.app.library import Library
from vescheck.app.snapshots.bundled import open_bundled
from vescheck.rules.evidence import Selection
from vescheck.rules.locality import Locality
from vescheck.rules.regional import Region, nearest_first

OUTCOMES = ("typical", "uncommon", "outside", "anomalous")


def values_of(survey):
    """Its lowest, middle and highest. A lone station's are its own value."""
    ends = [end for span in survey.spans for end in span] if survey.ranges else [one.value for one in survey.members]
    return {"lowest": min(ends), "middle": math.sqrt(min(ends) * max(ends)), "highest": max(ends)}


def outcome(region, value):
    return region.standing(value) if region.not_anomalous.holds(value) else "anomalous"


def main():
    library = Library(open_bundled(), lambda: TODAY)
    for setting in library.reference.surveyed_settings:
        surveys = nearest_first(library.reference, library.engine.surveys(setting, Selection(TODAY)), Locality())
        tally, alarms = Counter(), []
        for left_out in surveys:
            rest = Region(setting, [one for one in surveys if one is not left_out], setting.floor_ohm_m)
            for part, value in values_of(left_out.survey).items() if rest.has_enough else ():
                tally[part, outcome(rest, value)] += 1
                if outcome(rest, value) == "anomalous":
                    alarms.append(f"{left_out.area.name}'s {part}, {value:g}")
        print(f"{setting}: {len(surveys)} surveys{'' if tally else ', too few to leave one out'}")
        for part in ("middle", "lowest", "highest") if tally else ():
            print(f"  {part:8}", ", ".join(f"{tally[part, one]:2} {one}" for one in OUTCOMES))
        for alarm in alarms:
            print(f"  anomalous: {alarm}")


if __name__ == "__main__":
    main()
