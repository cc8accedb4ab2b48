from dataclasses import replace
from html.parser import HTMLParser

from hypothesis import given
from hypothesis import strategies as st

from tests.support.generated import TODAY
from vescheck.reports.answers import answer_blocks
from vescheck.reports.citations import entry, in_text, ris
from vescheck.reports.document import Banner, Bullets, Heading, Link, Paragraph, References, Strong, TableBlock
from vescheck.reports.html import Html
from vescheck.reports.library import area_blocks, layer_grid, source_blocks, station_blocks
from vescheck.reports.text import to_text


def tags(html):
    found = []
    parser = HTMLParser()
    parser.handle_starttag = lambda tag, attributes: found.append((tag, [name for name, _ in attributes]))
    parser.feed(html)
    return found


def everywhere(library, text):
    source = replace(library.reference.sources["jeddo-2017"], title=text, journal=f"J{text}", doi=f"10.1/{text}")
    lines = [text, Strong(text), Link(text, f"file:{text}"), source]
    return [
        Banner(text, text, "good"),
        Heading(text),
        Paragraph(lines),
        Bullets([lines]),
        TableBlock([text], [[lines]], lines),
        References([source]),
    ]


@given(st.sampled_from(["<b>", "<img src=x>", '"><a href="x">', "&lt;", "\x1b[2J"]) | st.text(min_size=1))
def test_text_stays_text(library, text):
    text = text.replace("\n", " ") + "x"
    assert tags(Html().blocks(everywhere(library, text))) == tags(Html().blocks(everywhere(library, "x")))
    assert "\x1b" not in to_text(everywhere(library, text))


def test_only_web_addresses_become_links():
    assert "href" in Html().line([Link("x", "https://example.org/a")])
    assert all("href" not in Html().line([Link("x", target)]) for target in ("file:///etc", "javascript:x", "#1"))


def test_apa_harvard_and_ris(library):
    source = library.reference.sources["yenagoa-2012"]
    assert (in_text(source), in_text(source, "harvard")) == ("Okiongbo & Akpofure, 2012", "Okiongbo and Akpofure, 2012")
    assert str(entry(source)) == (
        f"Okiongbo, K. S., & Akpofure, E. (2012). {source.title}. Journal of Water Resource and Protection, 4, "
        "354–362. https://doi.org/10.4236/jwarp.2012.46040"
    )
    assert str(entry(source, "harvard")) == (
        f"Okiongbo, K.S. and Akpofure, E. (2012) ‘{source.title}’, Journal of Water Resource and Protection, 4, "
        "pp. 354–362. Available at: https://doi.org/10.4236/jwarp.2012.46040"
    )
    lines = ris([replace(source, title="Two\nER  - lines")]).split("\r\n")
    assert lines[:4] == ["TY  - JOUR", "AU  - Okiongbo, K.S.", "AU  - Akpofure, E.", "TI  - Two ER - lines"]
    assert {"SP  - 354", "EP  - 362", "DO  - 10.4236/jwarp.2012.46040", "ER  - "} <= set(lines)


def test_what_is_not_known_of_a_source_is_left_out(library):
    assert str(entry(library.reference.sources["uyo-2023"])).endswith("Southern Nigeria. Applied Water Science.")


def test_a_layer_table_carries_its_own_warning(library):
    text = to_text([layer_grid(library.engine, library.places.station("Egwi"), TODAY)])
    assert next(line for line in text.splitlines() if "37.25" in line).endswith("Disputed: thickness and depth to base")
    assert "798.60" in text and "Nwankwoala et al., 2022, Table 1" in text


def test_every_library_page_cites_and_none_says_a_bare_aquifer_depth(library):
    reference, engine = library.reference, library.engine
    places = [
        *reference.stations.values(),
        *(area for area in reference.areas.values() if area.setting),
        "Warri",
        "Ibadan",
    ]
    pages = [station_blocks(engine, station, TODAY) for station in reference.stations.values()]
    pages += [area_blocks(engine, area, TODAY) for area in reference.areas.values()]
    pages += [source_blocks(engine, source, TODAY) for source in reference.sources.values()]
    pages += [answer_blocks(library.answer(library.question(900, place))) for place in places]
    for blocks in pages:
        assert any(isinstance(block, References) for block in blocks)
        assert "aquifer depth" not in to_text(blocks).casefold()
