"""A document as the plain HTML that Qt, Word and LibreOffice all understand. All text is escaped."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from html import escape

from vescheck.reference.figures import Figure
from vescheck.reference.stations import Station
from vescheck.reports.citations import Style, entries
from vescheck.reports.document import (
    Banner,
    Block,
    Bullets,
    Heading,
    Illustration,
    Line,
    Paragraph,
    References,
    TableBlock,
    Tone,
    spelt_out,
)
from vescheck.reports.runs import Run, printable, runs, unbroken

PAPER_TONES: Mapping[Tone, str] = {
    "quiet": "#555555",
    "good": "#14632f",
    "doubt": "#7a4d00",
    "bad": "#a31d1d",
}
_TABLE = 'width="100%" cellspacing="0" cellpadding="4" style="border-collapse:collapse"'


@dataclass(frozen=True)
class Html:
    """The defaults suit paper. The window passes its own colours, and a way to link to figures and stations."""

    style: Style = "apa"
    tones: Mapping[Tone, str] = field(default_factory=lambda: PAPER_TONES)
    rule: str = "#bbbbbb"
    link: str = "#0b5cad"
    href: Callable[[Figure | Station], str] | None = None
    image: Callable[[Illustration], str] | None = None
    """Gives the `<img>` element for a picture. Without it pictures are left out."""

    def blocks(self, blocks: Iterable[Block]) -> str:
        return "\n".join(filter(None, map(self.block, spelt_out(blocks))))

    def block(self, block: Block) -> str:
        match block:
            case Banner(word, text, tone):
                return f"<p>{self._run(Run(f'{printable(word)}.', strong=True, tone=tone))} {self.line([text])}</p>"
            case Heading(text, level):
                return f"<h{level}>{self.line([text])}</h{level}>"
            case Paragraph(line, tone):
                return f"<p>{self._toned(self.line(line), tone)}</p>"
            case Bullets(lines):
                items = "".join(f'<li style="margin-bottom:3px">{self.line(line)}</li>' for line in lines)
                return f'<ul style="margin-top:0;margin-bottom:0">{items}</ul>'
            case TableBlock():
                return self._grid(block)
            case Illustration(_, caption) if self.image:
                return f"<p>{self.image(block)}<br><i>{self.line([caption])}</i></p>"
            case References(sources):
                return "".join(
                    f'<p style="margin-top:0;margin-bottom:6px">{self.line([entry.before])}'
                    f"<i>{self.line([entry.italic])}</i>{self.line([entry.after])} "
                    f"{self._run(Run(entry.url, entry.url)) if entry.url else ''}</p>"
                    for entry in entries(sources, self.style)
                )
        return ""

    def line(self, line: Line) -> str:
        return "".join(map(self._run, runs(line, self.style)))

    def _run(self, run: Run) -> str:
        text = escape(unbroken(run.text)).replace("\n", "<br>").replace("\xa0", "&nbsp;")
        text = self._toned(f"<b>{text}</b>" if run.strong else text, run.tone)
        address = run.target if isinstance(run.target, str) else run.target and self.href and self.href(run.target)
        return (
            f'<a href="{escape(address)}" style="color:{self.link};text-decoration:none">{text}</a>'
            if address
            else text
        )

    def _toned(self, html: str, tone: Tone) -> str:
        return f'<span style="color:{self.tones[tone]}">{html}</span>' if tone in self.tones else html

    def _grid(self, grid: TableBlock) -> str:
        def row(tag: str, cells: Iterable[str]) -> str:
            look = f'valign="top" style="border-bottom:1px solid {self.rule};padding:4px 8px"'
            aligned = ((cell, "right" if i in grid.numeric else "left") for i, cell in enumerate(cells))
            return f"""<tr>{"".join(f'<{tag} align="{side}" {look}>{cell}</{tag}>' for cell, side in aligned)}</tr>"""

        head = f"<thead>{row('th', (self.line([title]) for title in grid.header))}</thead>" if grid.header else ""
        body = "".join(row("td", map(self.line, cells)) for cells in grid.rows)
        caption = f'<p style="margin-bottom:4px">{self.line(grid.caption)}</p>' if grid.caption else ""
        return f"{caption}<table {_TABLE}>{head}{body}</table>"
