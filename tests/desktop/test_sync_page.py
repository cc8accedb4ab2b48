import pytest

from tests.standin.faults import FAULTS
from tests.support.handover import OFFICE, PASSWORD, add_survey, choba, in_use, members, signed, take, with_aquifer
from tests.support.user import User
from tests.support.window import click, settle
from vescheck.snapshot.signing import SecretKey
from vescheck_desktop.pages.sync.export import WEB
from vescheck_desktop.updates import UpdateOffer

KEY = SecretKey.generate()


def at_sync(qtbot, workspace):
    user = User(qtbot, workspace)
    user.go_to("Sync")
    return user


@pytest.fixture
def user(qtbot, laptop):
    return at_sync(qtbot, laptop)


def edit_choba(standin):
    reading = choba(standin.documents)
    standin.edit(reading["_id"], **with_aquifer(reading, 2000))


def test_a_sync_is_reviewed_and_applied_only_on_request(standin, user, laptop):
    before = in_use(laptop)
    edit_choba(standin)
    assert not standin.requests
    user.press("Sync now")
    assert "474.3 → 2000" in user.text
    user.press("Cancel")
    assert in_use(laptop) == before
    user.press("Sync now")
    user.press("Apply")
    assert "signed by this computer" in user.window.status.snapshot.text()
    assert "Set aside until someone reviews them: 1 item" in user.text
    user.press("Sync now")
    assert "Already up to date" in user.text
    user.press("See them in Findings")
    assert "has changed in the dataset" in user.text


def test_cancel_stops_a_stalled_sync(standin, user, qtbot):
    next(fault for fault in FAULTS if fault.name == "stall").arrange(standin, "lake")
    click(user.page, "Sync now")
    qtbot.waitUntil(lambda: bool(standin.requests))
    click(user.page, "Cancel")
    user.wait()
    assert "Cancelled. Nothing was changed." in user.text
    assert user.page.sync_button.isEnabled()


def test_a_much_smaller_result_needs_its_tick(standin, user):
    standin.documents = [each for each in standin.documents if "bori" not in each["_id"]]
    user.press("Sync now")
    user.press("Apply")
    assert "needs an explicit yes" in user.text
    user.press("Yes, use the much smaller result")
    user.press("Apply")
    assert "Now using" in user.text


def test_a_dropped_file_needs_its_fingerprint_and_its_signer_can_be_removed(user, laptop, tmp_path):
    before, path = in_use(laptop), tmp_path / "new.vessnap"
    path.write_bytes(signed(KEY, 5, 900, signer="<b>Delta</b>"))
    user.window.show_page("Check")
    user.drop(path)
    user.dialog.fingerprint.setText("0" * 32)
    user.press("Check fingerprint")
    assert "wrong key" in user.text
    assert "<b>Delta</b>" in user.text
    assert KEY.public.fingerprint[:9] not in user.text
    user.dialog.fingerprint.setText(KEY.public.fingerprint)
    user.press("Check fingerprint")
    user.press("Apply")
    assert user.window.session.library.edition.signer == "<b>Delta</b>"
    user.page.tabs.setCurrentWidget(user.page.keys)
    user.press("Remove…")
    user.press("Remove signer")
    assert user.window.session.library.edition.id == before


def test_going_back_and_switching(qtbot, laptop, tmp_path):
    take(laptop, signed(KEY, 9), KEY)
    (tmp_path / "old.vessnap").write_bytes(signed(KEY, 2, 900))
    user = at_sync(qtbot, laptop)
    user.page.source.setText(str(tmp_path))
    user.press("Import")
    user.press("Go back to it")
    user.press("Apply")
    assert user.window.session.library.edition.sequence == 2
    user.page.tabs.setCurrentWidget(user.page.snapshots)
    user.press("Switch…")
    assert "900 → 474.3" in user.text
    user.press("Apply")
    assert user.window.session.library.edition.sequence != 2


def test_a_fallback_is_announced_until_the_user_keeps_it(qtbot, laptop):
    damaged = take(laptop, signed(KEY), KEY)
    (laptop.home / "snapshots" / f"{damaged.id}.vessnap").write_bytes(b"PK")
    user = at_sync(qtbot, laptop)
    assert "The active snapshot is damaged" in user.text
    user.page.tabs.setCurrentWidget(user.page.snapshots)
    user.press("Keep using it…")
    user.press("Apply")
    assert "damaged" not in user.text
    assert in_use(laptop) != damaged.id


@pytest.mark.usefixtures("cheap_passwords")
def test_the_first_export_creates_a_key_and_a_web_folder_leaves_surveys_out(qtbot, laptop, tmp_path):
    add_survey(laptop, "Client Yard")
    user = at_sync(qtbot, laptop)
    user.press("Export…")
    user.dialog.name.setText(OFFICE)
    user.dialog.password.setText(PASSWORD)
    user.press("Create key")
    assert "passwords differ" in user.text
    user.dialog.again.setText(PASSWORD)
    user.press("Create key")
    assert "Survey of Client Yard (1 station)" in user.text
    user.dialog.kind.setCurrentText(WEB)
    user.dialog.path.setText(str(tmp_path / "www.example.org"))
    user.press("Export")
    assert "does not unlock" in user.text
    user.dialog.password.setText(PASSWORD)
    user.press("Export")
    assert laptop.keys.office().public.fingerprint in user.text
    assert members((tmp_path / "www.example.org" / "latest.vessnap").read_bytes())["office.json"] == b"[]"


def test_a_connection_is_tested_and_its_entries_are_then_readable(standin, user):
    tab = user.page.connection
    user.page.tabs.setCurrentWidget(tab)
    tab.fields["data_url"].setText("ftp://localhost")
    user.press("Save")
    assert "must start with https" in user.text
    tab.fields["data_url"].setText(standin.mcp_url())
    tab.token.setText(standin.token_text)
    user.press("Test connection")
    assert "The connection works. This computer has no keyring" in user.text
    assert "groq_query" in tab.report.toPlainText()
    assert standin.token_text not in tab.report.toPlainText() + tab.token.text()
    user.page.tabs.setCurrentIndex(0)
    user.press("Sync now")
    user.press("Apply")
    findings = user.window.show_page("Findings")
    findings.tabs.setCurrentWidget(findings.knowledge)
    assert "Explanation, not evidence" in user.text
    assert "Made up [1]." in user.text


def test_the_update_check_is_off_until_asked_for_and_only_offers(standin, user, laptop, qtbot, monkeypatch):
    monkeypatch.setattr("vescheck_desktop.updates._SETTLE_MS", 0)
    # This computer may really be offline, and loopback is reachable all the same.
    monkeypatch.setattr("vescheck_desktop.updates._network_information", lambda: None)
    offer, before = user.window.findChild(UpdateOffer), in_use(laptop)
    offer.network_changed()
    assert not offer.timer.isActive()
    user.page.watch.click()
    qtbot.waitUntil(lambda: bool(standin.requests))
    settle(qtbot, user.window)
    assert not offer.isVisible()
    edit_choba(standin)
    offer.network_changed()
    qtbot.waitUntil(offer.isVisible, timeout=30_000)
    assert in_use(laptop) == before
    user.window.show_page("Check")
    user.press(offer.text())
    assert "474.3 → 2000" in user.text
