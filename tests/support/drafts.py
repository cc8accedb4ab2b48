"""Drafts with the right outcome written after each figure, as in `1,658{S} Ω·m`. All are model-labelled.

S is supported, W wrong, U unverified, D disputed and quoted bare, and d disputed with its warning.
s is true and w is a planted error, each in words that are not explicit enough for more than unverified.
"""

import re
import unicodedata
from itertools import accumulate

from vescheck.app.drafts import check_text

_MARK = re.compile(r"\{([SWUDdsw])\}")


def letter(checked):
    return "d" if checked.warned else checked.status[0].upper()


def unmarked(marked):
    return _MARK.sub("", marked)


def marks(marked):
    return re.sub("[sw]", "U", "".join(_MARK.findall(marked)))


def assert_as_marked(library, marked):
    figures = check_text(library, unmarked(marked)).figures
    found = " ".join(f"{checked.assertion.written}{{{letter(checked)}}}" for checked in figures)
    assert "".join(map(letter, figures)) == marks(marked), found


def marked_figures(library, marked):
    """Each mark, the words before it, and its figure's outcome, or None if the check did not find that figure.

    A figure that is found but has no mark comes with an empty one. Figures are matched to marks by where they stand,
    counted in letters and digits, since reading drops Markdown's own signs.
    """
    text = unmarked(marked)
    letters, found, reached, last = _letters(text), [], 0, None
    for checked in check_text(library, text).figures:
        said = checked.assertion
        here = (checked.location, said.text, said.offset)
        if not last or here != last[0] or said.quote.start <= last[1]:
            start = _find(text, letters, said.text, reached)
        first = start + len(_letters(said.text[: said.quote.start]))
        reached, last = first + len(_letters(said.written)), (here, said.quote.start)
        found.append((first, reached, checked))
    for mark in _MARK.finditer(marked):
        before = unmarked(marked[: mark.start()])
        at = len(_letters(before))
        match = next((one for one in found if one[0] < at <= one[1]), None)
        if match is None:  # The mark may follow words of the figure's own: `108 m thick{S}`.
            match = next(
                (one for one in reversed(found) if 0 < at - one[1] <= len("thick") and before[-1].isalpha()), None
            )
        found = [one for one in found if one is not match]
        yield (
            mark[1].upper() if mark[1] in "sw" else mark[1],
            " ".join(before[-110:].split()),
            match[2] if match else None,
        )
    yield from (("", checked.assertion.text, checked) for _, _, checked in found)


def _letters(text):
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", text)))


def _find(text, letters, piece, reached):
    """Where a sentence or a cell begins among the letters. A cell's digits must not be part of a longer number."""
    wanted = _letters(piece)
    cuts = set(accumulate(len(_letters(word)) for word in re.split(r"[\s|]|,(?!\d{3}\b)", text))) | {0}
    starts = [found.start() for found in re.finditer(f"(?={re.escape(wanted)})", letters) if found.start() >= reached]
    whole = (start for start in starts if start in cuts and start + len(wanted) in cuts)
    return next(whole, starts[0] if starts else reached)


def faults(result):
    return [(checked.status, checked.assertion.written, checked.assertion.text) for checked in result.to_correct]
