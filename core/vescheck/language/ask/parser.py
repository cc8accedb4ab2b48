"""From English or Nigerian Pidgin to a typed question. Whatever it does not say is listed as assumed."""

from collections import defaultdict
from dataclasses import replace

from vescheck.errors import InputError
from vescheck.language.ask import cues
from vescheck.language.ask.account import assumptions
from vescheck.language.ask.amounts import read_amounts
from vescheck.language.ask.grounds import GroundFinder
from vescheck.language.ask.kinds import asked_kind
from vescheck.language.ask.pointers import pointer_for
from vescheck.language.ask.question_places import read_places
from vescheck.language.ask.refusals import not_understood, unsupported, unusable_value
from vescheck.language.ask.sentence import Sentence, read_sentence
from vescheck.language.ask.signs import Signs
from vescheck.language.ask.understanding import KINDS, Kind, Unclear, Understanding
from vescheck.language.mentions import MentionFinder
from vescheck.language.vocabulary import is_ordinary
from vescheck.reference.areas import Area
from vescheck.reference.model import Reference
from vescheck.reference.stations import Station
from vescheck.rules.inquiries.inquiry import Topic
from vescheck.rules.question import Place
from vescheck.wording import number, quoted, words

MAX_QUESTION = 1000
"""Characters."""

_NOT_THE_WATER_LEVEL = "These are a layer's depths. The snapshot holds no water levels."


def refuse_unreadable(text: str) -> None:
    if len(text) > MAX_QUESTION:
        raise InputError(f"The question is longer than the limit of {number(MAX_QUESTION)} characters.")
    if not text.strip():
        raise InputError("Type a question, such as “Is 2950 ohm-m normal in Bori?”")


def only_station(reference: Reference, place: Place) -> Station | None:
    """The station itself; or an area's, where that one station is all that is known of it, as at Choba."""
    if isinstance(place, Area) and len(own := reference.stations_in(place.scope)) == 1:
        return None if reference.ranges_in(place.scope) else own[0]
    return place if isinstance(place, Station) else None


class Parser:
    """Build one for a reference and keep it."""

    def __init__(self, reference: Reference, finder: MentionFinder) -> None:
        self._reference, self._finder = reference, finder
        self._grounds = GroundFinder(reference)
        surveyed = {(station.source.id, station.area) for station in reference.stations.values()}
        surveyed |= {(published.source.id, published.area) for published in reference.ranges}
        self._areas_by_author: dict[str, set[Area]] = defaultdict(set)
        for source_id, area in surveyed:
            source = reference.sources.get(source_id)
            for author in source.authors if source and source.kind == "paper" else ():
                for name in (name for name in words(author.split(",")[0]) if not is_ordinary(name)):
                    self._areas_by_author[name].add(area)

    def understand(self, text: str) -> Understanding:
        refuse_unreadable(text)
        sentence = read_sentence(text, self._finder, self._grounds, self._areas_by_author)
        amounts, where = read_amounts(sentence), read_places(sentence, self._reference)
        if not (where.places or where.doubt or any(value.voice == "measured" for value in amounts.values)):
            where.places += self._surveyed_by_authors(sentence)
        stations = [station for place in where.places if (station := only_station(self._reference, place))]
        return _understanding(Signs(sentence, amounts, where, stations))

    def _surveyed_by_authors(self, sentence: Sentence) -> list[Area]:
        names = [sentence.typed(at) for at, piece in enumerate(sentence.pieces) if piece.word == "AUTHOR"]
        areas = {area for name in names for area in self._areas_by_author.get(words(name)[0], ())}
        return sorted(areas, key=lambda area: area.name)


def _understanding(signs: Signs) -> Understanding:
    asked = asked_kind(signs)
    if asked is None:
        return replace(_fields(signs, "lookup"), unclear=not_understood(signs))
    kind = asked.kind
    understood = replace(_fields(signs, kind), assumed=assumptions(signs, asked))
    unclear = unsupported(signs, kind) or unusable_value(signs, kind)
    if signs.where.doubt and (unclear is None or unclear.values or unclear.kinds):
        unclear = signs.where.doubt
    if unclear is None and kind == "reading" and signs.where.lookalike:
        return replace(understood, places=(), unclear=signs.where.lookalike)
    if unclear is None and asked.rival:
        text = f"That could be asking {quoted(KINDS[kind])} or {quoted(KINDS[asked.rival])}"
        unclear = Unclear("Which question?", text, kinds=(kind, asked.rival))
    return replace(understood, unclear=unclear)


