"""Outside programs that some tests use as independent counterparts."""

import os
import shutil

import pytest


def program(name):
    """The program's path. Without it the test skips, except where every program has been promised."""
    if path := shutil.which(name):
        return path
    stop = pytest.fail if os.environ.get("VESCHECK_TEST_ALL") else pytest.skip
    return stop(f"needs the program `{name}` on PATH")
