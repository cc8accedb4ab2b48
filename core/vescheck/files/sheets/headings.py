"""What a column heading means, in English, French or Spanish.

A heading is recognised only if every word in it is accounted for, so that "Bedrock resistivity" and
"Depth to bedrock" are never taken for a layer's own figures.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import lru_cache

from vescheck.parsing.numbers import ORDINALS
from vescheck.parsing.reference_systems import systems_in
from vescheck.parsing.units import Dimension, Unit, spelled, unit_named, unit_of
from vescheck.wording import ordinal

SPACINGS = frozenset({"ab2", "ab", "a", "spacing"})
LAYER_LENGTHS = frozenset({"thickness", "depth", "top", "z"})
OF_THE_AQUIFER = {
    "resistivity": "aquifer_resistivity",
    "thickness": "aquifer_thickness",
    "top": "aquifer_top",
    "depth": "aquifer_base",
    "z": "aquifer_depth",
}
"""The role of each of a layer's figures, in a table that gives only the aquifer's."""
AQUIFER_FIGURES = frozenset(OF_THE_AQUIFER.values())
MEASURED = frozenset({"resistivity", "resistance", "v", "i"})
ELECTRODES = ("xa", "xb", "xm", "xn")
"""The positions of A, B, M and N along the line."""
FIGURES = SPACINGS | LAYER_LENGTHS | AQUIFER_FIGURES | MEASURED | {"mn2", "mn", "k", *ELECTRODES}
QUANTITIES: dict[str, Dimension] = {
    **dict.fromkeys(FIGURES | {"elevation"}, "length"),
    "aquifer_resistivity": "resistivity",
    "resistivity": "resistivity",
    "resistance": "resistance",
    "v": "voltage",
    "i": "current",
}
STATION_LABEL = re.compile(
    r"(?<![^\W_])(?:ves|sev|se|station|stn|sounding|sondage|sondeo|site|point|location)"
    r"(?:\s(?:point|station))?[\s_.#-]*(?:n[o°º]\.?\s*)?\d+[a-z]?\b",
    re.I,
)

_HALF = "(?:half|demi|semi|12)"
_RHO = "(?:rho|ro|roh|resistivit(?:y|ies|e)|resistividad|resist|res)"
_APPARENT = "(?:app?|appt|apparent|apparente|aparente|a)"
_NO = "(?:no|n|nos|num|number|numero)"
_DEPTH = "(?:depths?|profondeur|profundidad|prof)"
_STATION = "(?:ves|sev|stations?|stn|soundings?|sondage|sondeo|estacion|points?|punto)"
# Each pattern matches a heading's words run together, less its unit and any of _FILLERS.
_PATTERNS = {
    "ab2": f"{_HALF}?(?:current|courant|corriente)?(?:(?:ab|l|c1c2)2|oa|ao)|{_HALF}(?:ab|current(?:ab|l)?)",
    "mn2": f"{_HALF}?(?:potential|potentiel|potencial)?(?:(?:mn|p1p2)2|om)|{_HALF}(?:mn|potential(?:mn)?)",
    "ab": "(?:full)?(?:current)?(?:ab|c1c2)",
    "mn": "(?:full)?(?:potential)?(?:mn|p1p2)",
    "a": "(?:wenner)?a|ab3",
    "spacing": "l|s|rawdist",
    "k": "[kg]?(?:k|g|gf|(?:geom(?:etric(?:al)?)?|[kg])?(?:factor|constant)|const|coef(?:ficient)?"
    "|(?:facteur|factor|constante|coefficient)geometri(?:que|co|ca)|constante)(?:k|g|gf)?",
    "v": "d?[vu](?:mn|p)?|deltav|(?:voltage|potential(?:difference)?|tension|voltaje|ddp|pd)(?:d?v)?",
    "i": "i(?:ab|n)?|(?:current|courant|intensite|corriente|intensidad)i?",
    "resistance": "r?d?vi|r|(?:resistance|resistencia)r?(?:d?vi)?",
    "resistivity": f"(?:true)?{_APPARENT}?{_RHO}{_APPARENT}?(?:rhoa?|pa|p)?(?:kr|kxr|rk)?|pa|ra",
    "thickness": "h|t|e|(?:thickness(?:es)?|thick|thk|epaisseur|espesor)[hte]?",
    "depth": f"{_DEPTH}(?:base|bottom|mur|to|interfaces?|boundary|boundaries)|(?:base|bottom|cum(?:ulative)?){_DEPTH}?"
    "|to|cum(?:ulative)?thickness",
    "top": f"{_DEPTH}(?:top|toit|techo|from)|top{_DEPTH}?|from",
    "z": f"d|z|{_DEPTH}(?:d|z|range|interval)?",
    "layer": f"{_NO}?(?:layers?|couches?|capas?){_NO}?",
    "serial": f"{_NO}|s{_NO}|sl{_NO}|serial{_NO}?",
    "station": f"{_NO}?{_STATION}{{1,2}}(?:{_NO}|name|id|code|locations?)?|site(?:{_NO}|id)|name|nom|nombre",
    "place": "(?:locations?|site)(?:name)?|community|town|village|lieu|localite|localidad",
    "lithology": "(?:lithology|lithologies?|litologia|lithologic(?:al)?|geology|formation|soil|rock)"
    "(?:units?|type|description)?|description|interpretation",
    "curve": "curves?(?:types?|label)?|type(?:curves?|courbe)?|tipocurva",
    "rms": "(?:percent)?(?:rmse?|rmserr(?:or)?|err|error|erreur|(?:fit|fitting)error|misfit)",
    "aquifer": f"(?:aquifer|aquifere|acuifero)(?:layer)?{_NO}?",
    "latitude": "(?:lat|latitude|latitud)[ns]?",
    "longitude": "(?:lon|long|lng|longitude|longitud)[ewo]?",
    "easting": "(?:utm)?(?:x?(?:eastings?|east|este)(?:[xe]|me)?(?:utm)?|(?<=utm)[xe]|[xe]utm)",
    "northing": "(?:utm)?(?:y?(?:northings?|north|norte)(?:[yn]|mn)?(?:utm)?|(?<=utm)[yn]|[yn]utm)",
    "zone": "(?:utm|grid)?zon[ea](?:no|number)?|belt",
    "datum": "(?:map|geodetic|horizontal)?datum|projection|crs|(?:coord|coordinates|reference)system|spatialreference",
    "elevation": "elev|elevation|elevacion|altitude|altitud|cota",
    "position": "(?:utm)?coordinates|position|gps|coordonnees|coordenadas",
    "array": "array(?:type)?|configuration|dispositif|arreglo",
    "table": f"(?:table|tableau|tabla)(?:{_NO}|name)?",
    "page": f"(?:page|pagina){_NO}?",
    "remark": "remarks?|comments?|notes?|observations?|observaciones|remarques?|reason",
    "exclude": "(?:excluded?|reject(?:ed)?|discard(?:ed)?|ignored?|omit(?:ted)?|bad|leaveout|leftout)(?:reading)?",
    "use": "(?:used?|included?|accept(?:ed)?|keep|valid|ok|good)(?:reading|infit)?",
    "self_potential": "sp|ps|selfpotential",
    "skip": "alt|date|time|sd|stdev|stacks?|cycles?",
}
_ROLE = re.compile("|".join(f"(?P<{role}>{pattern})" for role, pattern in _PATTERNS.items()))
_SPACING_WORDS = frozenset(
    {"spacing", "spacings", "separation", "distance", "spread", "ecartement", "espaciamiento", "distancia"}
)
_FILLERS = _SPACING_WORDS | {
    *("electrode", "electrodes", "electrodos", "value", "values", "measured", "observed", "field"),
    *("inferred", "probable", "geoelectric", "gps", "coordinate", "of", "the", "to", "de", "du", "la", "del"),
}
_LAYER_WORDS = frozenset({"layer", "layers", "couche", "capa"})
_AQUIFER_WORDS = frozenset({"aquifer", "aquifers", "aquiferous", "aquifere", "acuifero"})
_ORDINALS = {word: str(place) for place, spelt in enumerate(ORDINALS, 1) for word in (spelt, ordinal(place))}
_SUBSCRIPTS = str.maketrans("₁₂₃₄₅₆₇₈₉ₙ", "123456789n")
_BRACKETS = re.compile(r"[(\[（]([^()\[\]（）]*)[)\]）]")
_SERIES = re.compile(r"\b([^\W\d])1(?:\s*[/,;.…][\s/,;.…]*\1(?:\d|\(?n(?:[-–−]1)?\)?))+[/,;.…]*")
"""The `ρ1/ρ2/…/ρn` over cells that list every layer."""
_FORMULA = re.compile(r"=\s*(?:2\s*π\s*a|[KG])\s*[x×*·.]?\s*(?:R|Δ?V/I)?(?!\w)")
_NUMBERED = re.compile(r"(\d{1,2})?(\D+)(\d{1,2})?")
_COORDINATES = ("latitude", "longitude", "easting", "northing", "position")
_NAMES_A_SYSTEM = re.compile("minna|wgs|utm|zone|belt|epsg", re.I)
_SYSTEM_WORDS = re.compile(r"\b(?:minna|datum|(?:utm ?)?(?:zone ?)?\d\d? ?(?:north|south|[a-z])?|utm)\b", re.I)
_UNIT_WORDS = ("unit", "units", "unidad", "unite")


@dataclass(frozen=True, slots=True)
class Column:
    role: str = "unknown"
    unit: Unit | None = None
    number: int | None = None
    """The 2 of ρ2 or R2."""
    label: str | None = None
    """The station that the heading names; for a column of units, the role that they belong to."""
    inferred: bool = False
    """Whether the heading only suggests the role, so that the figures must bear it out."""


UNKNOWN = Column()


@lru_cache(maxsize=4096)
def column_of(heading: str) -> Column:
    if len(heading) > 100:
        return UNKNOWN
    heading = (heading.lstrip("#") or heading).translate(_SUBSCRIPTS)
    for text in (heading, _SERIES.sub(" ", heading), _FORMULA.sub(" ", heading)):
        if (column := _with_brackets(text)) is not UNKNOWN:
            return column
    if (plain := without_systems(heading)) != heading and (column := _with_brackets(plain)).role in _COORDINATES:
        return column
    if label := STATION_LABEL.search(heading):
        rest = heading.replace(label[0], " ")
        words = spelled(rest)
        if not words or unit_of(rest):
            return Column("unknown", unit_of(rest), label=label[0])
        if (column := _with_brackets(rest)).role in FIGURES:
            return replace(column, label=label[0])
    return UNKNOWN


def without_systems(heading: str) -> str:
    """A heading less any datum, zone or belt that it names, as in "Easting (Minna, UTM 32N)"."""
    if not _NAMES_A_SYSTEM.search(heading):
        return heading
    return re.sub(r"[(\[][\s,;/]*[)\]]", " ", _SYSTEM_WORDS.sub(" ", systems_in(heading.replace("_", " ")).rest))


def may_be_either(heading: str) -> bool:
    """Whether crews put this heading over resistances and resistivities alike: R, Res, "Resistivity (Ω)"."""
    column, words = column_of(heading), spelled(heading)
    return not column.unit and (words in (["r"], ["res"], ["resist"]) or bool({"ohm", "ohms"} & set(words)))


def kind_of(columns: Iterable[Column]) -> str | None:
    """`sheet` or `layers`, which includes a table of aquifers, if these columns could head one, else None."""
    columns = list(columns)
    roles = {column.role for column in columns}
    if roles & SPACINGS and (roles & (MEASURED | {"mn2", "mn"}) or any(column.label for column in columns)):
        return "sheet"
    if roles & (LAYER_LENGTHS | AQUIFER_FIGURES) and roles & {"resistivity", "resistance", "aquifer_resistivity"}:
        return "layers"
    return None


def _with_brackets(heading: str) -> Column:
    whole = _with_unit(spelled(heading))
    if whole is not UNKNOWN or not (inside := _BRACKETS.findall(heading)):
        return whole
    # "Electrode position (AB/2) (m)" and "Geometric factor (K = 2πa)": a bracket explains the rest.
    unit = next(filter(None, map(unit_of, inside)), None)
    for part in inside:
        if (column := _with_unit(spelled(part))).role in ("ab2", "mn2"):
            return replace(column, unit=column.unit or unit or unit_of(heading.rpartition(")")[2]))
    rest = spelled(_BRACKETS.sub(" ", heading))
    if unit and rest and len({unit_of(part) for part in inside}) == 1:
        return _fitted(_bare(rest), rest, unit)
    outside = _with_unit(rest)
    if outside.role in ("k", "zone", "datum", "latitude", "longitude", "elevation", "rms", "curve"):
        return replace(outside, unit=unit)
    return UNKNOWN


def _with_unit(words: list[str]) -> Column:
    if words and words[0] in _UNIT_WORDS:
        return Column("unit", label=_bare(words[1:]).role)
    if (column := _bare(words)) is not UNKNOWN:
        return column
    for cut in range(max(1, len(words) - 3), len(words)):
        unit = unit_named("".join(words[cut:]))
        name = words[: cut - 1] if cut > 1 and words[cut - 1] in ("in", "en") else words[:cut]
        doubled = words[cut:] == ["m", "m"]  # A unit written twice is not millimetres.
        if unit and not doubled and (column := _fitted(_bare(name), name, unit)) is not UNKNOWN:
            return column
    unit = unit_named("".join(words))
    return Column("resistivity", unit) if unit and unit.quantity == "resistivity" else UNKNOWN


def _fitted(column: Column, name: list[str], unit: Unit) -> Column:
    """The column with its unit, which settles what a bare R, Res or p stands for."""
    if name[0] in ("r", "res", "resist", "reading", "p") and len(name) == 1:
        return Column(unit.quantity, unit) if unit.quantity in ("resistance", "resistivity") else UNKNOWN
    if column is UNKNOWN:
        return UNKNOWN
    if column.role in ("easting", "northing"):
        return column if unit.quantity == "angle" or (unit.quantity, unit.factor) == ("length", 1) else UNKNOWN
    if column.role not in QUANTITIES:
        return column if unit.quantity in ("percent", "angle") or column.role in _TAKE_ANY_UNIT else UNKNOWN
    if unit.quantity == QUANTITIES[column.role]:
        return replace(column, unit=unit)
    if {QUANTITIES[column.role], unit.quantity} == {"resistivity", "resistance"} and unit.factor == 1:
        return column  # "Resistivity (Ω)" is a common slip.
    return UNKNOWN


_TAKE_ANY_UNIT = ("skip", "self_potential")


def _of_the_aquifer(words: list[str]) -> Column:
    """The depth to a layer is the depth to its top."""
    rest = _bare([word for word in words if word not in _AQUIFER_WORDS | _LAYER_WORDS | {"unit", "zone", "s"}])
    role = "top" if rest.role == "z" and "to" in words else rest.role
    return Column(OF_THE_AQUIFER[role]) if role in OF_THE_AQUIFER and not rest.number else UNKNOWN


def _bare(words: list[str]) -> Column:
    kept = [_ORDINALS.get(word, word) for word in words if word not in _FILLERS] or words[-1:]
    if words == ["coordinate", "system"]:  # A bare "System" is the instrument.
        return Column("datum")
    if _SPACING_WORDS.intersection(words):
        if kept in (["current"], words[-1:]) and kept[0] in _FILLERS | {"current"}:
            return Column("spacing")
        if kept == ["potential"]:
            return UNKNOWN
    if match := _ROLE.fullmatch("".join(kept)):
        return Column(str(match.lastgroup))
    if sum(word in _AQUIFER_WORDS for word in words) == 1 and words[-1] not in _FILLERS:
        return _of_the_aquifer(words)
    # "Layer resistivity", "ρ2", "Layer 2 thickness" and "Thickness h2".
    numbered = _NUMBERED.fullmatch("".join(word for word in kept if word not in _LAYER_WORDS))
    if not numbered:
        return UNKNOWN
    number = numbered[1] or numbered[3]
    match = _ROLE.fullmatch("rho" if number and numbered[2] == "p" else numbered[2])
    if match and match.lastgroup in LAYER_LENGTHS | {"resistivity", "resistance", "lithology"}:
        return Column(str(match.lastgroup), number=int(number) if number else None)
    return UNKNOWN
