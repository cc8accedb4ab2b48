from tests.support.generated import library_of
from tests.support.surveys import Office
from vescheck.app.office import corrections
from vescheck.reference.records import AreaBody
from vescheck.snapshot.privacy import without_surveys


def meet(one, other):
    one.workspace.records.add(other.workspace.records.read())
    one.library = one.workspace.open_library()


def mark(office, marks):
    office.record(
        lambda library, draft: corrections.mark(library, draft, library.places.station("BMGS"), marks, "Seen on site")
    )


def test_a_mark_is_lifted_only_by_someone_who_has_seen_it(tmp_path):
    office, laptop = Office(tmp_path / "office"), Office(tmp_path / "laptop")
    mark(laptop, ["contaminated"])
    office.wait(3)
    mark(office, ["dry"])
    mark(office, [])
    meet(office, laptop)
    assert office.station("BMGS").marks == ("contaminated",) and office.check(2950, "BMGS").verdict == "uncertain"
    assert library_of(without_surveys(office.library.reference.parts)).places.station("BMGS").marks
    mark(office, [])
    meet(laptop, office)
    assert laptop.check(2950, "BMGS").verdict == "normal"


def test_the_losing_edit_of_two_at_once_is_flagged_and_edits_in_turn_are_not(tmp_path):
    office, laptop = Office(tmp_path / "office"), Office(tmp_path / "laptop")
    laptop.wait(1)
    for desk, state in ((office, "Delta"), (laptop, "Abia")):
        desk.record(lambda _, draft, state=state: draft.put(AreaBody(name="Uyo", state=state), "uyo"))
    meet(office, laptop)
    [flag] = office.library.reference.flags
    assert "Uyo was changed on two computers" in flag.text and office.library.reference.areas["uyo"].state == "Abia"
    office.record(lambda _, draft: draft.put(AreaBody(name="Uyo", state="Abia"), "uyo"))
    assert office.library.reference.flags == []
