"""From English or Nigerian Pidgin to a typed question. Each kind of question gets a score; only a clear best is taken."""

import re
from collections import defaultdict
from dataclasses import replace
from typing import cast

from vescheck.errors import InputError
from vescheck.questions import cues
from vescheck.questions.amounts import Amounts, Value, read_amounts
from vescheck.questions.mentions import MentionFinder
from vescheck.questions.sentence import Letters, Sentence, read_sentence
from vescheck.questions.understanding import KINDS, Kind, Unclear, Understanding
from vescheck.questions.vocabulary import is_ordinary
from vescheck.questions.whereabouts import Whereabouts, read_whereabouts
from vescheck.reference.geography import Area
from vescheck.reference.model import Reference
from vescheck.reference.stations import Station
from vescheck.rules.inquiry import Order, Topic
from vescheck.wording import listing, number, ohm_m, quoted, words

MAX_QUESTION = 1000
"""Characters."""
MARGIN = 0.5
"""How far the best kind must be ahead of the next."""

_NO_WATER_QUALITY = "A resistivity cannot show whether the water is safe: only a water test can."
_NO_YIELD = "It says nothing of yield, cost or whether to drill."
_NEEDS = "It needs the aquifer layer's inverted resistivity, in Ω·m."
_OUT_OF_SCOPE = "VES Check answers only about aquifer resistivities and the surveys in its snapshot."


def refuse_unreadable(text: str) -> None:
    if len(text) > MAX_QUESTION:
        raise InputError(f"The question is longer than the limit of {number(MAX_QUESTION)} characters.")
    if not text.strip():
        raise InputError("Type a question, such as “Is 2950 ohm-m normal in Bori?”")


class Parser:
    """Build one for a reference and keep it."""

    def __init__(self, reference: Reference) -> None:
        self._reference = reference
        self.finder = MentionFinder(reference)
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
        sentence = read_sentence(text, self.finder, self._areas_by_author)
        where = read_whereabouts(sentence, self._reference)
        reading = _Reading(sentence, read_amounts(sentence), where)
        if not where.places and where.doubt is None and not reading.is_measured:
            authors = [sentence.typed(at) for at, piece in enumerate(sentence.pieces) if piece.word == "AUTHOR"]
            areas = {area for typed in authors for area in self._areas_by_author.get(words(typed)[0], ())}
            where.places += sorted(areas, key=lambda area: area.name)
        return reading.understanding()


