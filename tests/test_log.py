import logging

import pytest

from tests.support.user import User
from vescheck import log
from vescheck.sync.secrets import Secret

logger = logging.getLogger("vescheck.anything")


@pytest.fixture(autouse=True)
def started(home):
    log.start(home, logging.INFO)


def saved(home, tmp_path):
    log.save_copy(home, tmp_path / "log.txt")
    return (tmp_path / "log.txt").read_text("utf-8")


def test_it_holds_no_token_password_or_signed_link(home, tmp_path):
    Secret("skMadeUpToken123")
    try:
        raise ValueError("Bearer skMadeUpToken123")
    except ValueError:
        logger.exception("Fetching https://me:hunter2@files.example/latest.vessnap?signature=abc123 failed")
    text = saved(home, tmp_path)
    assert "files.example/latest.vessnap" in text and "ValueError" in text
    assert not [secret for secret in ("skMadeUpToken123", "hunter2", "abc123") if secret in text]


def test_it_keeps_the_latest_lines_in_order_and_stops_growing(home, tmp_path):
    for line in range(400):
        logger.info("%s %d", "x" * 10_000, line)
    numbers = [int(line.split()[-1]) for line in saved(home, tmp_path).splitlines()]
    assert numbers == list(range(numbers[0], 400)) and numbers[0] > 0
    assert sum(file.stat().st_size for file in (home / log.FOLDER).iterdir()) <= log.MAX_BYTES * (log.EARLIER_FILES + 1)


def test_a_log_that_cannot_be_written_troubles_nobody(home, capsys):
    home.write_text("a file where the folder should be")
    logger.error("Lost")
    assert capsys.readouterr() == ("", "")


def test_a_user_saves_it_from_the_window(qtbot, tmp_path):
    user = User(qtbot)
    logger.info("Something happened")
    user.press("Preferences")
    user.choose_in_open_menu("Save the log")
    user.give_file(tmp_path / "for support")
    assert "Something happened" in (tmp_path / "for support.txt").read_text("utf-8")
