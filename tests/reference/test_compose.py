import csv
import json
import random
from copy import deepcopy

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.generated import NOW, TODAY, library_of, paper, parts_of, random_layers, reading, site, typed
from vescheck.app.records import Draft
from vescheck.earth.position import Position
from vescheck.reference.records import ConfirmationBody
from vescheck.reports.reviews import review_blocks
from vescheck.reports.text import to_text

ORIGIN, KOR = "c78nb8ch/production", "reading-bori-kor-road"


@pytest.fixture
def parts(library):
    return library.reference.parts.to_json()


def documents(parts):
    return parts.upstream["datasets"][ORIGIN]["documents"]


def document(parts, name):
    return next(found for found in documents(parts) if found["_id"] == name)


def rows(shared, name):
    with (shared / "reference" / name).open(encoding="utf-8") as file:
        return list(csv.DictReader(file))


def test_every_figure_keeps_its_transcribed_text_and_locator(library, shared):
    stations = {station.name: station for station in library.reference.stations.values()}
    assert len(stations) == 22 and library.reference.flags == []
    for row in rows(shared, "layers.csv"):
        written = [row[key] for key in ("resistivity_ohm_m", "thickness_m", "depth_to_base_m") if row[key]]
        assert [cell.text for cell in stations[row["station"]].layers[int(row["layer"]) - 1].figures] == written
    for row in rows(shared, "stations.csv"):
        station = stations[row["station"]]
        assert station.table.locator() == row["layers_printed_in"]
        assert [cell.text for cell in station.coordinates] == [
            row[key] for key in ("latitude", "longitude") if row[key]
        ]
        assert (station.aquifer_layer, station.inferred) == (
            int(row["aquifer_layer"]),
            row["aquifer_basis"] == "inferred",
        )
        assert (station.label.table.name if station.label else "") == row["curve_label_printed_in"]
    for row in rows(shared, "bori-summary-table.csv"):
        [printed] = stations[row["row_label"]].rows
        keys = ("aquifer_resistivity_ohm_m", "aquifer_thickness_m", "aquifer_depth_to_base_m")
        assert [cell.text for cell in printed.figures] == [row[key] for key in keys]


def test_only_boris_two_pages_are_known(library):
    tables = {cell.table for station in library.reference.stations.values() for cell in station.figures}
    assert {table.locator() for table in tables if table.page} == {
        "Table 1 (coordinates), PDF page 3",
        "Table 1 (summary), PDF page 7",
    }


def test_the_live_documents_change_nothing(library, parts, shared):
    lines = (shared / "reference" / "live-dataset.ndjson").read_text(encoding="utf-8").splitlines()
    documents(parts)[:] = map(json.loads, lines)
    assert library.review(typed(parts)).is_empty


def test_a_changed_reading_suspends_only_the_additions_that_rely_on_it(library, parts):
    document(parts, KOR)["layers"][2]["resistivityOhmM"] = document(parts, KOR)["reportedAquiferResistivityOhmM"] = 9000
    changed = library_of(parts)
    station = changed.places.station("Kor Road")
    assert station.position == Position(4.676532, 7.379798)
    assert station.table.name != "Figure 2" and station.rows[0].table.page is None
    assert changed.answer(changed.question(9000, station)).verdict == "normal"
    review = library.review(typed(parts))
    assert (len(review.new_flags), review.new_findings) == (2, ())
    assert "layer 3 resistivity: 1658 → 9000" in to_text(review_blocks(review))
    assert [move.area.name for move in review.moved_bands] == ["Bori"]

    draft = Draft([], "Office", NOW)
    for flag in changed.reference.flags:
        draft.put(ConfirmationBody(relies_on=flag.relies_on), flag.id)
    confirmed = library_of(parts, local=draft.records)
    assert confirmed.reference.flags == []
    assert confirmed.places.station("Kor Road").aquifer.resistivity[1:4] == ("layer 3", "resistivity", "9000")
    assert confirmed.places.station("Kor Road").table.name == "Figure 2"


def test_a_change_to_one_copy_alone_is_a_conflict(parts):
    document(parts, KOR)["reportedAquiferResistivityOhmM"] = 9000
    changed = library_of(parts)
    assert changed.engine.facts.aquifer(changed.places.station("Kor Road"), TODAY).status == "conflicting"


def test_the_swap_is_still_known_if_the_summary_documents_vanish(library, parts):
    documents(parts)[:] = [found for found in documents(parts) if "p7table" not in found["_id"]]
    assert library.review(typed(parts)).is_empty


