"""The words of a text, and which of them are ordinary. A word that is not ordinary may be a name."""

import re
from functools import cache
from typing import NamedTuple

from vescheck.paths import shipped
from vescheck.wording import ABBREVIATIONS, folded

_TOKEN = re.compile(
    r"\d+(?:st|nd|rd|th)\b|\d+(?:[.,]\d+)*|(?:[^\W\d_]|[\u0300-\u036f])+(?:['’](?:t|s|d|m|ll|ve|re)\b)?"
)
_SHORT_FORMS = ABBREVIATIONS | {"sec": "secondary", "pry": "primary", "govt": "government", "fld": "field"}


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


PIDGIN = word_set("""
    abeg abi abii na naa dey de dem dat dis don wey wetin watin weytin wahala oga madam sef shey shebi sha oo ooo una
    sabi comot commot im dia deir pesin pikin wan waka am e o ehn eh nko biko haba chai kai oya sey tok tink tin wen
    weda koret korrect fit gree howfar bros naim nawa jare abegi shuo kuku sotey yarn dere dose mek wia nor gimme
""")
SHORTHAND = word_set("""
    ok okay pls plz thx tnx u ur r n d wat wht wats whats hows wheres thats btw btwn vs abt approx avg max min info
    im ive dont doesnt didnt isnt arent wasnt cant wont shouldnt couldnt hasnt havent aint lets hw nd frm wit bcos cos
    pg pp fig figs tbl tab no nr ref refs etc eg ie et al asap hi hmm lol gonna wanna ft km cm mm gps utm wgs lat lon
    long lng deg pdf doi lga thru tho gud msg mr mrs dr engr prof val calc est yr nos ca bgl id diff coords ans qn
    january february march april may june july august september october november december jan feb mar apr jun jul aug
    sep sept oct nov dec monday tuesday wednesday thursday friday saturday sunday english pidgin
    whatsapp iphone android
""")
TRADE = word_set("""
    ves ohm ohms ohmm kohm kohms kohmm kiloohm ω ωm kω kωm ρ ρa rho rhoa res resistivity resistivities resistive
    resistant aquifer aquifers aquiferous aquitard aquiclude borehole boreholes bh groundwater geoelectric geoelectrical
    geophysics geophysical geophysicist hydrogeology hydrogeological hydrogeologist lithology lithologies lithologic
    schlumberger wenner dipole electrode electrodes terrameter abem ohmega winresist ipi resix interpex rms misfit
    inversion inverted anomalous anomaly outlier outliers topsoil subsoil subsurface overburden laterite lateritic
    clayey silty gravelly sandstone shale saline salinity brackish freshwater saltwater potable conductivity conductive
    conductance transmissivity permeability porosity dataset halfspace swl tds ec ab mn mislabelled mislabeled mislabel
    misclassified mistyped typo typos erratum errata citable quotable checkable unconfined thicknesses soundings
    traverse datum easting northing metropolis stratum strata sedimentary coarser waterbearing cumulative
""")


class Token(NamedTuple):
    word: str
    """Without case, accents or a possessive, and with a short form such as `rd` spelled out."""
    start: int
    end: int


def tokens(text: str) -> list[Token]:
    return [Token(word, *match.span()) for match in _TOKEN.finditer(text) if (word := _word(match[0]))]


def is_ordinary(word: str) -> bool:
    """Whether it is English, Pidgin, shorthand or a word of the trade."""
    return word in _ordinary() or repeated(word) in _ordinary()


def repeated(word: str) -> str:
    """The verb in `resurveyed` or `rechecking`; any other word as it is."""
    return word[2:] if word.startswith("re") and len(word) > 7 and word.endswith(("ed", "ing")) else word


def _word(typed: str) -> str:
    if typed[0].isdigit():
        return typed.lower().lstrip("0") or "0"
    word = typed.lower() if typed.isascii() and typed.isalpha() else folded(re.sub(r"(?i)['’]s$", "", typed))
    return _SHORT_FORMS.get(word, word)


@cache
def _ordinary() -> frozenset[str]:
    english = shipped("resources", "words", "english.txt").read_text(encoding="ascii")
    return word_set(english) | PIDGIN | SHORTHAND | TRADE
