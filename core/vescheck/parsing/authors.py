"""A list of authors, however it is punctuated."""

import re

from vescheck.earth.limits import MAX_TEXT
from vescheck.errors import InputError
from vescheck.wording import number

_INITIALS = r"(?:[A-Z]\.[ -]?)*[A-Z]\.?|[A-Z]{2,3}"


def author_names(typed: str) -> list[str]:
    """`Okoro, A. B.` and `Eze, C.` from either `A. B. Okoro and C. Eze` or `Okoro, A. B., & Eze, C.`."""
    if len(typed) > MAX_TEXT:
        raise InputError(f"The authors' names are longer than the limit of {number(MAX_TEXT)} characters.")
    names: list[str] = []
    parted = re.split(r";|&| and ", " ".join(typed.split()))
    groups = [pieces for group in parted if (pieces := [piece.strip() for piece in group.split(",") if piece.strip()])]
    in_pairs = all(len(pieces) == 2 and not all(" " in piece for piece in pieces) for pieces in groups)
    for pieces in groups:
        surname_then_given = len(pieces) == 2 and (in_pairs or ";" in typed)
        for index, piece in enumerate(pieces):
            if index and (surname_then_given or re.fullmatch(_INITIALS, piece)):
                names[-1] += f", {piece}"
            elif leading := re.fullmatch(r"((?:[A-Z]\.[ -]?)+)(\w\w.*)", piece):
                names.append(f"{leading[2]}, {leading[1].strip()}")
            else:
                names.append(re.sub(r"^(\S\S+) (?=[A-Z]\.)", r"\1, ", piece))
    return names