def test_a_changed_etche_station_stays_inferred(parts):
    document(parts, "reading-etche-egwi")["layers"][4]["resistivityOhmM"] = 10
    station = library_of(parts).places.station("Egwi")
    assert (station.aquifer_term, station.aquifer.resistivity.text) == ("deepest layer (inferred)", "10")


def test_a_repeated_station_is_a_flagged_claim_not_a_station(parts):
    documents(parts).append(
        {**document(parts, KOR), "_id": "again", "station": "KOR ROAD", "reportedAquiferResistivityOhmM": 5}
    )
    changed = library_of(parts)
    assert len(changed.reference.stations) == 22 and "repeats Kor Road" in changed.reference.flags[0].text
    assert changed.answer(changed.question(1658, "Kor Road")).verdict == "uncertain"


def test_another_papers_station_of_the_same_name_stays_distinct(parts):
    documents(parts).append(paper("later", 2025))
    documents(parts).append({**document(parts, KOR), "_id": "again", "paper": {"_ref": "later"}})
    places = library_of(parts).places
    labels = [offered.label for offered in places.completions("kor road")]
    assert len({places.find(label).id for label in labels}) == 2


@pytest.mark.parametrize(
    ("original", "name"), [("reading-etche-akpoku", "Akporku"), ("reading-bori-court-road", "Court Rd")]
)
def test_a_repeat_is_known_by_any_spelling(parts, original, name):
    documents(parts).append({**document(parts, original), "_id": "again", "station": name})
    reference = library_of(parts).reference
    assert (len(reference.stations), len(reference.flags)) == (22, 1)


def test_a_copy_of_the_whole_dataset_adds_only_flags(library, parts):
    parts.upstream["datasets"]["mirror/production"] = deepcopy(parts.upstream["datasets"][ORIGIN])
    review, reference = library.review(typed(parts)), library_of(parts).reference
    assert (len(reference.stations), len(reference.areas), len(review.new_flags)) == (22, 29, 24)
    assert review.new_findings == review.gone_findings == review.moved_bands == ()


def test_a_summary_row_never_takes_the_place_of_a_vanished_station(parts):
    documents(parts).remove(document(parts, "reading-bori-bmgs-bori-field"))
    reference = library_of(parts).reference
    assert len(reference.stations) == 21 and "no longer in its dataset" in reference.flags[0].text


def test_another_inferred_aquifer_is_a_conflict_until_it_is_confirmed(parts):
    document(parts, "reading-etche-ndashi")["reportedAquiferResistivityOhmM"] = 77.636
    changed = library_of(parts)
    assert changed.answer(changed.question(2384, "Ndashi")).verdict == "uncertain"
    draft, [flag] = Draft([], "Office", NOW), changed.reference.flags
    draft.put(ConfirmationBody(relies_on=flag.relies_on), flag.id)
    confirmed = library_of(parts, local=draft.records)
    assert confirmed.answer(confirmed.question(78, "Ndashi")).verdict == "normal"


def test_our_locators_do_not_follow_a_changed_paper_or_label(parts):
    document(parts, "reading-bori-bmgs-bori-field")["paper"]["_ref"] = "paper-etche-2022"
    document(parts, "reading-etche-egwi")["curveTypePublished"] = "QQ"
    changed = library_of(parts)
    assert changed.places.station("BMGS").table.name != "Figure 2(c)" and len(changed.reference.flags) == 3
    assert changed.places.station("Egwi").label.table.name != "Table 9"


def test_losing_most_stations_is_much_smaller(library, parts):
    documents(parts)[:] = [found for found in documents(parts) if not found["_id"].startswith("reading-bori")]
    review = library.review(typed(parts))
    assert review.much_smaller and review.stations == (22, 9) and len(review.gone_findings) == 2


def test_a_half_space_given_a_thickness_is_taken_as_inferred():
    layers = random_layers(random.Random(1))
    fields = {"reportedAquiferResistivityOhmM": layers[4][0], "reportedAquiferThicknessM": layers[3][1]}
    library = library_of(parts_of([paper(), site(), reading("One", layers, **fields)]))
    assert [finding.kind for finding in library.findings()] == ["aquifer_mixed_layers"]


@given(st.floats(-90, 90), st.floats(-180, 180))
def test_the_nearest_station_is_the_nearest(library, latitude, longitude):
    here = Position(latitude, longitude)
    least = min(here.distance_m(there) for there, _ in library.reference.located)
    assert library.reference.nearest(here, float("inf"))[1] == pytest.approx(least)


def test_distance(library):
    one, other = (library.places.station(name).position for name in ("Maakoro", "Kogam"))
    assert round(one.distance_m(other)) == 248
