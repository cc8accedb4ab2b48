"""What was typed stays, marked as not saved, until it is saved or the user lets it go."""

from contextlib import contextmanager

import pytest

from tests.support.jobs import etche_job, open_jobs
from tests.support.user import User
from tests.support.window import PATIENCE_MS
from vescheck.jobs.fields import MAX_TEXT


@pytest.fixture
def jobs(home):
    return open_jobs(home)


@pytest.fixture
def job_id(jobs):
    return etche_job(jobs)


@pytest.fixture
def user(qtbot, job_id):
    user = User(qtbot)
    user.go_to("Jobs")
    user.open_tab("Details")
    yield user
    for change in user.window.session.unsaved:
        user.window.session.unsaved.let_go(change.key)


@contextmanager
def full_disk():
    """The system itself refuses every write to a file."""
    resource = pytest.importorskip("resource", reason="this system cannot limit the size of files")
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


def test_a_save_that_the_disk_refuses_stays_in_sight_and_is_tried_again_unasked(qtbot, user, jobs, job_id):
    with full_disk():
        user.type("Client", "New client", enter=True)
        user.go_to("Check")
        user.sees("Client (Health centre, Etche) is not saved")
        user.go_to("Jobs")
        assert user.field("Client").text() == "New client" and user.field("Client").property("unsaved")
        assert jobs.store.job(job_id).client == "Example Clinics"
    qtbot.waitUntil(lambda: "not saved" not in user.text, timeout=PATIENCE_MS)
    assert jobs.store.job(job_id).client == "New client" and not user.field("Client").property("unsaved")


def test_readings_typed_on_a_full_disk_are_drawn_and_then_saved(user, jobs, job_id):
    user.choose("Add", "Type a Schlumberger")
    with full_disk():
        for ab2 in ("2", "3"):
            user.type("Spacing", ab2)
            user.type("MN/2", "0.5")
            user.type("Apparent resistivity", "200", enter=True)
        user.press("Try again")
        user.sees("The sounding VES 4 is not saved")
        assert user.page.tabs.point.sounding.readings.table.rowCount() == 2
    user.window.close()
    assert not user.window.isVisible()
    assert len(jobs.store.job(job_id).points[3].sounding.measured.readings) == 2


def test_a_hazard_that_cannot_be_read_waits_at_its_own_point(user, jobs, job_id):
    user.open_point("Behind the ward")
    user.open_tab("Hazards")
    user.type("Dump", "5 or 6")
    user.open_point("Old survey peg")
    assert user.field("Dump").text() == "" and "Dump (Behind the ward) is not saved" in user.text
    user.open_point("Behind the ward")
    assert user.field("Dump").text() == "5 or 6" and "Not saved" in user.text.splitlines()
    user.type("Dump", "5", enter=True)
    assert "not saved" not in user.text and jobs.store.job(job_id).points[1].hazards["dump"].metres == 5


def test_a_note_that_is_too_long_is_kept_until_the_user_lets_it_go(user):
    user.open_point("Front yard")
    user.open_tab("Position")
    user.paste("Field notes", "x" * (MAX_TEXT + 1))
    user.open_point("Behind the ward")
    user.sees("Field notes (Front yard) is not saved")
    user.open_point("Front yard")
    assert len(user.field("Field notes").toPlainText()) == MAX_TEXT + 1
    user.press("Let it go")
    assert user.field("Field notes").toPlainText() == "" and "not saved" not in user.text


def test_closing_asks(qtbot, user):
    user.type("Date of survey", "01/02/2026")
    user.window.close()
    assert "could be 1 February 2026 or 2 January 2026" in user.text
    user.press("Cancel")
    assert user.window.isVisible() and user.field("Date of survey").text() == "01/02/2026"
    user.window.close()
    user.press("Close without saving")
    qtbot.waitUntil(user.window.isHidden)
