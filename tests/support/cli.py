"""The command line, run in this process. Import the `cli` fixture into a conftest."""

import json
from typing import NamedTuple

import pytest

from vescheck_desktop.cli.main import main


class Result(NamedTuple):
    status: int
    out: str
    err: str

    def json(self):
        assert self.status == 0, self.err
        return json.loads(self.out)


@pytest.fixture
def cli(capsys):
    def run(*arguments):
        with pytest.raises(SystemExit) as ended:
            main([str(argument) for argument in arguments])
        return Result(ended.value.code, *capsys.readouterr())

    return run
