"""The flags that answer the reader's questions, for every command that reads a table."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

import typer

from vescheck.earth.position import Position
from vescheck.errors import InputError
from vescheck.files.read_stations import read_any
from vescheck.files.sheets.contents import Contents
from vescheck.files.sheets.options import CHOICES, LEAVE_OUT, NeedsAnswer, Option, ReadOptions
from vescheck.wording import listing


def _flag(option: Option, help_text: str) -> Any:
    """One that may be repeated, with `SHEET=` before each answer that is for one sheet alone."""

    def check(answers: list[str] | None) -> list[str] | None:
        for answer in answers or ():
            if answer.rpartition("=")[2] not in CHOICES[option]:
                raise typer.BadParameter(f"use {listing(CHOICES[option], 'or')}.")
        return answers

    if option == "columns":
        return typer.Option(_name_of(option), metavar="[SHEET=]ROLES", help=help_text)
    return typer.Option(
        _name_of(option), metavar=f"[SHEET=]{'|'.join(CHOICES[option])}", help=help_text, callback=check
    )


def _name_of(option: Option) -> str:
    return f"--{option.replace('_', '-')}"


ArrayFlag = Annotated[list[str] | None, _flag("array", "The electrode array.")]
AbFlag = Annotated[list[str] | None, _flag("ab", "Whether the sheet gives AB/2 or AB.")]
MnFlag = Annotated[list[str] | None, _flag("mn", "Whether the sheet gives MN/2 or MN.")]
LengthUnitFlag = Annotated[list[str] | None, _flag("length_unit", "The unit of the file's lengths.")]
DecimalMarkFlag = Annotated[list[str] | None, _flag("decimal_mark", "The file's decimal mark.")]
ColumnsFlag = Annotated[
    list[str] | None, _flag("columns", "What each column holds, from the left, separated by commas.")
]
ZoneFlag = Annotated[
    str | None,
    typer.Option(
        "--zone",
        metavar="ZONE",
        help="For eastings with no zone: a UTM zone such as 32n or 36-south; west-belt, mid-belt or east-belt; "
        "or none, to leave them out.",
    ),
]
DatumFlag = Annotated[
    str | None,
    typer.Option("--datum", metavar="DATUM", help="Where the file's is not clear: wgs84, minna, or none to leave out."),
]


def options_from(**answers: str | list[str] | None) -> ReadOptions:
    """`answers` are the flags above, by their `ReadOptions` names."""
    options = ReadOptions()
    for option in CHOICES:
        given = answers.get(option) or []
        if isinstance(given, str):
            options = options.answered(option, given)
            continue
        for part, _, answer in (each.rpartition("=") for each in given):
            options = options.answered_for([part] if part else [], option, answer)
    return options


def read_answering(
    path: Path, *, keeps_positions: bool = False, near: Position | None = None, **answers: str | list[str] | None
) -> Contents:
    """`answers` are as for `options_from`. A question left open names its flag.

    Unless the command `keeps_positions`, a question about them is a warning, and they are left out.
    """
    options = replace(options_from(**answers), near=near)
    unanswered: list[str] = []
    while True:
        try:
            contents = read_any(path, options)
        except NeedsAnswer as question:
            if keeps_positions or question.option not in ("zone", "datum"):
                raise InputError(f"{path.name}: {with_its_flag(question)}", question.candidates) from question
            unanswered.append(with_its_flag(question))
            options = options.answered(question.option, LEAVE_OUT)
        else:
            return replace(contents, warnings=(*unanswered, *contents.warnings))


def with_its_flag(question: NeedsAnswer) -> str:
    flag, choices = _name_of(question.option), listing(question.candidates, "or", most=40)
    how = f"{flag} and a role for each column, separated by commas:" if question.option == "columns" else flag
    if question.option == "zone":
        choices += ". Any other UTM zone is written as 30n or 36-south"
    alone = f' For this table alone, write {flag} "{question.parts[0]}=…".' if question.parts else ""
    return f"{question} Answer with {how} {choices}.{alone}"
