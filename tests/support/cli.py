"""The command line, run in this process. Import the `cli` fixture into a conftest."""

import json
from typing import NamedTuple

import pytest

from vescheck_desktop.cli import output
from vescheck_desktop.cli.main import main


class Result(NamedTuple):
    status: int
    out: str
    err: str

    def json(self):
        assert self.status == 0, self.err
        return json.loads(self.out)


@pytest.fixture
def cli(capsys, monkeypatch):
    """Lines are not wrapped, so that no test depends on where a date or an id pushes a break."""
    monkeypatch.setenv("COLUMNS", "10000")
    monkeypatch.setattr(output, "_WIDEST", 10_000)

    def run(*arguments):
        with pytest.raises(SystemExit) as ended:
            main([str(argument) for argument in arguments])
        return Result(ended.value.code, *capsys.readouterr())

    return run
