"""A shelf of documents, from the folder to cited figures."""

import sys
from dataclasses import replace

import pytest

from tests.support import shelf, typeset
from tests.support.needs import program
from tests.support.shelf import SPECIMENS
from tests.support.surveys import OWN, PAPER, Office, entries
from vescheck.app.ask import ask
from vescheck.app.inbox.inbox import Inbox
from vescheck.app.office.corrections import edit_station
from vescheck.app.office.forms import entry_of
from vescheck.app.office.recording import prepare
from vescheck.app.papers import Papers, UnconfirmedPaper
from vescheck.errors import Cancelled
from vescheck.progress import Progress
from vescheck.reference.compose import compose
from vescheck.reference.records import StationBody
from vescheck.reports.answers import answer_blocks
from vescheck.reports.library import station_blocks
from vescheck.reports.provenance import printed_figures
from vescheck.reports.text import to_text
from vescheck.snapshot.privacy import without_surveys

SURVEY = shelf.stations(1)


class Shelf(Office):
    def __init__(self, home):
        super().__init__(home)
        self.inbox, self.folder = Inbox(self.workspace), home.parent / "shelf"

    def read(self, *documents):
        items, _ = self.inbox.add([shelf.shelve(self.folder, documents)], Progress())
        return [self.inbox.read(one, self.library, Progress()) if one.state == "not read yet" else one for one in items]

    def edit(self, item, edits):
        return self.inbox.open(self.inbox.edit(item, edits), self.library)

    def accept(self, *items):
        self.inbox.accept(items, prepare(self.workspace, self.library, "N. Obi", self.inbox.accepting(items)))
        self.library = self.workspace.open_library()

    @property
    def added(self):
        return [station for station in self.library.reference.stations.values() if station.table.read_from]

    @property
    def papers(self):
        return Papers(self.workspace, self.library)


@pytest.fixture
def desk(home):
    return Shelf(home)


def test_each_document_gets_its_state_and_one_bad_file_stops_no_other(desk):
    items = desk.read(
        ("1 cut.pdf", shelf.paper(1)[:900]),
        ("2 old.doc", b"\xd0\xcf\x11\xe0 old"),
        ("3 long.pdf", typeset.blank(1001)),
        ("4 prose.pdf", shelf.paper(2)),
        ("5 no cover.docx", shelf.report(shelf.long_rows(SURVEY), cover=["Soundings at Omoku, Rivers State"])),
        ("6 good.pdf", shelf.clean_document(4)[1]),
        ("notes.txt", b"passed over"),
    )
    assert [item.state for item in items] == [*["unreadable"] * 3, "no tables", "needs an answer", "ready"]
    reasons = [
        "cut short",
        "Save it as .docx",
        "the limit is 1000",
        "No table",
        "published paper or the firm's",
        "Omoku",
    ]
    assert [reason in item.detail for reason, item in zip(reasons, items, strict=True)] == [True] * 6
    assert Inbox(desk.workspace).store.items() == items


def test_a_cancelled_document_waits_and_one_that_killed_the_program_is_not_tried_again(desk, monkeypatch):
    [item], _ = desk.inbox.add([shelf.shelve(desk.folder, [shelf.clean_document(0)])], Progress())
    (stopped := Progress()).cancel()
    with pytest.raises(Cancelled):
        desk.inbox.read(item, desk.library, stopped)
    assert desk.inbox.store.items() == [item]
    monkeypatch.setattr("vescheck.app.inbox.inbox.extract_of", lambda *_: sys.exit())
    with pytest.raises(SystemExit):
        desk.inbox.read(item, desk.library, Progress())
    assert desk.inbox.store.item(item.id).state == "being read"


def test_accepting_records_each_figures_table_and_page_and_keeps_the_document(desk):
    desk.accept(*desk.read(("a.pdf", (SPECIMENS / "two-columns.pdf").read_bytes())))
    (desk.folder / "a.pdf").unlink()
    station = desk.added[0]
    assert (station.area.name, station.source.short, station.inferred) == ("Omoku", "Author & Writer, 2023", True)
    assert station.aquifer.resistivity.locator == "Table 2, layer 4, PDF page 3"
    assert station.coordinates[0].locator == "Table 1, VES 1, PDF page 1"
    for figure in station.figures:
        shown = desk.papers.show(figure)
        assert (figure.found_in_pdf, shown.number, bool(shown.highlight)) == (True, figure.page, True)
    assert desk.inbox.store.items() == []


