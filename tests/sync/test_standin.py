import json
import subprocess
import sys
from pathlib import Path

import pytest

from vescheck.sync.connection import Connection
from vescheck.sync.dataset import fetch_dataset
from vescheck.sync.secrets import Secret


@pytest.mark.usefixtures("standin_server")
def test_the_documented_command_serves_a_given_file(tmp_path):
    path = tmp_path / "one.ndjson"
    path.write_text(json.dumps({"_id": "p", "_type": "surveyPaper", "title": "One"}), encoding="utf-8")
    command = [sys.executable, "-m", "tests.standin", str(path), "--port", "0", "--sse", "--stateful"]
    with subprocess.Popen(command, cwd=Path(__file__).parents[2], stdout=subprocess.PIPE, text=True) as server:
        try:
            lake, token, mcp = (server.stdout.readline().replace("=", " ").split()[-1] for _ in range(3))
            by_lake = fetch_dataset(Connection(lake_url=lake))
            assert fetch_dataset(Connection(lake_url=lake, data_url=mcp), Secret(token)) == by_lake
        finally:
            server.terminate()
    assert [document.title for document in by_lake] == ["One"]
