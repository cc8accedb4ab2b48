"""Reading the Knowledge Bases and their entries' paths out of the Markdown that `initial_context` gives."""

import re
from dataclasses import dataclass

from vescheck.sync.errors import SyncError
from vescheck.wording import count, listing, number

_ID = re.compile(r"Knowledge base id:[ *`]{0,8}(kb[\w-]{1,40})", re.IGNORECASE | re.ASCII)
_TOTAL = re.compile(r"^(\d[\d,]{0,8}) entr(?:y|ies)\b.*$", re.MULTILINE)
_PATH = re.compile(r"(\w[\w./-]{0,300})(?: +\[\w+\])*")


@dataclass(frozen=True)
class Outline:
    knowledge_base: str
    stated: int | None
    """How many entries the outline says there are."""
    found: tuple[str, ...]

    def paths(self) -> tuple[str, ...]:
        """Every entry's path. Raises `SyncError` unless their number is the stated one."""
        if self.stated != len(self.found):
            stated = "no count" if self.stated is None else count(self.stated, "entry", "entries")
            raise SyncError(
                f"The Knowledge Base's outline could not be read whole: it states {stated}, "
                f"and {number(len(self.found))} could be made out."
            )
        return self.found


def read_outline(text: str, knowledge_base: str = "") -> Outline:
    """The outline of the named Knowledge Base, or of the only one."""
    _, *pieces = _ID.split(text)
    sections: dict[str, str] = {}
    for name, section in zip(pieces[::2], pieces[1::2], strict=True):
        if name not in sections or _TOTAL.search(section):  # Guidance around the outline may repeat an id.
            sections[name] = section
    if not sections:
        raise SyncError("The endpoint's outline names no Knowledge Base: add one to it in Sanity.")
    if not knowledge_base and len(sections) == 1:
        (knowledge_base,) = sections
    if knowledge_base not in sections:
        raise SyncError(f"The endpoint serves {listing(sections)}: enter the id of the Knowledge Base to read.")
    section = sections[knowledge_base]
    if not (total := _TOTAL.search(section)):
        return Outline(knowledge_base, None, ())
    stated = int(total[1].replace(",", ""))
    paths: dict[str, None] = {}
    for line in section[total.end() :].splitlines():
        if line.startswith(("#", "---")) and len(paths) >= stated:
            break
        if (path := _PATH.fullmatch(line.rstrip())) and not path[1].endswith("."):
            paths[path[1]] = None
    return Outline(knowledge_base, stated, tuple(paths))