class _Reading:
    """One question's evidence, weighed."""

    def __init__(self, sentence: Sentence, amounts: Amounts, where: Whereabouts) -> None:
        self.sentence, self.amounts, self.where = sentence, amounts, where
        self.outline = sentence.outline
        kept = cues.SET_ASIDE.sub(",", self.outline)
        self.asked = kept if re.search("[a-z]", kept) else self.outline
        self.values = _contenders(amounts.values)
        self.is_measured = any(value.voice == "measured" for value in self.values)
        self.letters = next((letters.text for _, letters in sentence.each(Letters)), None)

    def has(self, *wanted: re.Pattern[str]) -> bool:
        return any(cue.search(self.asked) for cue in wanted)

    def understanding(self) -> Understanding:
        scores = sorted(self.scores().items(), key=lambda entry: -entry[1])
        kind, best = scores[0]
        rivals = tuple(rival for rival, score in scores if best - score < MARGIN)
        if set(rivals) == {"label", "depths"}:
            understood, rivals = replace(self.fields("source"), topic="findings"), ()
        else:
            understood = self.fields(kind)
        unclear = self.out_of_scope(kind, best) or self.about_value(understood)
        if self.where.doubt and (unclear is None or unclear.values):
            word, text, places = self.where.doubt
            unclear = Unclear(word, text, tuple(places))
        if unclear is None and len(rivals) > 1:
            asked = listing((quoted(KINDS[rival]) for rival in rivals), "or")
            unclear = Unclear("Which question?", f"That could be asking {asked}", kinds=rivals)
        return replace(understood, unclear=unclear)

    def scores(self) -> dict[Kind, float]:
        has, values, amounts = self.has, self.values, self.amounts
        places = len(self.where.places) + bool(self.where.doubt)
        value = bool(values) or amounts.error is not None
        quoted_value = any(found.voice == "quoted" for found in values)
        doubting = has(cues.CORRECT, cues.AGREEING, cues.PROBLEM, cues.CITING)
        open_question = has(cues.ASKING, cues.NORMS) and not has(cues.PROBLEM, cues.CORRECT, cues.ARITHMETIC)
        checking = (doubting or has(cues.TYPICAL)) and not (open_question and not has(cues.AGREEING))
        own = self.is_measured or (not value and has(cues.MEASURED) and not has(cues.QUOTED, cues.ASKING))
        at_station = any(isinstance(place, Station) for place in self.where.places)
        scores: dict[Kind, float] = dict.fromkeys(KINDS, 0.0)

        if value:
            scores["reading"] = 3 + 3 * self.is_measured
        elif not open_question and (has(cues.TYPICAL) or own) and not has(cues.PROBLEM, cues.QUOTED):
            scores["reading"] = 2 + 3 * (own and checking) + 2.5 * bool(amounts.base_m and not has(cues.ARITHMETIC))

        if value and not self.is_measured:
            against_record = has(cues.TYPICAL, cues.COMPARING) and not has(cues.CITING) and not quoted_value
            if quoted_value or has(cues.CITING) or (has(cues.QUOTED) and not against_record and at_station):
                scores["source"] = 4
            elif at_station and (len(values) > 1 or has(cues.CORRECT)) and self.are_printed():
                scores["source"] = 4
        elif not value and len(amounts.lengths_m) == 1 and has(cues.QUOTED, cues.CITING, cues.CORRECT) and not own:
            scores["source"] = 3 if has(cues.ARITHMETIC) else 5.5
        elif not value and (
            has(cues.CITING, cues.PROBLEM) or (checking and has(cues.QUOTED, cues.CORRECT, cues.AGREEING))
        ):
            scores["source"] = 3.5 if at_station or not has(cues.SEVERAL, cues.PROBLEM) else 0

        if has(cues.LABEL) and (checking or (self.letters and not open_question)):
            scores["label"] = 4.5 if not value or re.search(r"label|LETTERS", self.asked) and doubting else 2
        if has(cues.ARITHMETIC) and (has(cues.LENGTHS) or not value):
            scores["depths"] = 4.5 if has(cues.LENGTHS, cues.TOPICS["layers"]) or not has(cues.LABEL) else 0
        elif has(cues.LENGTHS) and checking and not value and not (amounts.base_m and not doubting):
            scores["depths"] = 4.5 if re.search(r"\b(depths?|thicknesses|cumulative)\b", self.asked) else 3

        if self.order() and (not value or self.bound()) and not (at_station and places == 1):
            scores["compare"] = 4
        if places > 1 and not value:
            listed = self.topic() in ("coordinates", "layers", "curve label", "citation", "lithology", "misfit")
            scores["compare"] = 0 if listed else 4 if has(cues.COMPARING, cues.HIGHEST, cues.LOWEST) else 3
        elif places > 1 and has(cues.COMPARING) and not self.is_measured and len(values) > 1:
            scores["compare"] = 5
        if not value:
            scores["lookup"] = 1 + 1.5 * has(cues.ASKING) + 1.5 * (has(cues.PROBLEM) and not at_station)
            scores["lookup"] += 2 * (
                has(cues.ASKING, cues.SEVERAL)
                and has(cues.CORRECT)
                and not at_station
                and not has(cues.LABEL, cues.LENGTHS)
            )
            scores["lookup"] = min(scores["lookup"], 4 if scores["compare"] < 4 else 3.5)
        return scores

    def are_printed(self) -> bool:
        """Whether every value is, to the digit, one that a summary table gives for the station or its aquifer."""
        stations = [place for place in self.where.places if isinstance(place, Station)]
        figures = [cell for station in stations for row in station.rows for cell in row.figures]
        figures += [station.aquifer.resistivity for station in stations if station.aquifer]
        return {value.ohm_m for value in self.values} <= {figure.value for figure in figures}

    def bound(self) -> Value | None:
        listed = self.has(cues.SEVERAL) and len(self.values) == 1 and not self.is_measured
        return self.values[0] if listed and self.values[0].bound else None

    def order(self) -> Order | None:
        if bound := self.bound():
            return "highest" if bound.bound == "above" else "lowest"
        return "highest" if self.has(cues.HIGHEST) else "lowest" if self.has(cues.LOWEST) else None

    def topic(self) -> Topic:
        return next((cast(Topic, topic) for topic, cue in cues.TOPICS.items() if cue.search(self.asked)), "overview")

    def fields(self, kind: Kind) -> Understanding:
        amounts, topic = self.amounts, self.topic()
        chosen = self.values[0] if len(self.values) == 1 else None
        understood = Understanding(
            kind=kind,
            places=tuple(self.where.places),
            value=chosen.ohm_m if chosen else None,
            layer=amounts.layer,
            as_of=amounts.as_of,
            everywhere=self.has(cues.SEVERAL, cues.HIGHEST, cues.LOWEST),
            notes=(*self.where.notes, *amounts.notes),
        )
        if kind == "reading":
            return self.as_reading(understood, chosen)
        if kind == "source":
            understood = replace(understood, page=amounts.page, of_aquifer="aquifer" in self.asked)
            if self.values:
                return replace(understood, topic="resistivity")
            if len(amounts.lengths_m) == 1:
                length: Topic = "thickness" if self.has(cues.TOPICS["thickness"]) else "depth"
                return replace(understood, topic=length, value=amounts.lengths_m[0])
            about_figure = topic in ("resistivity", "thickness", "depth") or re.search(
                r"\b(figure|number)\b", self.asked
            )
            return replace(
                understood,
                topic=(topic if topic in ("thickness", "depth") else "resistivity") if about_figure else "findings",
            )
        if kind == "compare":
            bound = self.bound()
            lengths: Topic = "depth" if self.has(cues.TOPICS["depth"], cues.LENGTHS) else "resistivity"
            topic = "thickness" if re.search(r"\bthi(ck|n(ner|nest)?\b)", self.asked) else lengths
            by_area = len(understood.places) > 1 or re.search(r"\b(area|town)\b", self.asked) and not understood.places
            order = None if by_area and not bound else self.order()
            return replace(understood, topic=topic, order=order, value=bound.ohm_m if bound else None)
        if kind == "lookup" and self.has(cues.PROBLEM, cues.CORRECT) and topic != "misfit":
            topic = "findings" if self.has(cues.PROBLEM) or re.search(r"\bwrong\b", self.asked) else topic
        return replace(understood, topic=topic if kind == "lookup" else "overview", label=self.letters, value=None)

    def as_reading(self, understood: Understanding, chosen: Value | None) -> Understanding:
        amounts, notes = self.amounts, list(understood.notes)
        beneath = next((value for value in amounts.values if value.role == "beneath" and value != chosen), None)
        span = chosen.span if chosen else None
        if chosen:
            ranges = [value.span for value in amounts.values if value.is_range and value.voice != "quoted"]
            span = span or next((found for found in ranges if found and found.holds(chosen.ohm_m)), None)
            if chosen.is_range:
                notes.append(f"A range was given, so its geometric middle, {ohm_m(chosen.ohm_m)}, was judged.")
            unused = [value for value in amounts.values if value not in (chosen, beneath) and not value.is_range]
            if unused:
                typed = listing(quoted(self.sentence.typed(value.at)) for value in unused)
                notes.append(f"{ohm_m(chosen.ohm_m)} was taken as your aquifer's resistivity, and not {typed}.")
        if amounts.depth_m is not None and amounts.depth_m == amounts.base_m:
            notes.append(f"{number(amounts.depth_m)} m was taken as the layer's depth to base.")
        beyond = _NO_YIELD if self.has(cues.ELSE, cues.OTHER_QUANTITY) else ""
        return replace(
            understood,
            range_ohm_m=span,
            only_range=bool(chosen and chosen.is_range),
            top_m=amounts.top_m,
            base_m=amounts.base_m,
            water_level_m=amounts.water_level_m,
            beneath_ohm_m=beneath.ohm_m if beneath else None,
            misfit_percent=amounts.misfit_percent,
            notes=tuple(notes),
            unanswerable=_NO_WATER_QUALITY if self.has(cues.WATER_QUALITY) else beyond,
        )

    def out_of_scope(self, kind: Kind, score: float) -> Unclear | None:
        has, others = self.has, self.amounts.others
        named = bool(self.values or self.amounts.error) and has(cues.RESISTIVITY)
        if named or any(value.has_unit for value in self.values):
            return None
        if kind in ("reading", "lookup", "compare"):
            if has(cues.WATER_QUALITY) and not self.values:
                return Unclear("Cannot say", _NO_WATER_QUALITY)
            if has(cues.WATER_LEVEL) and not self.values:
                return Unclear("Cannot say", "The snapshot holds no water levels, and a sounding does not give one.")
            if has(cues.ELSE) and not self.is_measured:
                return Unclear("Not understood", _OUT_OF_SCOPE)
            if has(cues.OTHER_QUANTITY) or (others and not self.values):
                what = quoted(others[0]) if others else "That"
                return Unclear("Cannot say", f"{what} is not something that VES Check can judge. {_NEEDS}")
        if has(cues.SUBJECT, cues.LENGTHS, cues.QUOTED, cues.LABEL, cues.TOPICS["coordinates"]) or self.is_measured:
            return None
        # With no word of the trade to go on, each word that means nothing here counts against the question.
        strange = sum(word.islower() and word not in cues.known_words() for word in self.asked.split())
        allowed = 2 + 2 * has(cues.TYPICAL, cues.CITING) if self.values else 1 if score > 4 else 0
        empty = not (self.where.places or self.where.doubt or self.values or self.amounts.error) and score < 3
        return Unclear("Not understood", _OUT_OF_SCOPE) if empty or strange > allowed else None

    def about_value(self, understood: Understanding) -> Unclear | None:
        if (error := self.amounts.error) is not None:
            return Unclear("Which value?", str(error), values=tuple(map(float, error.candidates)))
        if understood.kind != "reading" and (understood.kind != "source" or len(self.values) < 2 or self.are_printed()):
            return None
        if len(self.values) > 1:
            typed = listing(quoted(self.sentence.typed(value.at)) for value in self.values)
            text = f"The question gives {typed}. Which one is the aquifer layer's resistivity?"
            return Unclear("Which value?", text, values=tuple(value.ohm_m for value in self.values))
        for value in self.values:
            spread = any(re.match(r"(?i)ab|mn", other) for other in self.amounts.others)
            apparent = (spread or self.has(cues.APPARENT)) and not re.search(
                r"(not|no be) (the )?apparent", self.outline
            )
            if value.role == "apparent" or (apparent and value.role != "aquifer" and not self.has(cues.INVERTED)):
                text = "An apparent resistivity cannot be compared with published layers. Invert the sounding first, and ask about its aquifer layer."
                return Unclear("Invert it first", text)
            if value.role == "other layer":
                text = (
                    f"Only an aquifer layer's resistivity can be judged, and {ohm_m(value.ohm_m)} is not given as one."
                )
                return Unclear("Which value?", text, values=(value.ohm_m,))
            if value.bound:
                text = f"“{value.bound.capitalize()} {ohm_m(value.ohm_m)}” is a limit, not a reading. Give the layer's own resistivity."
                return Unclear("Which value?", text, values=(value.ohm_m,))
        return None


def _contenders(values: list[Value]) -> list[Value]:
    """The values that could be the one asked about: the user's own before a quoted one, the aquifer's before another's."""
    for preferred in (
        lambda value: value.role in ("aquifer", ""),
        lambda value: value.voice != "quoted" or not any(other.voice == "measured" for other in values),
        lambda value: value.role == "aquifer",
        lambda value: not value.is_range,
        lambda value: (
            value.voice == "measured" or value.voice == "" or not any(other.voice == "measured" for other in values)
        ),
    ):
        values = list(filter(preferred, values)) or values
    return list({value.ohm_m: value for value in reversed(values)}.values())[::-1]
