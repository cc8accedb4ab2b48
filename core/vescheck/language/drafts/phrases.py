"""Terms joined into phrases (lists, ranges, a layer with its description), and cut into clauses."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from vescheck.language.drafts import words
from vescheck.language.drafts.terms import BLANK, Term, is_a_name, term_at
from vescheck.language.drafts.words import LayerName

UNNAMED = Term("layer", "", layers=("unnamed",))
_YEARS = frozenset(range(1950, 2100))
_DEEPEST_BRACKETS = 4
_LISTING: tuple[set[str], ...] = ({","}, {"and"}, {",", "and"}, set())
_COPULA = words.DESCRIBING | {"is", "was", "as", "of", "forms", "comprises", "consists", "made up of", "which"}


def clauses_of(terms: Sequence[Term], layer: LayerName | None) -> list[list[Term]]:
    """Each clause begins with the mark or the word that opens it, or with a blank. `layer` was last spoken of."""
    phrased = _listed(_described(_placed(_with_ordinals(list(_unbracketed(terms)), counting=isinstance(layer, int)))))
    clauses = [[BLANK]]
    for index, term in enumerate(phrased):
        if term.kind == "next" and term_at(phrased, index + 1).kind == "place":
            clauses.append([Term("join", "and")])  # `Kor Road, followed by Bank Road`
        elif term.kind not in ("join", "compare", "next"):
            clauses[-1].append(term)
        elif len(clauses[-1]) == 1 and clauses[-1][0].text in ("", ",", "and"):
            clauses[-1] = [term]
        else:
            clauses.append([term])
    return clauses


def _unbracketed(terms: Sequence[Term]) -> Iterator[Term]:
    """Brackets with a figure and its own layer or place are a clause. Citations and other asides are left out."""
    at, cited = 0, any(term.kind == "cited" for term in terms)
    while at < len(terms):
        end = _closing(terms, at)
        inside = [term for term in terms[at + 1 : end] if term.kind != "number"]
        kinds = {term.kind for term in inside}
        if terms[at].kind == "number" and terms[at].quotes[0].written in _YEARS and not cited:
            yield Term("unknown", str(terms[at].quotes[0].written))
        elif end == at:
            yield from [] if terms[at].kind == "number" else [terms[at]]
        elif "figure" in kinds and kinds & {"layer", "place"}:
            yield from (Term("join", "("), *_unbracketed(inside), Term("join", ")"))
        elif "figure" in kinds:
            within = (replace(term, kind="plain") if term.kind == "join" else term for term in _unbracketed(inside))
            yield from (terms[at], *within, Term("plain", ")"))
        elif "place" in kinds and kinds <= {"place", "join"}:
            yield from (Term("plain", "at"), *inside)
        elif "layer" in kinds and kinds <= {"layer", "ordinal", "plain"}:
            yield from inside
        else:
            yield from (t for t in inside if t.kind in ("own", "cited") or t.text in words.QUALIFIERS or is_a_name(t))
        at = end + 1


def _closing(terms: Sequence[Term], at: int) -> int:
    """Where the bracket that opens at `at` closes. It is `at` itself for any other term."""
    depth = 0
    for index in range(at, len(terms)):
        depth += (terms[index].text == "(") - (terms[index].text == ")")
        if not 0 < depth <= _DEEPEST_BRACKETS:
            return at if depth > 0 else index
    return at


def _with_ordinals(terms: list[Term], *, counting: bool) -> list[Term]:
    """`The third layer` is a layer, and so is `the third` once layers are being counted. Else it is unknown."""
    for index, term in enumerate(terms):
        if term.kind == "ordinal":
            noun = next((one for one in terms[index + 1 :] if one.text not in words.DESCRIBING), BLANK)
            stands_alone = noun.kind in ("figure", "join") or noun.text in words.VERBS | {"of", "at", "("}
            is_layer = noun.text in words.BEDS or (counting and stands_alone)
            terms[index] = replace(term, kind="layer") if is_layer else Term("unknown", term.text.lower())
        counting |= term.text in ("layers", "units") or any(isinstance(layer, int) for layer in terms[index].layers)
    return terms


def _placed(terms: Sequence[Term]) -> list[Term]:
    """A layer that only says where another lies, as in `the clay above the aquifer`, is not the one that is meant."""
    placed: list[Term] = []
    at = 0
    while at < len(terms):
        term, before = terms[at], term_at(placed, len(placed) - 1)
        at += 1
        leads_to = term.text in ("down to", "extends to", "to") and term_at(terms, at + 1).kind == "layer"
        if term.kind != "side" and not (leads_to and term_at(terms, at).text == "the" and before.kind != "figure"):
            placed.append(term)
            continue
        rest = terms[at:]
        ahead = next((index for index, one in enumerate(rest) if one.text not in words.DESCRIBING), len(rest))
        landmark = term_at(rest, ahead)
        if landmark.kind == "place" or (before.text in ("the", "an") and landmark.kind == "layer"):
            placed.append(replace(term, kind="plain"))
        elif landmark.kind == "figure":
            placed.append(replace(term, kind="unknown"))
        else:
            at += ahead + (landmark.kind in ("layer", "it") or landmark.text in ("this", "that"))
            if leads_to or not (before.kind == "layer" and term_at(terms, at).text in words.VERBS):
                placed += [Term("plain", term.text), UNNAMED]
    return placed


def _described(terms: Sequence[Term]) -> list[Term]:
    """`A sand aquifer` and `layer 3 is the aquifer` each speak of one layer."""
    described: list[Term] = []
    last = None
    for term in terms:
        if term.kind == "layer" and last is not None and (one := _same_layer(described[last], term)):
            between = [other.text for other in described[last + 1 :]]
            if "," not in between or "which" in between or (between[-1] != "the" and term.layers == ("unnamed",)):
                described[last] = one
                continue
        if term.kind == "layer":
            last = len(described)
        elif term.text not in _COPULA and term.text != "," and term.kind != "place" and term.text not in words.AT:
            last = None
        described.append(term)
    return described


def _same_layer(first: Term, second: Term) -> Term | None:
    """One that is called the aquifer is checked as the aquifer, whatever number it is given."""
    if second is UNNAMED or first is UNNAMED:
        return None
    if second.layers == ("unnamed",) or first.layers == ("aquifer",):
        return first
    return second if first.layers == ("unnamed",) or second.layers == ("aquifer",) else None


def _listed(terms: Sequence[Term]) -> list[Term]:
    listed: list[Term] = []
    at = 0
    while at < len(terms):
        term, end = terms[at], at + 1
        whole = (term, end)
        while found := _next_item(terms, end, term, term_at(terms, at - 1)):
            item, closes = terms[found], "and" in (one.text for one in terms[end:found])
            term = replace(term, quotes=term.quotes + item.quotes, subjects=term.subjects + item.subjects)
            term = replace(term, layers=term.layers + item.layers, topics=term.topics + item.topics)
            end = found + 1
            if closes or term.kind == "figure":
                whole = (term, end)
            if closes and not item.quotes:
                break
        listed.append(whole[0])
        at = whole[1]
    return listed


def _next_item(terms: Sequence[Term], end: int, term: Term, before: Term) -> int | None:
    """Where a list or a range of figures, places, layers or quantities goes on, if it does."""
    if term.kind not in ("figure", "place", "quantity", "layer"):
        return None
    found = next((index for index in range(end, min(end + 4, len(terms))) if terms[index].kind == term.kind), None)
    if found is None:
        return None
    between, item = {one.text for one in terms[end:found]} - {"the", "a", "an", "its", "type"}, terms[found]
    if term.kind == "figure":
        ranged = term.quotes[-1].part == "from" and item.quotes[0].part == "to"
        has_own_quantity = term_at(terms, found + 1).kind == "quantity" and term.text[-1:].isalpha()
        stands_apart = term.quotes[-1].part or item.quotes[0].part or has_own_quantity
        alike = term.quotes[0].kind == item.quotes[0].kind
        return found if alike and (ranged or (between in _LISTING and not stands_apart)) else None
    # In `unlike Court Road, Bank Road has` and `108 m thick and its base`, the next belongs to a new clause.
    is_taken = before.kind == "figure" or (before.kind == "compare" and "," in between)
    return found if between and between in _LISTING and not is_taken else None