def _fields(signs: Signs, kind: Kind) -> Understanding:
    amounts = signs.amounts
    understood = Understanding(
        kind=kind,
        places=tuple(signs.where.places),
        setting=signs.where.setting,
        conversion=signs.where.conversion,
        everywhere=signs.has(cues.SEVERAL, cues.HIGHEST, cues.LOWEST),
        value=signs.values[0].ohm_m if len(signs.values) == 1 and kind in ("reading", "source") else None,
        layer=amounts.layer or (1 if kind != "reading" and signs.has(cues.TOPSOIL) else None),
        as_of=amounts.as_of,
    )
    fill = {"reading": _reading, "source": _source, "compare": _compare, "lookup": _lookup}.get(kind)
    return fill(signs, understood) if fill else replace(understood, label=signs.letters)


def _reading(signs: Signs, understood: Understanding) -> Understanding:
    amounts = signs.amounts
    if len(signs.values) == 1:
        chosen = signs.values[0]
        rest = [value for value in amounts.values if value.ohm_m != chosen.ohm_m]
        beneath = next((value for value in rest if value.role == "beneath"), None)
        spans = [chosen.span, *(value.span for value in rest if value.voice != "quoted")]
        understood = replace(
            understood,
            range_ohm_m=next((span for span in spans if span and span.holds(chosen.ohm_m)), None),
            only_range=chosen.is_range,
            beneath_ohm_m=beneath.ohm_m if beneath else None,
        )
    is_lone = amounts.depth_m is not None and amounts.depth_m == amounts.base_m
    beyond = pointer_for(signs.sentence)
    return replace(
        understood,
        top_m=amounts.top_m,
        base_m=amounts.base_m,
        water_level_m=amounts.water_level_m,
        misfit_percent=amounts.misfit_percent,
        notes=(f"{number(amounts.base_m or 0)} m was taken as the layer's depth to base.",) if is_lone else (),
        unanswerable=beyond.text if beyond else "",
    )


def _source(signs: Signs, understood: Understanding) -> Understanding:
    understood = replace(understood, page=signs.amounts.page, of_aquifer="aquifer" in signs.asked)
    if signs.values:
        return replace(understood, topic="resistivity")
    if len(signs.amounts.lengths_m) == 1:
        length: Topic = "thickness" if signs.topic == "thickness" else "depth"
        return replace(understood, topic=length, value=signs.amounts.lengths_m[0])
    if signs.topic in ("resistivity", "thickness", "depth") and not signs.has(cues.LABEL):
        return replace(understood, topic=signs.topic)
    return replace(understood, topic="resistivity" if signs.has(cues.ONE_FIGURE) else "findings")


def _compare(signs: Signs, understood: Understanding) -> Understanding:
    topic: Topic = "depth" if signs.has(cues.TOPICS["depth"], cues.LENGTHS) else "resistivity"
    if signs.limit:
        return replace(understood, topic="resistivity", order=signs.order, value=signs.limit.ohm_m)
    places = understood.places
    side_by_side = (len(places) > 1 and not signs.has(cues.ONE_STATION)) or (not places and signs.has(cues.ONE_AREA))
    return replace(
        understood,
        topic="thickness" if signs.has(cues.TOPICS["thickness"]) else topic,
        order=None if side_by_side else signs.order,
    )


def _lookup(signs: Signs, understood: Understanding) -> Understanding:
    if signs.wants_faults:
        return replace(understood, topic="findings")
    if signs.topic == "depth" and signs.has(cues.WATER):
        understood = replace(understood, notes=(*understood.notes, _NOT_THE_WATER_LEVEL))
    among_layers = signs.order and signs.topic in ("overview", "resistivity", "thickness")
    return replace(understood, topic="layers" if among_layers else signs.topic)
