"""Drafts with the right outcome written after each figure, as in `1,658{S} Ω·m`. All are model-labelled.

S is supported, W wrong, U unverified, D disputed and quoted bare, and d disputed with its warning.
"""

import re

from vescheck.app.drafts import check_text

_MARK = re.compile(r"\{([SWUDd])\}")


def letter(checked):
    return "d" if checked.warned else checked.status[0].upper()


def unmarked(marked):
    return _MARK.sub("", marked)


def marks(marked):
    return "".join(_MARK.findall(marked))


def assert_as_marked(library, marked):
    figures = check_text(library, unmarked(marked)).figures
    found = " ".join(f"{checked.assertion.written}{{{letter(checked)}}}" for checked in figures)
    assert "".join(map(letter, figures)) == marks(marked), found


def faults(result):
    return [(checked.status, checked.assertion.written, checked.assertion.text) for checked in result.to_correct]
