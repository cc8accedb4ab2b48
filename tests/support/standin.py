"""Fixtures for the stand-in for Sanity. Name this module in `pytest_plugins`, or import both fixtures."""

import os
from contextlib import closing

import pytest

from tests.support.needs import program


@pytest.fixture(scope="session")
def standin_server():
    # Imported here so that tests without the stand-in do not wait for the MCP server to load.
    from tests.standin import groq
    from tests.standin.server import StandIn

    node = program("node")
    try:
        groq.install(program)
    except groq.GroqError as error:
        (pytest.fail if os.environ.get("VESCHECK_TEST_ALL") else pytest.skip)(str(error))
    with closing(groq.Groq(node)) as engine, StandIn(engine) as server:
        yield server


@pytest.fixture
def standin(standin_server, home, monkeypatch):
    """A `StandIn` in its first state. The default connection reaches it too, through the environment."""
    standin_server.reset()
    monkeypatch.setenv("VESCHECK_SANITY_URL", standin_server.url)
    return standin_server
