"""The flags that answer the reader's questions, for every command that reads a table."""

from pathlib import Path
from typing import Annotated

import typer

from vescheck.errors import InputError
from vescheck.files.sheets.contents import Contents
from vescheck.files.sheets.options import CHOICES, LengthUnit, NeedsAnswer, ReadOptions, Span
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


def read_answering(path: Path, **answers: str | None) -> Contents:
    """`answers` are the flags above, by their `ReadOptions` names. A question left open names its flag."""
    options = ReadOptions()
    for option in CHOICES:
        if answer := answers.get(option):
            options = options.answered(option, answer)
    try:
        return read_file(path, options)
    except NeedsAnswer as question:
        flag, choices = f"--{question.option.replace('_', '-')}", listing(question.candidates, "or", most=30)
        how = f"{flag} and a role for each column, separated by commas:" if question.option == "columns" else flag
        raise InputError(f"{path.name}: {question} Answer with {how} {choices}.", question.candidates) from question
