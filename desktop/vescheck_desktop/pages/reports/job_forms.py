"""The forms for a job, and for a point's position, recommendation and hazards."""

from functools import partial
from typing import Any

from PySide6.QtWidgets import QGridLayout

from vescheck.jobs.hazards import HAZARDS, TONES, concerns
from vescheck.jobs.model import Job, Point
from vescheck.jobs.store import JobStore
from vescheck.jobs.typed import parse_accuracy, parse_distance, parse_elevation
from vescheck.parsing.dates import parse_date
from vescheck.parsing.positions import parse_location
from vescheck.parsing.typed import parse_depth
from vescheck.reports.jobs.points import DECISIONS, DEPTHS
from vescheck.wording import bare, number
from vescheck_desktop import theme
from vescheck_desktop.pages.reports.form import Form
from vescheck_desktop.widgets.parts import Text, column, row

_DATUMS = {"WGS 84": "WGS 84", "Minna": "Minna", "unknown": "Not known"}


class ItemForm(Form):
    def __init__(self, store: JobStore) -> None:
        super().__init__()
        self._store, self._item_id = store, ""

    def write(self, name: str, value: Any) -> None:
        self._store.edit(self._item_id, {name: value})


class JobForm(ItemForm):
    def __init__(self, store: JobStore) -> None:
        super().__init__(store)
        surveyed = self.line(
            "surveyed_on", "Date of survey", "YYYY-MM-DD", lambda text: (text.strip() and parse_date(text)) or None
        )
        self.lay_out(
            column(
                row(self.line("site", "Site"), self.line("client", "Client"), spacing=14),
                row(
                    self.line("reference", "Your reference"), self.line("surveyor", "Surveyed by"), surveyed, spacing=14
                ),
                self.paragraphs("notes", "Notes", "Printed in the report's summary", 7),
                None,
                spacing=14,
            )
        )

    def show_job(self, job: Job) -> None:
        self._item_id = job.id
        self.fill({name: str(getattr(job, name) or "") for name in self.inputs})


class PointForm(ItemForm):
    def show_point(self, point: Point) -> None:
        self._item_id = point.id
        self.fill(self.values(point))
        self.remark(point)

    def values(self, point: Point) -> dict[str, Any]:
        raise NotImplementedError

    def remark(self, point: Point) -> None:
        """Say what follows from the values as they are saved."""
        raise NotImplementedError


class PositionForm(PointForm):
    def __init__(self, store: JobStore) -> None:
        super().__init__(store)
        self._read_as = Text(role="quiet")
        position = self.line("location", "Position", "4.6759, 7.3751 or 32N 319770 517050")
        place = row(position, self.choice("datum", "Datum", _DATUMS), spacing=14)
        place.setStretch(0, 1)
        heights = row(
            self.line("elevation_m", "Elevation (m)", "", parse_elevation),
            self.line("accuracy_m", "GPS accuracy (m)", "", parse_accuracy),
            spacing=14,
        )
        notes = self.paragraphs("notes", "Field notes", "How to find the peg, access for a rig", 4)
        self.lay_out(
            column(self.line("name", "Name"), column(place, self._read_as, spacing=4), heights, notes, None, spacing=14)
        )

    def write(self, name: str, value: Any) -> None:
        if name in ("location", "datum"):
            name, value = "location", parse_location(self.value("location"), self.value("datum"))
        super().write(name, value)

    def values(self, point: Point) -> dict[str, Any]:
        location = point.location
        return {
            "name": point.name,
            "location": location.typed or f"{bare(location.latitude)}, {bare(location.longitude)}" if location else "",
            "datum": location.datum if location else "WGS 84",
            "elevation_m": bare(point.elevation_m),
            "accuracy_m": bare(point.accuracy_m),
            "notes": point.notes,
        }

    def remark(self, point: Point) -> None:
        if point.position:
            self._read_as.say(f"Read as {point.position}.", "quiet")
        else:
            kept = "Kept as typed. " if point.location else ""
            self._read_as.say(f"{kept}Only a position on WGS 84 goes on the map and into KML and GPX.", "quiet")


class RecommendationForm(PointForm):
    def __init__(self, store: JobStore) -> None:
        super().__init__(store)
        depths = QGridLayout()
        depths.setSpacing(14)
        for index, (name, title) in enumerate(DEPTHS.items()):
            depths.addLayout(self.line(name, f"{title} (m)", "", partial(parse_depth, what="depth")), *divmod(index, 3))
        self._concerns = Text(role="doubt")
        decision = self.choice("drill", "Your recommendation", {key: DECISIONS[key] for key in (None, True, False)})
        top = row(decision, self.line("lithology", "Expected lithology", "Such as coarse sand under clay"), spacing=14)
        top.setStretch(0, 1)
        top.setStretch(1, 2)
        remarks = self.paragraphs("remarks", "Remarks", "Why this point, or why not", 4)
        self.lay_out(column(top, depths, remarks, self._concerns, None, spacing=14))

    def write(self, name: str, value: Any) -> None:
        super().write(f"recommendation.{name}", value)

    def values(self, point: Point) -> dict[str, Any]:
        return {name: bare(value) if name in DEPTHS else value for name, value in point.recommendation}

    def remark(self, point: Point) -> None:
        self._concerns.say("\n".join(concerns(point)))


class HazardsForm(PointForm):
    def __init__(self, store: JobStore) -> None:
        super().__init__(store)
        self._standings = {hazard.key: Text() for hazard in HAZARDS}
        halves = row(spacing=24)
        for title, limited in (("With a least distance", True), ("Oil province: no published limit", False)):
            grid = QGridLayout()
            grid.setSpacing(7)
            grid.setColumnStretch(0, 2 if limited else 1)
            grid.setColumnStretch(2, 1)
            for line, hazard in enumerate(hazard for hazard in HAZARDS if bool(hazard.least_m) == limited):
                field = self.field(hazard.key, hazard.name, "", parse_distance)
                field.setFixedWidth(theme.em(6))
                name = f"{hazard.name} ({number(hazard.least_m)}\xa0m)" if hazard.least_m else hazard.name
                for place, widget in enumerate((Text(name), field, self._standings[hazard.key])):
                    grid.addWidget(widget, line, place)
            halves.addLayout(column(Text(title, bold=True), grid, None, spacing=6), 4 if limited else 3)
        hint = "Metres to the nearest of each. Type >100 if you found none within 100 m; leave blank if not checked."
        self.lay_out(column(Text(hint, "quiet"), halves, None))

    def write(self, name: str, value: Any) -> None:
        super().write(f"hazards.{name}", value)

    def values(self, point: Point) -> dict[str, Any]:
        typed = {key: f"{'>' if found.beyond else ''}{bare(found.metres)}" for key, found in point.hazards.items()}
        return {hazard.key: typed.get(hazard.key, "") for hazard in HAZARDS}

    def remark(self, point: Point) -> None:
        for hazard in HAZARDS:
            standing = hazard.standing(point.hazards.get(hazard.key))
            words = {"breach": "✗ Breach", "met": "✓ Met", "no published limit": "Recorded"}
            self._standings[hazard.key].say(words.get(standing, standing.capitalize()), TONES[standing])
