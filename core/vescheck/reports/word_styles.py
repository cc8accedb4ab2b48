"""The styles of a Word report. All formatting is in them, so that the consultant can restyle it in one place."""

from typing import Any

from docx.document import Document
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_ALIGN_PARAGRAPH, WD_LINE_SPACING, WD_TAB_ALIGNMENT, WD_TAB_LEADER
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls, qn
from docx.shared import Pt, RGBColor

from vescheck.reports.document import Tone
from vescheck.reports.html import PAPER_TONES
from vescheck.reports.paper import (
    ACCENT,
    BANNER_FILLS,
    BULLET_INDENT_PT,
    CELL_PADDING_PT,
    HEADER_FILL,
    LOOKS,
    RULE,
    TEXT_WIDTH_PT,
    WORD_FONT,
)

TABLE = "Report Table"
_WORDS_OWN = ("Bibliography", "toc 1", "toc 2")
"""Styles that Word knows by name, and that python-docx's template lacks."""


def element(tag: str, inside: str = "", **attributes: object) -> Any:
    """Only the program's own constants go in here, never a user's text."""
    listed = "".join(f' w:{name}="{value}"' for name, value in attributes.items())
    return parse_xml(f"<w:{tag} {nsdecls('w')}{listed}>{inside}</w:{tag}>")


def verdict_style(tone: Tone) -> str:
    return f"Verdict {tone.capitalize()}" if tone in BANNER_FILLS else "Verdict Plain"


def tone_style(tone: Tone, strong: bool) -> str | None:
    name = f"{'Strong ' if strong else ''}{tone.capitalize() if tone in PAPER_TONES else ''}".strip()
    return name or None


def add_styles(document: Document) -> None:
    styles = document.styles
    styles.element.xpath("w:docDefaults//w:lang")[0].set(qn("w:val"), "en-GB")
    for name, look in LOOKS.items():
        style = styles[name] if name in styles else _new_paragraph_style(document, name)
        for inherited in style.element.xpath("w:rPr | w:pPr/w:contextualSpacing | w:pPr/w:pBdr | w:pPr/w:tabs"):
            inherited.getparent().remove(inherited)
        style.font.name, style.font.size, style.font.bold = WORD_FONT, Pt(look.size), look.bold
        style.font.color.rgb = _rgb(look.colour) if look.colour else None
        spacing = style.paragraph_format
        spacing.space_before, spacing.space_after = Pt(look.before), Pt(look.after)
        spacing.line_spacing, spacing.line_spacing_rule = Pt(look.line_height), WD_LINE_SPACING.AT_LEAST
    styles["Normal"].paragraph_format.widow_control = True
    styles["Caption"].paragraph_format.keep_together = True
    for name, indent in (("toc 1", 0), ("toc 2", BULLET_INDENT_PT)):
        entry = styles[name].paragraph_format
        entry.left_indent = Pt(indent)
        entry.tab_stops.add_tab_stop(Pt(TEXT_WIDTH_PT), WD_TAB_ALIGNMENT.RIGHT, WD_TAB_LEADER.DOTS)
    styles["Figure"].paragraph_format.keep_with_next = True
    styles["Figure"].paragraph_format.alignment = WD_ALIGN_PARAGRAPH.CENTER
    hanging = styles["Bibliography"].paragraph_format
    hanging.left_indent, hanging.first_line_indent = Pt(24), Pt(-24)
    styles["Footer"].paragraph_format.tab_stops.add_tab_stop(Pt(TEXT_WIDTH_PT), WD_TAB_ALIGNMENT.RIGHT)
    for tone, colour in PAPER_TONES.items():
        for strong in (False, True):
            font = styles.add_style(tone_style(tone, strong), WD_STYLE_TYPE.CHARACTER).font
            font.color.rgb, font.bold = _rgb(colour), strong or None
    styles.add_style("Hyperlink", WD_STYLE_TYPE.CHARACTER, builtin=True).font.color.rgb = _rgb("#0b5cad")
    for tone, fill in BANNER_FILLS.items():
        _add_verdict_style(document, tone, fill)
    _add_table_style(document)


def _new_paragraph_style(document: Document, name: str) -> Any:
    style = document.styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH, builtin=name in _WORDS_OWN)
    style.base_style = document.styles["Normal"]
    return style


def _add_verdict_style(document: Document, tone: Tone, fill: str) -> None:
    style = _new_paragraph_style(document, verdict_style(tone))
    style.base_style = document.styles["Verdict"]
    colours = {"top": fill, "left": PAPER_TONES.get(tone, ACCENT), "bottom": fill, "right": fill}
    borders = "".join(
        f'<w:{side} w:val="single" w:sz="{24 if side == "left" else 4}" w:space="5" w:color="{colour[1:]}"/>'
        for side, colour in colours.items()
    )
    style.element.get_or_add_pPr().extend([element("pBdr", borders), element("shd", val="clear", fill=fill[1:])])
    shape = style.paragraph_format
    shape.left_indent, shape.right_indent = Pt(8), Pt(6)
    shape.keep_together = shape.keep_with_next = True


def _add_table_style(document: Document) -> None:
    style = document.styles.add_style(TABLE, WD_STYLE_TYPE.TABLE)
    line = f'w:val="single" w:sz="4" w:space="0" w:color="{RULE[1:]}"'
    borders = "".join(f"<w:{side} {line}/>" for side in ("top", "bottom", "insideH"))
    across, down = (round(points * 20) for points in CELL_PADDING_PT)
    padding = {"top": down, "left": across, "bottom": down, "right": across}
    margins = "".join(f'<w:{side} w:w="{twips}" w:type="dxa"/>' for side, twips in padding.items())
    shaded = f'<w:tcPr><w:shd w:val="clear" w:color="auto" w:fill="{HEADER_FILL[1:]}"/></w:tcPr>'
    style.element.append(
        element("tblPr", f"<w:tblBorders>{borders}</w:tblBorders><w:tblCellMar>{margins}</w:tblCellMar>")
    )
    style.element.append(element("tblStylePr", shaded, type="firstRow"))


def _rgb(colour: str) -> RGBColor:
    return RGBColor.from_string(colour[1:].upper())
