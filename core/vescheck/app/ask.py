"""Answering a question in plain words, with no network and no model."""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from weakref import WeakKeyDictionary

from vescheck.app.library import Library, Where
from vescheck.app.restating import restated
from vescheck.earth.position import Position
from vescheck.earth.setting import Setting
from vescheck.errors import InputError
from vescheck.language.ask.parser import Parser, only_station, refuse_unreadable
from vescheck.language.ask.understanding import KINDS, TOPICS, Unclear, Understanding
from vescheck.parsing.typed import parse_depth, parse_resistivity
from vescheck.places.model import Lga, Town
from vescheck.reference.areas import Area
from vescheck.reference.stations import Station
from vescheck.rules import policy
from vescheck.rules.advice import advice_for
from vescheck.rules.answer import Answer, Restatement
from vescheck.rules.curves import label_letters
from vescheck.rules.inquiries.comparisons import answer_comparison, answer_ranking
from vescheck.rules.inquiries.inquiry import Inquiry, Subject, Topic, stations_of
from vescheck.rules.inquiries.lookups import answer_lookup
from vescheck.rules.inquiries.printed_figures import answer_figure, stations_printing
from vescheck.rules.inquiries.source_checks import answer_audits, answer_depths, answer_label
from vescheck.rules.locality import possible_settings
from vescheck.rules.question import FitQuality, Place, ReadingQuestion
from vescheck.rules.reasons import span_in_words
from vescheck.wording import listing, ohm_m, quoted

MOST_CANDIDATES = 8
MANY_STATIONS = 500
_OF_A_SOURCE = ("source", "label", "depths")
_parsers: WeakKeyDictionary[Library, Parser] = WeakKeyDictionary()


def ask(library: Library, text: str, as_of: str | date | None = None, setting: str | None = None) -> Answer:
    """The answer to a question in English or Nigerian Pidgin.

    What cannot be understood gets the intent `unclear`. Raises `InputError` for empty or over-long text, or a bad date.
    """
    return answer(library, understand(library, text, as_of, setting))


def parser_of(library: Library) -> Parser:
    if library not in _parsers:
        _parsers[library] = Parser(library.reference, library.mentions)
    return _parsers[library]


def understand(
    library: Library, text: str, as_of: str | date | None = None, setting: str | None = None
) -> Understanding:
    """A date given here overrides one in the text."""
    refuse_unreadable(text)
    understood = parser_of(library).understand(text)
    if setting:
        understood = replace(understood, setting=library.reference.setting(setting))
    return completed(library, replace(understood, as_of=library.day(as_of)) if as_of else understood)


def completed(library: Library, understood: Understanding) -> Understanding:
    """With its places as the rules need them, or with the reason why it cannot be answered yet."""
    if understood.unclear:
        return understood
    if understood.kind == "reading":
        lacks = _reading_lacks(library, understood)
        return replace(understood, unclear=lacks, places=() if lacks and lacks.places else understood.places)
    reference, notes = library.reference, list(understood.notes)
    subjects: list[Subject] = []
    unsurveyed = list(understood.unsurveyed)
    for place in understood.places:
        if not isinstance(place, Position | Town | Lga) and not _is_on_other_ground(place, understood.setting):
            subjects.append(only_station(reference, place) or place)
            continue
        name, here = library.places.label(place), library.locality(Where(place, understood.setting))
        if understood.kind in _OF_A_SOURCE and not _has_a_source(library, understood, here.areas):
            text = f"No published sounding is on record for {name}, so there is nothing to check. Name a station."
            return replace(understood, places=(), unclear=Unclear("Which station?", text))
        if here.areas:
            notes.append(f"For {name}, the record used is that of {here.areas[0].name}, the survey local to it.")
            subjects.append(here.areas[0])
        elif here.setting:
            unsurveyed.append(place)
            subjects.append(here.setting)
        else:
            grounds = possible_settings(reference, here)
            text = f"No survey is on record for {name}, and its ground is not known. Say which ground it is on."
            return replace(understood, places=(), unsurveyed=(place,), unclear=Unclear("Which ground?", text, grounds))
    places = tuple(dict.fromkeys(subjects))
    understood = replace(understood, places=places, unsurveyed=tuple(unsurveyed), notes=tuple(notes))
    if understood.kind == "compare" and len(subjects) == 1 and _is_only_a_range(library, subjects[0]):
        return replace(understood, kind="lookup", order=None, value=None)  # It has no stations to rank.
    if understood.kind == "source" and understood.value is not None:
        return _with_station(library, understood)
    return replace(understood, unclear=_inquiry_lacks(library, understood))


def _has_a_source(library: Library, understood: Understanding, local: Sequence[Area]) -> bool:
    """Whether a place's own survey prints what is to be checked. A range has no depths and no label."""
    return bool(local) and (understood.kind == "source" or not _is_only_a_range(library, local[0]))


def _is_on_other_ground(place: Place, stated: Setting | None) -> bool:
    """Whether it is an area whose surveys are of another ground than the one that the question states."""
    return isinstance(place, Area) and stated is not None and place.setting not in (None, stated)


