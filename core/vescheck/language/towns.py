"""Names that are known to be places, so that none is taken for a misspelt station or passed over.

No answer is ever drawn from this list, and it need not be complete: a word that no dictionary holds is treated as a
name too. It matters most for names that are also ordinary words, or that resemble a place in the snapshot.
"""

from vescheck.wording import folded

_STATES = {
    "Abia": "Umuahia, Aba, Ohafia, Arochukwu",
    "Adamawa": "Yola, Mubi",
    "Akwa Ibom": "Uyo, Eket, Ikot Ekpene, Oron, Ikot Abasi, Abak, Ibeno, Itu",
    "Anambra": "Awka, Onitsha, Nnewi",
    "Bauchi": "Bauchi, Azare",
    "Bayelsa": "Yenagoa, Brass, Nembe, Ogbia, Sagbama, Amassoma, Oloibiri, Kaiama, Otuoke",
    "Benue": "Makurdi, Gboko, Otukpo",
    "Borno": "Maiduguri, Biu",
    "Cross River": "Calabar, Ikom, Ogoja, Obudu",
    "Delta": "Asaba, Warri, Sapele, Ughelli, Agbor, Effurun, Abraka, Oleh, Ozoro, Burutu, Okpe, Kwale",
    "Ebonyi": "Abakaliki, Afikpo",
    "Edo": "Benin, Benin City, Auchi, Ekpoma",
    "Ekiti": "Ado Ekiti",
    "Enugu": "Enugu, Nsukka",
    "FCT": "Abuja, Gwagwalada, Kubwa, Bwari",
    "Gombe": "Gombe",
    "Imo": "Owerri, Orlu, Okigwe, Oguta",
    "Jigawa": "Dutse",
    "Kaduna": "Kaduna, Zaria, Kafanchan",
    "Kano": "Kano",
    "Katsina": "Katsina, Daura",
    "Kebbi": "Birnin Kebbi",
    "Kogi": "Lokoja, Okene, Idah",
    "Kwara": "Ilorin, Offa",
    "Lagos": "Ikeja, Lekki, Ikorodu, Badagry, Epe, Ikoyi, Yaba, Apapa, Surulere, Ajah, Victoria Island",
    "Nasarawa": "Lafia, Keffi",
    "Niger": "Minna, Bida, Suleja",
    "Ogun": "Abeokuta, Ota, Sagamu, Ijebu Ode",
    "Ondo": "Akure, Owo, Okitipupa",
    "Osun": "Osogbo, Ife, Ilesa, Ede",
    "Oyo": "Ibadan, Ogbomoso",
    "Plateau": "Jos",
    "Rivers": (
        "Port Harcourt, PH, PHC, Portharcourt, Pitakwa, Bonny, Eleme, Okrika, Ahoada, Omoku, Degema, Opobo, Onne, "
        "Bodo, Gokana, Khana, Tai, Andoni, Oyigbo, Obigbo, Ikwerre, Emohua, Elele, Buguma, Abonnema, Omuma, Igwuruta, "
        "Obio Akpor, Obio, Akpor, Uniport, Bori Camp, Borokiri, Diobu, Trans Amadi, GRA, Ogale, Aluu"
    ),
    "Sokoto": "Sokoto",
    "Taraba": "Jalingo",
    "Yobe": "Damaturu",
    "Zamfara": "Gusau",
}
_ABROAD = (
    "Ghana, Accra, Togo, Cameroon, Chad, Mali, Guinea, Kenya, Nairobi, Uganda, Egypt, Jeddah, South Africa, India, "
    "China, Japan, Turkey, London, England, UK, USA, America, Canada, Texas, New York, Paris, Sahara"
)

STATE_OF: dict[str, str | None] = {
    **dict.fromkeys(map(folded, _ABROAD.split(","))),
    **{folded(name): state for state, towns in _STATES.items() for name in (state, *towns.split(","))},
}
"""By folded name. A state is in itself, and a place abroad is in none."""
CAPITALS = frozenset({"ph", "phc", "pitakwa", "uniport", *(folded(towns.split(",")[0]) for towns in _STATES.values())})
"""Each state's first town above, whose name is also used for the country around it."""
REGIONS = frozenset({"nigeria", "nigerian", "naija", "africa", "ogoni", "ogoniland"})
"""Too wide to contradict a place that is named beside them."""
