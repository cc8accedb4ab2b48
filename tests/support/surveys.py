"""A made-up survey, and an office to record it in. None of this is real data."""

import random
from datetime import UTC, datetime, timedelta

from tests.support.generated import DELTA, made_up_name, random_layers
from vescheck.app.office.areas import AreaForm
from vescheck.app.office.corrections import confirm
from vescheck.app.office.forms import SourceForm
from vescheck.app.office.layer_tables import entries_of
from vescheck.app.office.recording import prepare, save
from vescheck.app.office.surveys import Survey, add_survey
from vescheck.app.workspace import Workspace
from vescheck.files.sheets.read import read_text

PRINTED = """\
Table 3: Geoelectric parameters
VES No\tρ1\tρ2\tρ3\tρ4\th1\th2\th3\th4\td1\td2\td3\tCurve type
VES 1\t420.0\t85.2\t1650.4\t310.0\t1.20\t6.30\t32.0\t∞\t1.20\t7.50\t39.5\tHK
VES 2\t388.1\t92.7\t1810.0\t295.3\t0.90\t5.10\t28.4\t∞\t0.90\t6.00\t43.4\tHK
VES 3\t510.6\t77.0\t1422.9\t350.8\t1.50\t7.20\t35.1\t–\t1.50\t8.70\t43.8\tHK
VES 4\t295.0\t101.3\t2105.5\t402.1\t1.10\t4.80\t30.6\t∞\t1.10\t5.90\t36.5\tHK
VES 5\t460.2\t68.4\t1290.7\t280.0\t1.40\t6.60\t26.9\t∞\t1.40\t8.00\t34.9\tHK
VES 6\t350.9\t88.8\t1975.2\t330.6\t0.80\t5.50\t33.3\t∞\t0.80\t6.30\t39.6\tHK
"""
"""The third depth of VES 2 should be 34.4."""
PAPER = SourceForm("paper", "Soundings at Newtown", "A. B. Okoro and C. Eze", "2021", doi="10.5555/newtown")
OWN = SourceForm("own", "Newtown clinic", "Test Geophysics", "2025-03-04")
NEWTOWN = AreaForm("Newtown", DELTA, "Rivers")


def entries(text=PRINTED, aquifer=3):
    read = entries_of(read_text(text))
    return [entry.with_aquifer(aquifer, inferred=False) if aquifer else entry for entry in read]


def generated_table(stations, first=0):
    """A long table as CSV, with positions on a grid and one wrong depth in every fifty stations."""
    rng, lines = random.Random(first), ["Station,Layer,Resistivity,Thickness,Depth to base,Latitude,Longitude"]
    for number in range(first, first + stations):
        position = f"{5 + number // 100 * 0.002:.4f},{6.5 + number % 100 * 0.002:.4f}"
        for layer, (resistivity, thickness, base) in enumerate(random_layers(rng), 1):
            slip = 10 if layer == 4 and number % 50 == 0 else 0
            lengths = f"{thickness:.2f},{base + slip:.2f}" if thickness else ","
            lines.append(f"{made_up_name(number)},{layer},{resistivity:.1f},{lengths},{position}")
    return "\n".join(lines)


class Office:
    """A data folder with a clock that the test moves."""

    def __init__(self, home):
        self.clock = datetime(2026, 12, 1, 9, tzinfo=UTC)
        self.workspace = Workspace(home, lambda: self.clock)
        self.library = self.workspace.open_library()

    def wait(self, days):
        self.clock += timedelta(days=days)

    def record(self, edit):
        change = prepare(self.workspace, self.library, "N. Obi", edit)
        save(self.workspace, change)
        self.library = self.workspace.open_library()
        return change

    def add(self, stations=None, source=PAPER, area=NEWTOWN, may_replace=False, **fields):
        survey = Survey(source, area, entries() if stations is None else stations, **fields)
        return self.record(lambda library, draft: add_survey(library, draft, survey, may_replace=may_replace))

    def confirm_all(self):
        for flag in self.library.reference.flags:
            self.record(lambda _, draft, flag=flag: confirm(draft, flag))

    def station(self, name):
        return self.library.places.station(name)

    def check(self, value, place, **options):
        return self.library.answer(self.library.question(value, place, **options))
