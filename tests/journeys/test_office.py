"""Sync, add a survey, decide, sign and hand over to a laptop. docs/office.md tells the same story."""

import re

import pytest

from tests.support.handover import OFFICE, PASSWORD, choba, with_aquifer
from tests.support.surveys import PRINTED
from tests.support.user import User
from vescheck.app.workspace import Workspace


@pytest.mark.usefixtures("cheap_passwords")
def test_a_new_town_reaches_a_laptop_after_one_export_and_one_import(qtbot, standin, tmp_path):
    reading, stick = choba(standin.documents), tmp_path / "stick"
    standin.edit(reading["_id"], **with_aquifer(reading, 2000))
    stick.mkdir()
    office = User(qtbot)
    office.go_to("Sync")
    office.press("Sync now")
    office.sees("474.3 → 2000")
    office.press("Apply")
    add_newtown(office)
    settle_its_depth(office)
    fingerprint = export(office, stick)

    laptop = User(qtbot, Workspace(tmp_path / "laptop"))
    laptop.drop(stick / "latest.vessnap")
    laptop.type("Fingerprint", fingerprint, enter=True)
    laptop.sees("6 stations added")
    laptop.press("Apply")
    laptop.sees(f"signed by {OFFICE}")
    laptop.go_to("Check")
    laptop.type("Aquifer resistivity", "1700")
    laptop.type("Place", "Newtown", enter=True)
    laptop.sees("✓ Normal")
    laptop.sees("1290.7 Ω·m (Okoro, 2021, Table 3, layer 3)")
    laptop.type("Place", "Choba Lawn Tennis Field", enter=True)
    laptop.sees("2000 Ω·m")
    laptop.go_to("Findings")
    laptop.type("Search findings", "Newtown")
    laptop.sees("Decision by N. Obi")


def add_newtown(office):
    office.go_to("Library")
    office.press("Add a survey…")
    office.type("Title", "Soundings at Newtown")
    office.pick("Whose work is it?", "A published paper")
    office.type("Authors, or the firm", "Okoro, A.")
    office.type("Year, or date", "2021")
    office.type("Town or area", "Newtown")
    office.pick("Geological setting", "Niger Delta")
    office.press("Next")
    office.paste("Layer table", PRINTED)
    office.sees("The depths at VES 2 do not add up")
    office.pick("Aquifer, where the table names none", "Layer 3, as the source states")
    office.qtbot.waitUntil(lambda: "Say which layer" not in office.text)
    office.press("Next")
    office.sees("Bands that move")
    office.press("Add to the library")
    office.sees("The 6 published stations in Newtown")


def settle_its_depth(office):
    office.go_to("Findings")
    office.type("Search findings", "Newtown")
    office.press("Settle…")
    office.press("Use 34.40 m")
    office.type("Who decided, or the erratum's author", "N. Obi")
    office.type("Why", "Digits exchanged")
    office.sees("will be 34.40 m")
    office.press("Record")


def export(office, stick):
    """Returns the fingerprint, as it is read out over the phone."""
    office.go_to("Sync")
    office.press("Export…")
    office.type("Office name", OFFICE)
    office.type("Password", PASSWORD)
    office.type("Password again", PASSWORD, enter=True)
    office.press("Choose…")
    office.give_file(stick)
    office.type(f"Password of the signing key “{OFFICE}”", PASSWORD, enter=True)
    return re.search(r"in person: (.+)", office.text)[1]
