import json

import httpx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from vescheck.errors import InputError
from vescheck.sync.addresses import is_secure, origin
from vescheck.sync.connection import Connection

MCP = "https://sanity.example/v1/context/organizations/oA1/mcp/surveys"


def test_the_default_is_the_public_dataset_on_the_live_host(monkeypatch):
    monkeypatch.delenv("VESCHECK_SANITY_URL")
    connection = Connection()
    assert (connection.origin, connection.needs_token) == ("c78nb8ch/production", False)
    assert connection.query_url == "https://c78nb8ch.api.sanity.io/v2025-02-19/data/query/production"


def test_the_environment_moves_the_content_lake_unless_the_connection_does(monkeypatch):
    monkeypatch.setenv("VESCHECK_SANITY_URL", "https://mirror.example/")
    assert Connection().query_url == "https://mirror.example/v2025-02-19/data/query/production"
    assert Connection(lake_url="https://own.example").query_url.startswith("https://own.example/v")
    monkeypatch.setenv("VESCHECK_SANITY_URL", "http://mirror.example")
    with pytest.raises(InputError, match="VESCHECK_SANITY_URL must start with https"):
        assert Connection().query_url


def test_the_store_follows_from_the_endpoint_which_is_kept_as_pasted():
    connection = Connection(data_url=f" {MCP}?mode=groq\n")
    assert connection.knowledge_endpoint == f"{MCP}?mode=groq"
    assert connection.store_url == "https://sanity.example/v2026-08-25/context/organizations/oA1/query"


def test_a_connection_survives_json():
    connection = Connection("abc123", "field_data", data_url=MCP, knowledge_url=f"{MCP}2", knowledge_base="kb1")
    assert Connection.from_json(json.loads(json.dumps(connection.to_json()))) == connection


@pytest.mark.parametrize(
    ("stored", "words"),
    [
        ([], "cannot be understood"),
        ({"format": 2}, "newer VES Check"),
        ({"project": 5}, "must be text"),
        ({"project": "other.example/"}, "project id"),
        ({"dataset": "../x"}, "dataset name"),
        ({"knowledge_base": "0b9d6c1e-aaaa"}, "starts with “kb”"),
        ({"lake_url": "https://a.example/v1/data/query/production"}, "the server alone"),
        ({"data_url": MCP.replace("https", "http")}, "must start with https"),
        ({"data_url": "https://sanity.example/manage"}, "should look like"),
        ({"data_url": MCP.replace("//", "//me:skPASTED@")}, "user name or password"),
        ({"data_url": f"{MCP}?token=skPASTED"}, "must not hold a token"),
        ({"knowledge_url": "skPASTED"}, "Knowledge Base endpoint must start with https"),
        ({"data_url": MCP, "knowledge_url": MCP.replace("oA1", "oB2")}, "different organizations"),
    ],
)
def test_a_connection_that_cannot_work_is_refused(stored, words):
    with pytest.raises(InputError, match=words) as caught:
        Connection.from_json(stored)
    assert "skPASTED" not in str(caught.value)


def test_plain_http_is_secure_only_on_this_computer():
    assert all(is_secure(f"http://{host}:8765/") for host in ("127.0.0.1", "localhost", "[::1]"))
    outside = ("127.0.0.1.example", "localhost.example", "192.0.2.1", "0.0.0.0", "[2001:db8::1]")
    assert not any(is_secure(f"http://{host}/") for host in outside)


@given(st.lists(st.sampled_from(["localhost", "a.example", *"@:\\/#?.\t 1[]%"]), max_size=6))
def test_an_accepted_address_names_the_host_that_httpx_would_contact(pieces):
    url = "http://" + "".join(pieces)
    try:
        host = origin(url)[1]
    except InputError:
        return
    assert httpx.URL(url).host == host