def test_a_station_that_runs_over_two_pages_cites_each(desk):
    desk.accept(*desk.read(("a.pdf", (SPECIMENS / "over-pages.pdf").read_bytes())))
    assert [layer.resistivity.page for layer in desk.added[2].layers] == [1, 1, 2]


def test_a_word_figure_opens_its_table(desk):
    desk.accept(*desk.read(shelf.clean_document(1)))
    figure = desk.added[1].aquifer.resistivity
    shown = desk.papers.show(figure)
    assert (shown.grid.rows[shown.row][shown.column], figure.locator) == (figure.text, "Table 2, layer 3")


def test_a_document_or_its_figures_a_second_time_add_nothing(desk):
    name, data = shelf.clean_document(1)
    desk.accept(*desk.read((name, data)))
    as_a_paper = shelf.paper(7, shelf.long_rows(SURVEY))
    assert [item.state for item in desk.read((name, data), ("again.pdf", as_a_paper))] == ["already in the library"] * 2


def test_two_reports_of_one_firm_and_title_are_two_sources_that_cite_apart(desk):
    items = desk.read(shelf.clean_document(1), shelf.clean_document(5))
    desk.accept(items[0])
    assert desk.inbox.open(items[1], desk.library).proposal.is_clean
    desk.accept(items[1])
    assert len({station.area.id for station in desk.added}) == 1
    cited = [station.source.short for station in desk.added if station.name == "VES 1"]
    assert cited == ["Test Geophysics, 2024, in-house", "Test Geophysics, 2024b, in-house"]
    labels = {desk.library.places.label(station) for station in desk.added}
    assert {desk.library.places.station(label).id for label in labels} == {station.id for station in desk.added}


def test_a_station_known_only_by_its_aquifer_counts_and_can_be_shown_asked_about_and_edited(desk):
    survey = shelf.stations(2, 4)
    desk.accept(*desk.read(("a.pdf", shelf.paper(2, shelf.aquifer_rows(survey)))))
    station, value = desk.added[0], survey[0][2][2]
    assert (station.cells, desk.check(value, "Omoku").verdict) == ([], "normal")
    assert f"{value} Ω·m" in to_text(station_blocks(desk.library.engine, station, desk.library.today()))
    for question in (
        "What is the aquifer resistivity at VES 1, Omoku?",
        "Show the layers at VES 1, Omoku",
        "How deep is the aquifer at VES 1, Omoku?",
    ):
        assert value in to_text(answer_blocks(ask(desk.library, question)))
    body = desk.workspace.draft(desk.library, "").current.get(StationBody, station.id).body
    assert not desk.record(lambda _, draft: edit_station(draft, station.id, entry_of(body))).draft.records


def test_a_summary_that_disagrees_with_the_layers_is_the_papers_finding(desk):
    rows = shelf.aquifer_rows(SURVEY)
    rows[1][3] = "777.7"
    [item] = desk.read(("a.pdf", shelf.paper(1, shelf.long_rows(SURVEY), rows)))
    assert (item.state, item.is_clean) == ("ready", False)
    desk.accept(item)
    [finding] = desk.library.engine.facts.findings(desk.library.today(), desk.added)
    assert "777.7 Ω·m in Table 2, PDF page 1" in finding.text


def test_edits_correct_a_figure_leave_a_station_out_and_name_an_aquifer(desk):
    [item] = desk.read(("a.pdf", shelf.paper(1, shelf.long_rows(SURVEY, "abcd"))))
    assert (item.state, item.is_clean) == ("ready", False)
    edits = item.edits.with_station("VES 1 1", "layer 3 resistivity", "1234.5").with_station(
        "VES 2 1", "left out", "yes"
    )
    desk.accept(desk.edit(item, edits.with_station("VES 3 1", "aquifer", "4")).item)
    first, third = desk.added
    assert (first.aquifer.resistivity.text, third.name, third.aquifer_layer, third.inferred) == (
        "1234.5",
        "VES 3",
        4,
        True,
    )


