"""The flags that answer the reader's questions, for every command that reads a table."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from vescheck.earth.position import Position
from vescheck.errors import InputError
from vescheck.files.sheets.contents import Contents
from vescheck.files.sheets.options import CHOICES, LEAVE_OUT, LengthUnit, NeedsAnswer, ReadOptions, Span
from vescheck.files.sheets.read import read_file
from vescheck.parsing.numbers import DecimalMark
from vescheck.soundings.sounding import Array
from vescheck.wording import listing

ArrayFlag = Annotated[Array | None, typer.Option("--array", help="The electrode array.")]
AbFlag = Annotated[Span | None, typer.Option("--ab", help="Whether the sheet gives AB/2 or AB.")]
MnFlag = Annotated[Span | None, typer.Option("--mn", help="Whether the sheet gives MN/2 or MN.")]
LengthUnitFlag = Annotated[LengthUnit | None, typer.Option("--length-unit", help="The unit of the file's lengths.")]
DecimalMarkFlag = Annotated[DecimalMark | None, typer.Option("--decimal-mark", help="The file's decimal mark.")]
ColumnsFlag = Annotated[
    str | None,
    typer.Option("--columns", metavar="ROLES", help="What each column holds, from the left, separated by commas."),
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


def options_from(**answers: str | None) -> ReadOptions:
    """`answers` are the flags above, by their `ReadOptions` names."""
    options = ReadOptions()
    for option in CHOICES:
        if answer := answers.get(option):
            options = options.answered(option, answer)
    return options


def read_answering(
    path: Path, *, keeps_positions: bool = False, near: Position | None = None, **answers: str | None
) -> Contents:
    """`answers` are as for `options_from`. A question left open names its flag.

    Unless the command `keeps_positions`, a question about them is a warning, and they are left out.
    """
    options = replace(options_from(**answers), near=near)
    unanswered: list[str] = []
    while True:
        try:
            contents = read_file(path, options)
        except NeedsAnswer as question:
            if keeps_positions or question.option not in ("zone", "datum"):
                raise InputError(f"{path.name}: {with_its_flag(question)}", question.candidates) from question
            unanswered.append(with_its_flag(question))
            options = options.answered(question.option, LEAVE_OUT)
        else:
            return replace(contents, warnings=(*unanswered, *contents.warnings))


def with_its_flag(question: NeedsAnswer) -> str:
    flag, choices = f"--{question.option.replace('_', '-')}", listing(question.candidates, "or", most=40)
    how = f"{flag} and a role for each column, separated by commas:" if question.option == "columns" else flag
    if question.option == "zone":
        choices += ". Any other UTM zone is written as 30n or 36-south"
    return f"{question} Answer with {how} {choices}."
