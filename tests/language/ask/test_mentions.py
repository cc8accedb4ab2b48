import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.generated import area, library_of, paper, parts_of, reading, site
from vescheck.language.ask.quantities import find_quantities
from vescheck.language.mentions import HINT, PART, PLAIN_PART, WHOLE

LAYERS = [(100, 2, 2), (900, 30, 32), (200, None, None)]
KENPOLY = ["Kenpoly-convocation-arena", "Kenpoly-sec-school-field"]


def found(library, text, least=0):
    return [
        (text[mention.start : mention.end], [place.name for place in mention.places], mention.score)
        for mention in library.mentions.find(text, least)
    ]


@pytest.mark.parametrize(
    ("text", "typed", "names", "score"),
    [
        ("at COURT RD.", "COURT RD", ["Court-road"], WHOLE),
        ("at courtroad", "courtroad", ["Court-road"], WHOLE),
        ("Choba-LawnTennisField", "Choba-LawnTennisField", ["Choba-LawnTennisField"], WHOLE),
        ("Kenpoly Sec. Sch. Field", "Kenpoly Sec. Sch. Field", KENPOLY[1:], WHOLE),
        ("Ọkẹhi's table", "Ọkẹhi's", ["Okehi"], WHOLE),
        ("the Bori field work", "Bori", ["Bori"], WHOLE),
        ("BMGS field", "BMGS field", ["BMGS-bori-field"], PART),
        ("at Kenpoly", "Kenpoly", KENPOLY, PART),
        ("Kenpoly field", "Kenpoly field", KENPOLY, PART),
        ("the school field at Kenpoly", "Kenpoly", KENPOLY[1:], PART),
        ("the police station", "police station", ["Bori-police-station"], PLAIN_PART),
        ("corut raod", "corut raod", ["Court-road"], 0.8),
        ("Old Bank Road", "Bank Road", ["Bank-road"], HINT),
        ("Uyo Street", "Uyo", ["Uyo"], HINT),
        ("Egwu", "Egwu", ["Egwi"], HINT),
    ],
)
def test_a_mention_has_its_span_its_places_and_how_exact_it_is(library, text, typed, names, score):
    assert found(library, text) == [(typed, names, score)]


@pytest.mark.parametrize(
    "text",
    [
        "the road",
        "school field",
        "a street by the station",
        "bore hole",
        "Oyo",
        "back road",
        "Umuokoro",
        "the bank. Road",
    ],
)
def test_ordinary_words_and_other_towns_are_never_taken_for_a_place(library, text):
    assert found(library, text, least=0.6) == []


def test_namesakes_are_told_apart_by_the_area_beside_them():
    documents = [paper(), site("a", "Amafor"), site("b", "Umudike")]
    documents += [reading(name, LAYERS, 2, key) for key in "ab" for name in ("VES 1", "VES 12", "Hospital Road")]
    towns = library_of(parts_of(documents, [area("a", "Amafor"), area("b", "Umudike")]))

    def areas(text):
        return [place.area.name for place in towns.mentions.find(text)[0].places]

    assert areas("hospital rd") == ["Amafor", "Umudike"]
    assert areas("Hospital Road in Umudike") == areas("ves1, Umudike") == ["Umudike"]
    assert found(towns, "VES 1 gave 300", least=0.6) == found(towns, "VES 1 2", least=0.6) == []


@given(
    st.lists(
        st.sampled_from(["Kenpoly", "bori", "road", "kor", "the", ",", "field", "12", "é", "\u0301"])
        | st.text(max_size=4)
    )
)
def test_mentions_are_in_order_and_never_overlap(library, words):
    edges = [edge for mention in library.mentions.find(" ".join(words), 0) for edge in (mention.start, mention.end)]
    assert edges == sorted(edges)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("2,950 Ω·m at 45m", [("resistivity", ("2,950",)), ("length", ("45",))]),
        ("layer 4 300 ohm-m", [("layer", ("4",)), ("resistivity", ("300",))]),
        ("the fourth layer, p. 7", [("layer", ("4",)), ("page", ("7",))]),
        ("water table 12 m", [("length", ("12",))]),
        ("from 20 m to 45 m", [("length", ("20", "45"))]),
        ("300 or 400 ohm m", [("resistivity", ("300",)), ("resistivity", ("400",))]),
        ("twelve hundred and fifty ohms", [("resistivity", ("1250",))]),
        ("2.5k", [("bare", ("2.5k",))]),
        ("450 µS/cm, 3 l/s", [("other", ("450",)), ("other", ("3",))]),
    ],
)
def test_each_number_is_known_by_its_unit_or_label(text, expected):
    assert [(quantity.kind, quantity.numbers) for quantity in find_quantities(text)] == expected