def test_a_range_is_added_only_when_it_is_accepted(desk):
    [item] = desk.read(("a.pdf", shelf.paper(1, abstract="The aquifer has 800 to 2100 ohm-m.")))
    assert item.state == "needs an answer"
    desk.accept(desk.edit(item, item.edits.changed(with_range=True)).item)
    low = desk.library.reference.ranges[-1].low
    assert (low.text, low.locator) == ("800", "Abstract, lowest value, PDF page 1")
    assert desk.papers.show(low).highlight


def test_machine_read_figures_wait_to_be_compared_and_a_slip_is_ours(desk):
    program("tesseract")
    [item] = desk.read(("a.pdf", (SPECIMENS / "scanned.pdf").read_bytes()))
    assert (item.state, "machine-read" in item.detail) == ("needs an answer", True)
    desk.inbox.retype(item, 0, 2, 4, "66")
    proposal = desk.inbox.open(item, desk.library).proposal
    assert [(found.kind, found.severity) for found in proposal.preview.audited.findings] == [
        ("likely_misread", "caution")
    ]
    assert "layer 2 depth to base" in proposal.doubted("VES 1 1")
    desk.inbox.retype(item, 0, 2, 4, "6.6")
    desk.accept(desk.edit(item, item.edits.changed(compared=True)).item)
    assert desk.check(2200, "Owerri").verdict == "normal"


def test_the_command_adds_a_scan_held_out_until_it_is_confirmed(cli, home):
    program("tesseract")
    assert cli("survey", "add", SPECIMENS / "scanned.pdf", "--json").json()["saved"]
    office = Office(home)
    assert ["machine-read" in flag.text for flag in office.library.reference.flags] == [True] * 4
    assert office.check(2200, "Owerri").verdict != "normal"
    office.confirm_all()
    assert office.check(2200, "Owerri").verdict == "normal"


def test_the_commands_read_and_audit_documents(cli):
    read = cli("read", SPECIMENS / "F-aquifer-only.pdf", "--json").json()["models"][0]
    assert "layers" not in read
    assert (read["page"], read["table"], read["latitude"], read["aquifer"]["layer"]) == (1, "Table 2", 7.621, None)
    paper = cli("read", SPECIMENS / "over-pages.pdf", "--json").json()
    assert (paper["source"]["year"], paper["models"][0]["aquifer"]["thickness_m"]) == (2023, 15.8)
    assert "No table of layers" in cli("read", SPECIMENS / "no-layers.pdf").out
    assert "Depths could be checked against thicknesses at 22" in cli("audit", SPECIMENS / "over-pages.pdf").out


def test_the_command_adds_a_folders_clean_documents_and_leaves_the_rest(cli, home, tmp_path):
    unnamed = ("unnamed.pdf", shelf.paper(9, shelf.long_rows(shelf.stations(9), "abcd")))
    folder = shelf.shelve(tmp_path / "shelf", [*map(shelf.clean_document, range(3)), unnamed, ("bad.pdf", b"%PDF")])

    def states(*flags):
        return {
            each["file"]: each["state"] for each in cli("survey", "add", folder, "--json", *flags).json()["documents"]
        }

    expected = dict.fromkeys(["paper 0.pdf", "paper 2.pdf", "report 1.docx"], "added")
    assert states("--dry-run") == expected | {"unnamed.pdf": "ready", "bad.pdf": "unreadable"}
    assert not home.exists()
    assert states() == expected | {"unnamed.pdf": "ready", "bad.pdf": "unreadable"}
    again = dict.fromkeys(expected, "already in the library") | {"unnamed.pdf": "added", "bad.pdf": "unreadable"}
    assert states("--aquifer", "suggested") == again


def test_a_sources_kind_is_never_assumed_for_a_document_and_can_be_changed(cli, home, tmp_path):
    (path := tmp_path / "a.docx").write_bytes(
        shelf.report(shelf.long_rows(SURVEY), cover=["Soundings at Omoku, Rivers State"])
    )
    described = ("survey", "add", path, "--authors", "Test Geophysics", "--date", "2024")
    assert "--published or --own" in cli(*described).err

    def exported():
        return any(
            one.table.read_from
            for one in compose(without_surveys(Office(home).library.reference.parts)).stations.values()
        )

    assert (cli(*described, "--published").status, exported()) == (0, True)
    assert "kind: paper → own" in cli("survey", "source", "Soundings at Omoku, Rivers State", "own").out
    assert not exported()


