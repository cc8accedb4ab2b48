"""The review of a change as a document."""

from collections.abc import Sequence

from vescheck.reports.document import Block, Heading, Line, Paragraph, Strong, TableBlock, section
from vescheck.rules.bands import Bands
from vescheck.rules.reasons import INTERVAL, span_in_words
from vescheck.rules.review import Review
from vescheck.wording import count, listing, number

_MOST_SHOWN = 100


def review_summary(review: Review) -> str:
    if review.is_empty:
        return "No figure, finding or band changes."
    totals: dict[tuple[str, str], int] = {}
    for change in review.changes:
        totals[change.noun, change.action] = totals.get((change.noun, change.action), 0) + 1
    parts = [f"{count(total, noun)} {action}" for (noun, action), total in totals.items()]
    parts += [count(len(review.new_findings), "new finding")] if review.new_findings else []
    parts += [f"{count(len(review.gone_findings), 'finding')} gone"] if review.gone_findings else []
    parts += [f"bands moved in {count(len(review.moved_bands), 'area')}"] if review.moved_bands else []
    parts += [f"{count(len(review.new_flags), 'item')} to review"] if review.new_flags else []
    return f"{listing(parts)}."


def review_blocks(review: Review) -> list[Block]:
    blocks: list[Block] = [Paragraph([Strong(review_summary(review))])]
    if review.much_smaller:
        before, after = map(number, review.stations)
        warning = f"The result is much smaller: {after} stations in place of {before}. Go on only if that is meant."
        blocks.append(Paragraph([Strong(warning, "bad")]))
    blocks += _capped("Findings that appear", [[found.text] for found in review.new_findings])
    blocks += _capped("Findings that go", [[found.text] for found in review.gone_findings])
    if review.moved_bands:
        rows = [
            (
                [move.area.name],
                [" → ".join(map(number, move.stations))],
                [_bands(move.before)],
                [_bands(move.after)],
            )
            for move in review.moved_bands[:_MOST_SHOWN]
        ]
        blocks += [Heading("Bands that move"), TableBlock(("Area", "Stations", "Before", "After"), rows)]
    blocks += _capped("To review", [[flag.text] for flag in review.new_flags])
    for action in ("changed", "removed", "added"):
        lines: list[Line] = [
            [
                f"{change.noun.capitalize()} ",
                Strong(change.name),
                f": {'; '.join(change.details)}" if change.details else "",
            ]
            for change in review.changes
            if change.action == action
        ]
        blocks += _capped(action.capitalize(), lines)
    return blocks


def _capped(title: str, lines: Sequence[Line]) -> list[Block]:
    more = len(lines) - _MOST_SHOWN
    return section(title, [*lines[:_MOST_SHOWN], [f"and {number(more)} more"]] if more > 0 else lines)


def _bands(bands: Bands | None) -> str:
    if bands is None:
        return "too few stations"
    return f"range {span_in_words(bands.observed)},\n{INTERVAL} {span_in_words(bands.predicted)}"
