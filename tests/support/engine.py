"""Interprets soundings from standard input, as JSON, with whichever version of the engine is first on the path."""

import json
import sys

from vescheck.soundings.interpretation import interpret
from vescheck.soundings.sounding import Reading, Sounding


def outline(sounding):
    result = interpret(sounding)
    return {
        "rms_percent": result.fit.rms_percent,
        "bases": [layer.depth_to_base_m for layer in result.layers[:-1]],
        "base_ranges": [ends(layer.depth_to_base_range_m) for layer in result.layers[:-1]],
        "resistivity_ranges": [ends(layer.resistivity_range_ohm_m) for layer in result.layers],
        "spikes": [flag.reading for flag in result.check.flags if flag.kind == "spike"],
    }


def ends(span):
    return span.low, span.high


def sounding_from(fields):
    return Sounding(fields["name"], fields["array"], tuple(Reading(**reading) for reading in fields["readings"]))


if __name__ == "__main__":
    json.dump([outline(sounding_from(fields)) for fields in json.load(sys.stdin)], sys.stdout)
