"""The reading among the stations and the bands, on a log scale."""

from collections.abc import Sequence

from vescheck.rules.answer import Picture
from vescheck.rules.evidence import Member
from vescheck.wording import number, ohm_m
from vescheck_desktop.drawing.axes import Axis, log_axis
from vescheck_desktop.drawing.chart import Chart, faded

_MOST_DOTS = 400
_STATIONS_ROW = 1.15
_OPACITY = {"observed": 0.45, "station": 0.45, "predicted": 0.14, "missed": 0}
_ROW_EM = 2.3
"""Room for a label of two lines."""


def height_em(picture: Picture) -> float:
    return 5.5 + _ROW_EM * (len(picture.bars) + (2 if picture.members else 0))


def draw(chart: Chart, picture: Picture) -> None:
    colours, reading = chart.colours, picture.reading_ohm_m
    first_bar = 2.5 if picture.members else 0.6
    names = [(first_bar + index, bar.label) for index, bar in enumerate(picture.bars)]
    names += [(_STATIONS_ROW, picture.members_label)] if picture.members else []
    top, bottom = -0.75, first_bar + len(picture.bars) - 0.4
    values = [
        *(edge for bar in picture.bars for edge in bar.span),
        *(member.value for member in (*picture.members[:1], *picture.members[-1:])),
        *(highlight.value for highlight in picture.highlights),
        *(picture.range_ohm_m or ()),
        *([reading] if reading else []),
    ]
    spread = max(values) / min(values)
    across = log_axis(values, "Aquifer resistivity (Ω·m)", margin=max(spread**0.16, 1.3))
    chart.begin(across, Axis(top, bottom, downwards=True, names=names))

    if picture.range_ohm_m:
        chart.box(picture.range_ohm_m, (0, bottom), faded(colours.text, 0.1))
    for index, bar in enumerate(picture.bars):
        middle, colour = first_bar + index, colours.good if bar.kind == "station" else colours.accent
        chart.box(bar.span, (middle - 0.26, middle + 0.26), faded(colour, _OPACITY[bar.kind]), colour)
    if reading:
        chart.line([reading] * 2, [-0.1, bottom], colours.text, 2)
        label = f"Reading: {ohm_m(reading, 3 if picture.range_ohm_m else 10)}"
        chart.text(reading, -0.42, label, colours.text, (0.5, 0.5), bold=True)
    backed = picture.range_ohm_m is None
    for index, bar in enumerate(picture.bars):
        for end, side in zip(bar.span, (1, 0), strict=True):
            chart.text(end, first_bar + index, number(end, 3), colours.quiet, (side, 0.5), backed=backed)
    _stations(chart, picture)


def _stations(chart: Chart, picture: Picture) -> None:
    """Published stations are filled and in-house ones hollow. Past a few hundred, an even sample is drawn."""
    colours = chart.colours
    sample = [*picture.members[: -1 : len(picture.members) // _MOST_DOTS + 1], *picture.members[-1:]]
    for own in (False, True):
        _dots(chart, [member for member in sample if (member.station.source.kind == "own") == own], hollow=own)
    for highlight in picture.highlights:
        is_station = highlight.kind == "station"
        colour = colours.good if is_station else colours.bad
        chart.points(
            [highlight.value], [_STATIONS_ROW], colour, "diamond" if is_station else "cross", 16 if is_station else 13
        )
        left = highlight.value < (picture.reading_ohm_m or 0)
        place = _STATIONS_ROW + (-0.7 if is_station else 0.68)
        chart.text(highlight.value, place, f"{highlight.label}: {number(highlight.value)}", colour, (left, 0.5))


def _dots(chart: Chart, members: Sequence[Member], *, hollow: bool) -> None:
    stagger = 0.17 if len(members) > 5 else 0
    chart.points(
        [member.value for member in members],
        [_STATIONS_ROW + stagger * (index % 3 - 1) for index in range(len(members))],
        chart.colours.accent,
        hollow=hollow,
        tip=lambda index: f"{members[index].station.title}: {members[index].figure.shown}",
    )