def _no_survey(library: Library, understood: Understanding) -> str:
    """What must be said first where a whole setting answers for a place."""
    settings = listing(place.name for place in understood.places if isinstance(place, Setting))
    if not (understood.unsurveyed and settings):
        return ""
    names = listing(map(library.places.label, understood.unsurveyed), "or")
    ground = f" on {understood.setting}" if understood.setting else ""
    return f"No survey is on record for {names}{ground}, so this is the record of {settings} as a whole."


def answer(library: Library, understood: Understanding) -> Answer:
    """The answer to a question as it was understood, or as a person corrected it."""
    understood = completed(library, understood)
    if understood.unclear:
        return _unclear(library, understood, understood.unclear)
    if understood.kind == "reading":
        result = library.answer(_reading(library, understood))
        result = replace(result, headline=f"{result.headline} {understood.unanswerable}".strip())
    else:
        result = _inquire(library, understood)
        result = replace(result, headline=f"{_no_survey(library, understood)} {result.headline}".strip())
        if any(isinstance(place, Station) for place in understood.places):
            result = library.with_history(result)
    cautions = (*((note,) for note in understood.notes), *result.cautions)
    return replace(result, restatement=restatement(library, understood), cautions=cautions)


def restatement(library: Library, understood: Understanding) -> Restatement:
    """A completed question in one sentence, with what it takes for granted. Both are empty while it is unclear."""
    if understood.unclear:
        return Restatement()
    surveyed = [place for place in understood.places if not (understood.unsurveyed and isinstance(place, Setting))]
    names = [library.places.label(place) for place in (*understood.unsurveyed, *surveyed)]
    return Restatement(restated(understood, names), understood.assumed)


def needs_accepting(understood: Understanding) -> bool:
    """Whether a window must show its assumptions, and wait, before it shows the answer."""
    return bool(understood.assumed) and understood.unclear is None


def takes_long(library: Library, understood: Understanding) -> bool:
    """Whether its answer may go through so many stations that a window should not wait for it."""
    if understood.unclear or understood.kind == "reading" or len(library.reference.stations) <= MANY_STATIONS:
        return False
    return not understood.places or not all(isinstance(place, Station) for place in understood.places)


def choices(library: Library, understood: Understanding) -> list[tuple[str, Understanding]]:
    """What an unclear question may have meant, each with the words to offer it by."""
    if (unclear := understood.unclear) is None:
        return []
    settled = replace(understood, unclear=None)
    return [
        *(
            (library.places.label(place), replace(settled, places=(*settled.places, place)))
            for place in unclear.places[:MOST_CANDIDATES]
        ),
        *(
            (ohm_m(value), replace(settled, value=value, range_ohm_m=None, only_range=False))
            for value in unclear.values[:MOST_CANDIDATES]
        ),
        *((KINDS[kind], replace(settled, kind=kind)) for kind in unclear.kinds),
    ]


def corrected(
    library: Library, understood: Understanding, *, places: Sequence[str], figure: str, layer: str, label: str
) -> Understanding:
    """With what a person typed into its fields, and nothing that was assumed before. Raises `InputError`."""
    kind, topics = understood.kind, TOPICS.get(understood.kind, {})
    topic: Topic = understood.topic if understood.topic in topics else "resistivity" if topics else "overview"
    value = None
    if figure.strip() and (kind in ("reading", "source") or (kind == "compare" and understood.order)):
        value = parse_depth(figure, "length") if topic in ("thickness", "depth") else parse_resistivity(figure)
    if layer.strip() and not re.fullmatch(r"[1-9][0-9]?", layer.strip()):
        raise InputError(f"{quoted(layer)} is not a layer's number. Count from 1 at the top, or leave it empty.")
    letters = label_letters(label)
    if not set(letters) <= set("AHKQ"):
        raise InputError(f"{quoted(label)} is not a curve type. Use the letters A, H, K and Q.")
    return Understanding(
        kind=kind,
        places=tuple(dict.fromkeys(library.places.find(typed) for typed in places if typed.strip())),
        everywhere=True,
        value=value,
        topic="resistivity" if value and topic == "findings" else topic,
        layer=int(layer) if layer.strip() else None,
        of_aquifer=understood.of_aquifer,
        label=letters or None,
        order=understood.order,
        as_of=understood.as_of,
    )


def carried_over(old: Library, new: Library, understood: Understanding) -> Understanding:
    """The same question of a library that has since changed. Raises `InputError` if a place has gone."""
    if new is old:
        return understood
    return replace(understood, places=tuple(new.places.find(old.places.label(place)) for place in understood.places))


def _inquiry(library: Library, understood: Understanding) -> Inquiry:
    positions = (library.locality(Where(place)).position for place in understood.unsurveyed)
    return Inquiry(
        tuple(place for place in understood.places if isinstance(place, Station | Area | Setting)),
        library.day(understood.as_of),
        understood.topic,
        understood.layer,
        understood.value,
        understood.of_aquifer,
        understood.label,
        understood.page,
        understood.order,
        next(positions, None),
    )


