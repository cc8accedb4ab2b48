"""Two offices and two laptops end with the same stations and verdicts, in whatever order they exchange."""

import random
from contextlib import suppress
from dataclasses import replace

import pytest
from PySide6.QtCore import Qt

from tests.support.firm import PROJECT, SALTY_HOLE, Computer
from tests.support.surveys import NEWTOWN, OWN, PRINTED, entries
from tests.support.user import User
from vescheck.app.office import corrections
from vescheck.errors import InputError


class Firm:
    def __init__(self, folder, standin):
        standin.documents = []
        self.standin, self.stick = standin, folder / "stick"
        self.offices = [Computer(folder / name, name, standin) for name in ("East", "West")]
        self.laptops = [Computer(folder / name) for name in ("Ada", "Bayo")]

    def work(self):
        (east, west), (ada, bayo) = self.offices, self.laptops
        fact = f"layer {east.station('Choba').aquifer_layer} resistivity"
        return [
            east.add,
            lambda: east.decide("Choba", "500", fact),
            lambda: west.add(entries(PRINTED.replace("\t1", "\t2")), OWN, replace(NEWTOWN, name="Oldtown")),
            lambda: west.decide("Choba", "450", fact),
            ada.drill,
            lambda: bayo.record(
                lambda library, draft: corrections.mark(library, draft, bayo.station("Kor Road"), ["saline"])
            ),
        ]

    def from_the_field(self):
        def send(laptop, office):
            with suppress(InputError):  # It has nothing to send.
                office.vet(laptop.send(self.stick))

        return [lambda pair=pair: send(*pair) for pair in zip(self.laptops, self.offices, strict=True)]

    def by_stick(self, receivers):
        pairs = [(office, other) for office in self.offices for other in receivers if other is not office]
        return [lambda one=one, other=other: other.take(one.export(self.stick)) for one, other in pairs]

    def publishing(self):
        return [lambda office=office: office.publish("own") for office in self.offices]

    def syncing(self):
        return [lambda office=office: self.standin.documents and office.sync() for office in self.offices]


@pytest.mark.parametrize("seed", range(8))
def test_in_whatever_order_they_exchange(tmp_path, standin, cheap_passwords, seed):
    rng, firm = random.Random(seed), Firm(tmp_path, standin)
    everyone = [*firm.offices, *firm.laptops]
    exchanges = [*firm.from_the_field(), *firm.by_stick(everyone), *firm.publishing(), *firm.syncing()]
    between_offices = [firm.publishing(), firm.syncing()] if seed % 2 else [firm.by_stick(firm.offices)]
    rounds = [[*firm.work(), *rng.choices(exchanges, k=8)], firm.from_the_field(), *between_offices]
    for steps in [*rounds, firm.by_stick(firm.laptops)]:
        for step in rng.sample(steps, len(steps)):
            step()
    stations, boreholes, verdicts = held = everyone[0].holdings()
    assert [computer.holdings() for computer in everyone] == [held] * 4
    assert sum(kind == "own" for _, kind, _, _ in stations.values()) == 6 and len(boreholes) == 1
    assert "contaminated" in verdicts[1500, "Bori"] and (1500, "Newtown") in verdicts


def test_a_junior_sends_work_in_the_window(qtbot, home, tmp_path):
    Computer(home).drill()
    user = User(qtbot)
    user.go_to("Sync")
    user.press("Send my work to the office…")
    user.type("From", "Ada")
    user.type("Save to", str(tmp_path))
    user.sees("Anyone who has the file can read it")
    user.press("Save the file")
    user.sees("Wrote 1 record to")
    assert len(list(tmp_path.glob("from-ada-*.vessnap"))) == 1


def test_the_office_vets_and_publishes_in_the_window(qtbot, home, tmp_path, standin):
    standin.documents = [{"_id": "something", "_type": "page", "_rev": "1"}]
    field = Computer(tmp_path / "Ada")
    field.drill()
    field.decide("Choba", "37", f"layer {field.station('Choba').aquifer_layer} resistivity")
    field.add()
    user = User(qtbot)
    user.drop(field.send(tmp_path / "stick"))
    user.sees("Untick any to decline it")
    offers = user.field("Records to accept")
    offers.findItems("Amendment", Qt.MatchFlag.MatchStartsWith)[0].setCheckState(Qt.CheckState.Unchecked)
    user.sees("Declined by")
    qtbot.waitUntil(user.dialog.go.isEnabled)
    user.press("Apply")
    user.sees("and declined 1.")
    assert not user.library.places.station("Choba").amendments and user.library.reference.drillings

    user.press("Publish…")
    user.sees("never written to")
    user.open_tab("Connection")
    user.type("Project", PROJECT)
    user.type("Project token", standin.project_token_text)
    user.press("Save")
    user.sees("the project token is kept only until")
    user.open_tab("Update")
    user.press("Publish…")
    user.sees("Anyone on the internet can read")
    assert user.field("Records to publish").ticks == [True, False]
    user.press("Publish")
    user.sees("Sent 8 documents to firm/production.")
    assert SALTY_HOLE.name not in str(standin.documents)


def test_a_stick_with_both_offices_snapshots_in_the_window(qtbot, home, tmp_path, cheap_passwords):
    laptop, offices = Computer(home), [Computer(tmp_path / name, name) for name in ("East", "West")]
    for office in offices:
        laptop.take(office.export(tmp_path / "stick"))
        office.drill(replace(SALTY_HOLE, name=office.name))
        office.export(tmp_path / "stick")
    user = User(qtbot)
    user.go_to("Sync")
    user.type("Import from", str(tmp_path / "stick"), enter=True)
    for _ in offices:
        user.sees("Review what would change")
        user.press("Apply")
    user.sees("beside that of")
    assert len(user.library.reference.drillings) == 2
