"""Names that are known to be places, so that none is taken for a misspelt station or passed over.

They are the gazetteer's states, LGAs and towns of known size, and a few everyday names that it lacks. No answer is
ever drawn from this list, and it need not be complete: a word that no dictionary holds is treated as a name too.
"""

from collections.abc import Mapping
from functools import cache

from vescheck.language.vocabulary import is_ordinary
from vescheck.places.nigeria import GAZETTEER
from vescheck.wording import folded

_PORT_HARCOURT = ("ph", "phc", "pitakwa", "uniport")
_OF_UNKNOWN_SIZE = {"Lagos": "Victoria Island", "Rivers": "Bodo, Bori Camp, GRA, Trans Amadi"}
"""Those that would otherwise pass for ordinary words, or for a place in the snapshot."""
_ABROAD = (
    "Ghana, Accra, Togo, Cameroon, Chad, Mali, Guinea, Kenya, Nairobi, Uganda, Egypt, Jeddah, South Africa, India, "
    "China, Japan, Turkey, London, England, UK, USA, America, Canada, Texas, New York, Paris, Sahara"
)
REGIONS = frozenset({"nigeria", "nigerian", "naija", "africa", "ogoni", "ogoniland"})
"""Too wide to contradict a place that is named beside them."""


@cache
def known_places() -> Mapping[str, str | None]:
    """Each one's state, by its folded name. A state is in itself, and a place abroad is in none."""
    # An LGA such as Abi or Isa is more often a word or a person.
    lgas = (lga for lga in GAZETTEER.lgas.values() if len(lga.name) > 3 and not is_ordinary(folded(lga.name)))
    return {
        **dict.fromkeys(map(folded, _ABROAD.split(","))),
        **{folded(lga.name): lga.state for lga in lgas},
        **{folded(town.name): town.state for town in reversed(GAZETTEER.sized_towns)},
        **{folded(name): state for state, names in _OF_UNKNOWN_SIZE.items() for name in names.split(",")},
        **dict.fromkeys(_PORT_HARCOURT, "Rivers"),
        **{folded(state): state for state in GAZETTEER.states},
    }


@cache
def chief_cities() -> frozenset[str]:
    """Each state's largest town, folded, whose name is also used for the country around it."""
    largest = {town.state: folded(town.name) for town in reversed(GAZETTEER.sized_towns)}
    return frozenset({*largest.values(), *_PORT_HARCOURT})
