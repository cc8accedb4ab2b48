"""Made-up surveys, for property tests and benchmarks. None of this is real data."""

import random
from datetime import UTC, date, datetime

from vescheck.app.library import Library
from vescheck.reference.parts import Parts, StoredParts
from vescheck.snapshot.archive import Snapshot, Stamp, pack
from vescheck.snapshot.signing import SecretKey

ORIGIN = "test/generated"
TODAY = date(2026, 12, 1)
NOW = datetime(2026, 12, 1, 9, tzinfo=UTC)
DELTA = "Niger Delta sediments"
_SYLLABLES = ["ba", "ko", "ri", "mu", "de", "lo", "fa", "ne", "gi", "zu"]


def made_up_name(number):
    return "".join(_SYLLABLES[int(digit)] for digit in f"{number:05}").capitalize()


def paper(key="p", year=2020):
    return {"_id": key, "_type": "surveyPaper", "title": f"Survey {key}", "authors": ["Test, A."], "year": year}


def site(key="s", name="Testville"):
    return {"_id": key, "_type": "surveySite", "name": name}


def reading(name, layers, aquifer=None, site="s", paper="p", **fields):
    """`layers` are (resistivity, thickness, depth to base); `aquifer` is a layer's number."""
    names = ("resistivityOhmM", "thicknessM", "cumulativeDepthM")
    reported = ("reportedAquiferResistivityOhmM", "reportedAquiferThicknessM", "reportedAquiferDepthM")
    return {
        "_id": f"reading-{site}-{name}".replace(" ", "-"),
        "_type": "vesReading",
        "station": name,
        "site": {"_type": "reference", "_ref": site},
        "paper": {"_type": "reference", "_ref": paper},
        "sourceLocation": "Table 1",
        "layers": [
            {"_key": f"l{number}", "_type": "layer", "layerIndex": number, **dict(zip(names, layer, strict=True))}
            for number, layer in enumerate(layers, 1)
        ],
        **(dict(zip(reported, layers[aquifer - 1], strict=True)) if aquifer else {}),
        **fields,
    }


def random_layers(rng, count=5, decimals=2):
    """An exact model, rounded as an honest paper would print it."""
    layers, depth = [], 0.0
    for _ in range(count - 1):
        thickness = rng.uniform(1, 40)
        depth += thickness
        layers.append((round(rng.lognormvariate(6.8, 0.8), 1), round(thickness, decimals), round(depth, decimals)))
    return [*layers, (round(rng.lognormvariate(6.8, 0.8), 1), None, None)]


def area(key, name, setting=DELTA, state="Rivers", lga=None):
    """A curated area that holds the site `key`."""
    fields = {"id": key, "name": name, "setting": setting, "state": state, "lga": lga, "sites": [f"{ORIGIN}/{key}"]}
    return {field: value for field, value in fields.items() if value is not None}


def parts_of(documents, areas=(), office=()):
    upstream = {"datasets": {ORIGIN: {"documents": list(documents)}}, "knowledge_bases": {}}
    return Parts.from_json(StoredParts(upstream, {"revision": 1, "areas": list(areas)}, list(office)))


def generated_parts(stations, per_area=100, seed=1):
    """Areas are `Area <made_up_name(n)>`, and stations `made_up_name(n)`."""
    rng, documents, areas = random.Random(seed), [], []
    for number in range(stations):
        group = number // per_area
        if number % per_area == 0:
            name = f"Area {made_up_name(group)}"
            documents += [paper(f"p{group}"), site(f"s{group}", name)]
            areas.append(area(f"s{group}", name, state=f"State {group % 5}", lga=f"Local {group % 25}"))
        documents.append(reading(made_up_name(number), random_layers(rng), 4, f"s{group}", f"p{group}"))
    return parts_of(documents, areas)


def typed(parts):
    """Parts that a test has edited as JSON, or that are typed already."""
    return Parts.from_json(parts) if isinstance(parts, StoredParts) else parts


def library_of(parts, today=TODAY, local=()):
    """A library over parts, without the file."""
    stamp = Stamp("0" * 64, 1, NOW, "Test", SecretKey.generate().public)
    return Library(Snapshot(stamp, typed(parts)), lambda: today, local)


def packed(parts):
    return pack(typed(parts), SecretKey.generate(), signer="Test", sequence=1, created_at=NOW)
