"""What every command shares: its common options, and how it prints."""

import json
import shutil
from collections.abc import Iterable
from typing import Annotated

import typer

from vescheck.reports.document import Block
from vescheck.reports.text import to_text

AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]
SettingFlag = Annotated[
    str | None, typer.Option("--setting", metavar="NAME", help="The ground, in place of what the map shows.")
]
AsOf = Annotated[
    str | None,
    typer.Option("--as-of", metavar="DATE", help="Use only what was on record by this date, such as 2026-03-31."),
]
_WIDEST = 110


def show(blocks: Iterable[Block]) -> None:
    print(to_text(blocks, width=min(shutil.get_terminal_size((_WIDEST, 24)).columns, _WIDEST) - 1), end="")


def show_json(value: object) -> None:
    """In ASCII, which every console and pipe carries unchanged."""
    print(json.dumps(value, indent=2, allow_nan=False))
