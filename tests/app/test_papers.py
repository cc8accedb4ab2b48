import pytest

from tests.support import typeset
from tests.support.papers import BORI, bori_pdf
from vescheck.app.papers import Papers, UnconfirmedPaper
from vescheck.app.workspace import Workspace
from vescheck.errors import InputError
from vescheck.progress import Progress
from vescheck.reports.provenance import printed_figures, search_blocks
from vescheck.reports.text import to_text


@pytest.fixture
def attach(library, tmp_path):
    def attach(data, source_id=BORI, **options):
        (tmp_path / "paper.pdf").write_bytes(data)
        current = Workspace().open_library()
        source = current.reference.sources[source_id]
        return Papers(Workspace(), current).attach(source, tmp_path / "paper.pdf", Progress(), **options)

    return attach


def test_pages_found_are_cited_from_then_on_and_misprints_are_named(library, attach, tmp_path):
    assert attach(bori_pdf(library, misprint=("1658", "1659"))) == []
    (tmp_path / "paper.pdf").unlink()
    after = Workspace().open_library()
    station = after.places.station("BMGS")
    assert station.aquifer.resistivity.locator == "Figure 2(c), layer 5, PDF page 4"
    papers = Papers(Workspace(), after)
    for figure, page in (
        (station.aquifer.resistivity, 4),
        (station.coordinates[0], 3),
        (station.rows[0].figures[0], 7),
    ):
        shown = papers.show(figure)
        assert (shown.number, figure.found_in_pdf) == (page, True) and shown.highlight
    report = to_text(search_blocks(printed_figures(after.reference, station.source), {}))
    assert "239 of 241" in report and "Not found: layer 3 resistivity (1658)" in report
    assert papers.show(after.places.station("Kor Road").aquifer.resistivity).highlight is None


def test_attaching_again_adds_no_records(library, attach):
    attach(bori_pdf(library))
    records = Workspace().records.read()
    attach(bori_pdf(library))
    assert Workspace().records.read() == records and {record.kind for record in records} == {"page"}


def test_another_paper_is_refused_and_nothing_is_kept(library, attach, home):
    with pytest.raises(InputError, match="is not this paper"):
        attach(bori_pdf(library), "jeddo-2017")
    assert not home.exists()


def test_a_scan_is_asked_about_and_the_user_sets_the_page(library, attach):
    scan = typeset.scanned(bori_pdf(library))
    with pytest.raises(UnconfirmedPaper):
        attach(scan)
    station = library.places.station("BMGS")
    assert station.table.id in {question.table_id for question in attach(scan, vouched=True)}
    assert Workspace().open_library().places.station("BMGS").table.page is None
    Papers(Workspace(), Workspace().open_library()).set_page(station.table, 4)
    figure = Workspace().open_library().places.station("BMGS").aquifer.resistivity
    assert (figure.table.page, figure.found_in_pdf) == (4, None)
