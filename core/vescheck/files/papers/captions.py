"""Captions and section headings on a page, told apart from mentions of them in running text."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from vescheck.files.pdf.layout import Run
from vescheck.spots import Box
from vescheck.wording import folded

_ROMAN = ["I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X", "XI", "XII", "XIII", "XIV", "XV"]
_NAME = re.compile(
    r"(?P<kind>(?i:table|tab\.|figure|fig\.?)) ?(?P<number>\d{1,3}(?:\.\d{1,2})?(?!\d)|[IVX]{1,4}\b)"
    r"(?: ?\((?P<part>[a-zA-Z])\)|(?P<joined>[a-zA-Z])\b| (?P<apart>[a-z])(?=[:.]))?(?P<rest>.*)"
)
_CAPTION_GOES_ON = re.compile(r"showing|cont(?:inued|d)?\b|[a-z]\)")
_NUMBERING = re.compile(r"^(?:\d+(?:\.\d+)*\.?|[IVX]+\.) ?")
_SECTION = re.compile(
    r"abstract|keywords?|introduction|(?:materials?and)?method(?:s|ology)|results?|references"
    r"|(?:results?and)?discussions?(?:of(?:the)?(?:results?|findings))?(?:andconclusions?)?"
    r"|(?:summaryand)?conclusions?(?:andrecommendations?)?|recommendations?|acknowledge?ments?"
)


@dataclass(frozen=True)
class Name:
    """`Figure 2(c)` is ("figure", "2", "c"); `Abstract` is ("section", "abstract", "")."""

    kind: str
    number: str
    part: str = ""

    @classmethod
    def parse(cls, printed: str) -> "Name":
        found = _NAME.match(printed.strip())
        if not found:
            return cls("section", folded(printed))
        number = str(_ROMAN.index(found["number"]) + 1) if found["number"] in _ROMAN else found["number"]
        part = found["part"] or found["joined"] or found["apart"] or ""
        return cls("table" if found["kind"][0] in "tT" else "figure", number, part.lower())

    def covers(self, printed: "Name") -> bool:
        """Whether a printed caption may be this one's. `Figure 2` and `Figure 2(c)` may be each other's."""
        if self.kind == "section":
            return printed.kind == "section" and self.number in printed.number
        same = (self.kind, self.number) == (printed.kind, printed.number)
        return same and (self.part == printed.part or not self.part or not printed.part)


@dataclass(frozen=True, eq=False)
class Caption:
    name: Name
    run: Run

    @property
    def box(self) -> Box:
        return Box.around([word.box for word in self.run.words])


def captions(runs: list[Run], also_section: str = "") -> Iterator[Caption]:
    """The captions and the usual section headings, in reading order."""
    for above, run, below in zip([None, *runs], runs, [*runs[1:], None], strict=False):
        if found := _NAME.match(run.text):
            if _is_caption(found["rest"].strip(), run, above, below):
                yield Caption(Name.parse(run.text), run)
            continue
        head = re.split(r"[:—–]|\. | - ", _NUMBERING.sub("", run.text), maxsplit=1)[0]
        if run.words[0].bold and not run.bold:
            head = run.words[0].text
        title = folded(head)
        known = _SECTION.fullmatch(title) or (title and title == also_section)
        if known and head[0].isupper() and not _runs_on(above, run) and not _in_contents(run, below):
            yield Caption(Name("section", title), run)


def _is_caption(rest: str, run: Run, above: Run | None, below: Run | None) -> bool:
    if _in_contents(run, below) or rest[:1] in (",", ")", ";"):
        return False
    if rest.startswith(":"):
        return True
    if rest[:1].islower() and not _CAPTION_GOES_ON.match(rest):
        return False
    return not _runs_on(above, run)


def _in_contents(run: Run, following: Run | None) -> bool:
    """A list of tables gives a page number after each caption."""
    paged = following is not None and following.text.isdecimal() and abs(following.drop(run)) < 0.3
    return paged or bool(re.search(r"(?:\. ?){5}|……", run.text))


def _runs_on(above: Run | None, run: Run) -> bool:
    """Whether a sentence is still going when it reaches this run."""
    if above is None or run.words[0].bold != above.words[-1].bold or abs(above.size - run.size) > 0.3:
        return False
    last = above.words[-1].text.lstrip("(")
    unfinished = last.endswith(",") or (last.isalpha() and last.islower())
    if not unfinished or len(above.words) < 4 or _NAME.match(above.text):
        return False
    return run.drop(above) < 1.6 or last in ("in", "see", "of", "and", "from", "by", "to")
