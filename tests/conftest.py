import gc
import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings
from PySide6.QtCore import QCoreApplication, QEvent
from PySide6.QtGui import QGuiApplication

from tests.support.cli import cli  # noqa: F401
from tests.support.generated import TODAY
from tests.support.handover import cheap_passwords, laptop, office  # noqa: F401
from tests.support.no_skips import pytest_make_collect_report, pytest_runtest_makereport  # noqa: F401
from tests.support.standin import standin, standin_server  # noqa: F401
from tests.support.window import window  # noqa: F401
from vescheck.app.library import Library
from vescheck.app.snapshots.bundled import open_bundled

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test has a data folder of its own, and none reaches the keyring or the live service."""
    folder = tmp_path / "home"
    monkeypatch.setenv("VESCHECK_HOME", str(folder))
    monkeypatch.setenv("PYTHON_KEYRING_BACKEND", "keyring.backends.fail.Keyring")
    monkeypatch.setenv("VESCHECK_SANITY_URL", "http://127.0.0.1:9")
    monkeypatch.delenv("VESCHECK_SANITY_TOKEN", raising=False)
    monkeypatch.delenv("VESCHECK_SANITY_PROJECT_TOKEN", raising=False)
    return folder


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_teardown(item):
    """Delete a test's widgets now, on the main thread. Left to the collector, they could die on a server's."""
    used_qt = "qapp" in item.fixturenames
    try:
        return (yield)
    finally:
        if used_qt:
            # Offscreen, Qt frees the clipboard's contents after Python has ended, which crashes the process.
            QGuiApplication.clipboard().clear()
            QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
            gc.collect()


@pytest.fixture(scope="session")
def shared():
    """The folder of outside test data, whose licences keep it out of the repository."""
    folder = os.environ.get("VESCHECK_TEST_DATA")
    if not folder:
        pytest.skip("set VESCHECK_TEST_DATA to the folder that holds field-data/, claims/ and reference/")
    return Path(folder)


@pytest.fixture(scope="session")
def library():
    """The bundled snapshot, on a fixed day."""
    return Library(open_bundled(), lambda: TODAY)
