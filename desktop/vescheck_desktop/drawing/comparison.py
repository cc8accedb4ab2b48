"""A job's aquifer resistivities above those on record, on a log scale."""

from vescheck.reports.jobs.comparison_picture import ComparisonPicture
from vescheck_desktop.drawing.axes import Axis, log_axis
from vescheck_desktop.drawing.chart import Chart, faded

_MOST_DOTS = 400
_LONG_LABEL = 40


def height_em(picture: ComparisonPicture) -> float:
    labels = _labels(picture)
    return 4.5 + len(labels) * (2.5 if any(len(label) > _LONG_LABEL for label in labels) else 1.6)


def draw(chart: Chart, picture: ComparisonPicture) -> None:
    colours, labels = chart.colours, _labels(picture)
    across = log_axis(_values(picture), "Aquifer resistivity (Ω·m)")
    chart.begin(across, Axis(-0.6, len(labels) - 0.4, downwards=True, names=list(enumerate(labels))))
    rows = iter(range(len(labels)))
    for ours, row in zip(picture.named, rows, strict=False):
        if ours.range_ohm_m:
            chart.line(ours.range_ohm_m, [row] * 2, colours.text, 1.5)
        chart.points([ours.resistivity_ohm_m], [row], colours.text, "diamond", 14)
    if others := picture.others_ohm_m:
        chart.points(others, [next(rows)] * len(others), colours.text, "diamond", 11, hollow=True)
    edge = len(picture.named) + bool(others) - 0.5
    chart.line([across.low, across.high], [edge] * 2, colours.quiet, 1, dashed=True)
    for values, row in zip(picture.stations_ohm_m.values(), rows, strict=False):
        sample = [*values[: -1 : len(values) // _MOST_DOTS + 1], values[-1]]
        chart.points(sample, [row] * len(sample), colours.accent)
    for bar, row in zip(picture.bars, rows, strict=True):
        fill = faded(colours.accent, 0.14 if bar.kind == "predicted" else 0.45)
        chart.box(bar.span, (row - 0.22, row + 0.22), fill, colours.accent)


def _labels(picture: ComparisonPicture) -> list[str]:
    others = ["Our other points" if picture.named else "Our points"] if picture.others_ohm_m else []
    return [
        *(one.name for one in picture.named),
        *others,
        *picture.stations_ohm_m,
        *(one.label for one in picture.bars),
    ]


def _values(picture: ComparisonPicture) -> list[float]:
    return [
        *(value for ours in picture.named for value in (ours.resistivity_ohm_m, *(ours.range_ohm_m or ()))),
        *picture.others_ohm_m,
        *(value for values in picture.stations_ohm_m.values() for value in values),
        *(end for bar in picture.bars for end in bar.span),
    ]