def _inquire(library: Library, understood: Understanding) -> Answer:
    one_figure = len(understood.places) == 1 and understood.topic in ("resistivity", "thickness", "depth")
    rule = {
        "label": answer_label,
        "depths": answer_depths,
        "lookup": answer_lookup,
        "compare": answer_ranking if understood.order or len(understood.places) == 1 else answer_comparison,
        "source": answer_figure if one_figure and not _has_stations(library, understood.places[0]) else answer_audits,
    }[understood.kind]
    return rule(library.engine, _inquiry(library, understood), library.edition)


def _has_stations(library: Library, place: Place) -> bool:
    """Whether it is wider than a station, and is known by its stations rather than by a published range."""
    return not isinstance(place, Station) and not (isinstance(place, Area) and library.reference.ranges_in(place.scope))


def _is_only_a_range(library: Library, place: Place) -> bool:
    return isinstance(place, Area) and not library.reference.stations_in(place.scope)


def _reading(library: Library, understood: Understanding) -> ReadingQuestion:
    assert understood.value is not None
    poor = (understood.misfit_percent or 0) > policy.MAX_MISFIT_PERCENT
    return ReadingQuestion(
        understood.value,
        understood.places[0],
        library.day(understood.as_of),
        understood.range_ohm_m,
        understood.top_m,
        understood.base_m,
        understood.water_level_m,
        understood.beneath_ohm_m,
        FitQuality(understood.misfit_percent or 0) if poor else None,
        setting=understood.setting,
        conversion=understood.conversion if isinstance(understood.places[0], Position) else "",
    )


def _areas(library: Library) -> tuple[Place, ...]:
    return tuple(area for area in library.reference.areas.values() if not area.only_regional)


def _reading_lacks(library: Library, understood: Understanding) -> Unclear | None:
    value, places = understood.value, understood.places
    if value is None:
        return Unclear("Which value?", "No resistivity was given. Add the aquifer layer's inverted value, in Ω·m.")
    if not places:
        text = f"Where was {ohm_m(value)} measured? Add a town, an LGA, a station or a position."
        return Unclear("Which place?", text, _areas(library))
    if len(places) > 1:
        names = listing(map(library.places.label, places))
        return Unclear("Which place?", f"The question names {names}. At which was {ohm_m(value)} measured?", places)
    if (span := understood.range_ohm_m) and understood.only_range:
        low, high = (library.answer(_reading(library, replace(understood, value=end))).verdict for end in span)
        middle = library.answer(_reading(library, understood)).verdict
        if len({low, middle, high}) > 1:
            text = f"The verdict changes within {span_in_words(span)}. Give the layer's best-fitting resistivity."
            return Unclear("Which value?", text, values=span)
    if understood.top_m is not None and understood.base_m is not None and understood.base_m <= understood.top_m:
        return Unclear("Which depths?", "The layer's depth to base must be greater than its depth to top.")
    return None


def _inquiry_lacks(library: Library, understood: Understanding) -> Unclear | None:
    places = understood.places
    if understood.kind == "compare" and len(places) == 1 and isinstance(places[0], Station):
        return Unclear("Which place?", f"Name another station or area to compare with {places[0].title}.")
    if not places and not understood.everywhere:
        return Unclear("Which place?", "Which station or area is that about?", _areas(library))
    return None


def _with_station(library: Library, understood: Understanding) -> Understanding:
    """A quoted figure is checked at one station: the one named, or the only one that it is printed for."""
    places = understood.places
    if len(places) == 1 and not _has_stations(library, places[0]):
        return understood
    inquiry = _inquiry(library, understood)
    stations = stations_of(library.engine, inquiry.subjects, inquiry.as_of)
    printing = stations_printing(stations, inquiry)
    if places and len(printing) == 1:
        note = f"The figure is meant for {printing[0].title}, the one station there that it is printed for."
        return replace(understood, places=(printing[0],), assumed=(*understood.assumed, note))
    candidates = printing or (stations if places else _areas(library))
    text = "Which station is that figure given for?"
    printed = f" It is on record for {listing(station.title for station in printing)}." if printing else ""
    return replace(understood, places=(), unclear=Unclear("Which station?", text + printed, tuple(candidates)))


def _unclear(library: Library, understood: Understanding, unclear: Unclear) -> Answer:
    value = understood.resistivity_ohm_m
    warning = (
        advice_for(None).low_warning(value)
        if value and understood.kind == "reading" and unclear.is_resistivity
        else None
    )
    candidates = tuple(map(library.places.label, unclear.places[:MOST_CANDIDATES]))
    steps = [f"Ask again with one of these places: {'; '.join(candidates)}."] if candidates else []
    return Answer(
        verdict="uncertain",
        intent="unclear",
        word=unclear.word,
        headline=f"{unclear.text} Warning: below {warning}." if warning else unclear.text,
        snapshot=library.edition,
        as_of=library.day(understood.as_of),
        restatement=Restatement(),
        value=value,
        candidates=candidates,
        next_steps=tuple((step,) for step in steps or unclear.instead),
    )
