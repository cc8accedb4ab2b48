"""A borehole's record, and the firm's track record."""

from collections.abc import Iterator, Sequence

from vescheck.reference.drilling import Drilling
from vescheck.reports.document import Block, Heading, Line, Paragraph, TableBlock
from vescheck.rules.neighbours import borehole_in_words
from vescheck.rules.regional_reasons import TYPICAL
from vescheck.rules.track_record import FEWEST_FOR_A_RATE, NO_VERDICT, Depths, TrackRecord, compared_depths
from vescheck.wording import count, listing, measured, number

_NONE_YET = (
    "No borehole is on record, so no verdict has been compared with drilling yet. After drilling, open the job's "
    "point and record the borehole on its Drilled tab."
)
_ABOUT = (
    "A verdict says whether a resistivity is usual for its place, and promises no water. Each is the one "
    "that the point "
    f"had when its borehole was recorded. No rate is given for fewer than {FEWEST_FOR_A_RATE} boreholes."
)


def borehole_blocks(hole: Drilling, where: str) -> list[Block]:
    blocks: list[Block] = [Paragraph(borehole_in_words(hole, where))]
    blocks += [Paragraph([query], "doubt") for query in hole.queries]
    if hole.predicted and hole.predicted.verdict:
        blocks.append(Paragraph([f"The verdict at the time was {_in_words(hole.predicted.verdict).lower()}."]))
    if rows := [_cells(what, number(pair.predicted_m), number(pair.drilled_m)) for what, pair in compared_depths(hole)]:
        blocks.append(TableBlock(("Depth", "Predicted (m)", "Drilled (m)"), rows, numeric=frozenset({1, 2})))
    if rows := [_cells(number(layer.top_m), number(layer.base_m), layer.lithology) for layer in hole.log]:
        blocks.append(TableBlock(("From (m)", "To (m)", "Logged as"), rows, numeric=frozenset({0, 1})))
    return blocks


def track_record_blocks(records: Sequence[TrackRecord]) -> list[Block]:
    opening: list[Block] = [Heading("Track record", 1), Paragraph([_ABOUT if records else _NONE_YET], "quiet")]
    return [*opening, *(block for record in records for block in _in_setting(record))]


def track_record_json(record: TrackRecord) -> dict[str, object]:
    return {
        "setting": record.setting,
        "outcomes": [
            {**one._asdict(), "boreholes": one.boreholes, "share_good": one.share_good} for one in record.outcomes
        ],
        "depths": [
            {"what": one.what, "pairs": [pair._asdict() for pair in one.pairs], "median_miss_m": one.median_miss_m}
            for one in record.depths
        ],
        "left_out": [hole.name for hole in record.left_out],
    }


def _in_setting(record: TrackRecord) -> Iterator[Block]:
    total = sum(one.boreholes for one in record.outcomes) + len(record.left_out)
    yield Heading(f"{record.setting}: {count(total, 'borehole')}")
    rows = [
        _cells(
            _in_words(one.verdict),
            *map(str, (one.boreholes, one.good, one.bad_water, one.dry)),
            "Too few" if one.share_good is None else f"{one.share_good:.0%} of {one.boreholes}",
        )
        for one in record.outcomes
    ]
    if rows:
        header = ("Verdict", "Boreholes", "Productive", "Bad water", "Dry", "Rate productive")
        yield TableBlock(header, rows, numeric=frozenset(range(1, 6)))
    if record.left_out:
        names = listing(hole.name for hole in record.left_out)
        yield Paragraph([f"Not counted, since the outcome contradicts the yield: {names}."], "doubt")
    for depths in record.depths:
        yield from _depth_blocks(depths)


def _depth_blocks(depths: Depths) -> Iterator[Block]:
    yield Heading(depths.what, 3)
    said = f"Found deeper than predicted in {depths.deeper} of {count(len(depths.pairs), 'borehole')}."
    miss_m = depths.median_miss_m
    yield Paragraph([said if miss_m is None else f"{said} Half of them were within {measured(miss_m)} m."])
    rows = [
        _cells(name, number(predicted_m), number(drilled_m), f"{drilled_m - predicted_m:+.1f}")
        for name, predicted_m, drilled_m in depths.pairs
    ]
    yield TableBlock(("Borehole", "Predicted (m)", "Drilled (m)", "Difference (m)"), rows, numeric=frozenset({1, 2, 3}))


def _in_words(verdict: str) -> str:
    return {NO_VERDICT: "None on record", "typical": TYPICAL}.get(verdict, verdict.capitalize())


def _cells(*texts: str) -> list[Line]:
    return [[text] for text in texts]