def test_a_split_title_is_recognised_and_any_pdf_can_be_insisted_on(desk):
    desk.add(source=replace(OWN, title="Borehole Siting Report: Akure school", authors="Delta Water"))
    source = desk.station("VES 1").source
    desk.papers.attach(source, SPECIMENS / "cover-title.pdf", Progress())
    with pytest.raises(UnconfirmedPaper, match="not this paper"):
        desk.papers.attach(source, SPECIMENS / "no-layers.pdf", Progress())
    desk.papers.attach(source, SPECIMENS / "no-layers.pdf", Progress(), vouched=True)


def test_depths_to_top_are_found_in_the_pdf_and_converted_figures_are_not_sought(desk, tmp_path):
    rows = [
        ["Station", "Layer", "Resistivity (kohm-m)", "Depth to top (m)", "Latitude", "Longitude"],
        ["VES 1", "1", "0.42", "0", "5°20'38\"N", "6°39'24\"E"],
        ["", "2", "1.65", "7.5", "", ""],
        ["", "3", "0.31", "39.5", "", ""],
    ]
    desk.add(entries("\n".join(map("\t".join, rows)), 2), printed_in="Table 1")
    story = [
        *typeset.front_page(PAPER.title, ["Okoro"], PAPER.doi),
        typeset.text("Table 1: Layers"),
        typeset.table(rows),
    ]
    (tmp_path / "a.pdf").write_bytes(typeset.typeset(story))
    desk.papers.attach(desk.station("VES 1").source, tmp_path / "a.pdf", Progress())
    library = desk.workspace.open_library()
    found = {
        one.text: one.found_in_pdf for one in printed_figures(library.reference, library.places.station("VES 1").source)
    }
    assert ({text for text, seen in found.items() if seen}, False in found.values()) == ({"7.5", "39.5"}, False)


def corrected(survey):
    rows = shelf.long_rows(survey)
    rows[1][2] = "777.7"
    return rows


def test_another_areas_name_takes_nothing_from_the_place_that_was_proposed(desk):
    [item] = desk.read(("a.pdf", shelf.paper(1, shelf.long_rows(SURVEY))))
    desk.accept(desk.edit(item, item.edits.changed(area={"name": "Ibadan"})).item)
    assert {(station.area.name, station.area.state) for station in desk.added} == {("Ibadan", "Oyo")}


def test_two_versions_of_a_paper_in_one_batch_replace_nothing_unseen(desk):
    versions = [
        (f"{n}.pdf", shelf.paper(1, rows)) for n, rows in enumerate((shelf.long_rows(SURVEY), corrected(SURVEY)))
    ]
    items = desk.read(*versions)
    assert all(item.is_clean for item in items)
    desk.accept(*items)
    assert len(desk.added) == 3 and "777.7" not in [station.cells[0][0] for station in desk.added]
    assert [(item.name, item.is_clean) for item in desk.inbox.store.items()] == [("1.pdf", False)]


def test_a_corrected_report_replaces_the_stations_of_the_source_that_is_named(cli, home, tmp_path):
    for name, rows in (("first.docx", shelf.long_rows(SURVEY)), ("second.docx", corrected(SURVEY))):
        (tmp_path / name).write_bytes(shelf.report(rows))
    assert cli("survey", "add", tmp_path / "first.docx").status == 0
    title = Shelf(home).added[0].source.title
    assert cli("survey", "add", tmp_path / "second.docx", "--source", title, "--replace").status == 0
    assert sorted(station.cells[0][0] == "777.7" for station in Shelf(home).added) == [False, False, True]


def test_a_corrected_flag_reaches_a_document_that_is_still_waiting(cli, home, tmp_path):
    folder = shelf.shelve(tmp_path / "shelf", [("a.pdf", shelf.paper(9, shelf.long_rows(shelf.stations(9), "abcd")))])
    cli("survey", "add", folder, "--area", "Bori")
    cli("survey", "add", folder, "--area", "Ahoada", "--aquifer", "3")
    assert {station.area.name for station in Shelf(home).added} == {"Ahoada"}
