"""Does a source hold? Its curve labels, its depths, or every audit at once. Other findings follow the answer."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from vescheck.reference.figures import Figure
from vescheck.reference.stations import Station
from vescheck.rules.answer import MOST_LISTED, Answer, Edition, Intent, Statement
from vescheck.rules.curves import check_label, label_letters, shape_in_words, station_curve_type
from vescheck.rules.evidence import Engine
from vescheck.rules.findings import Finding
from vescheck.rules.inquiries.inquiry import Inquiry, stations_of
from vescheck.rules.layer_audits import DepthSum, depth_sums
from vescheck.rules.verdict import Verdict
from vescheck.wording import count, day, listing

_LABEL_RULE = (
    "Each three consecutive layers give one letter: A rises twice, Q falls twice, H dips and K peaks. A label is "
    "wrong when its rises and falls differ from those of the layers."
)
_DEPTH_RULE = "Each printed depth must equal the printed depth above plus the printed thickness, within rounding."
_AUDIT_RULE = "A source holds when its depths add up, its labels fit its layers and its tables agree with each other."


class Outcome(NamedTuple):
    verdict: Verdict
    headline: str
    reasons: Sequence[Statement] = ()
    word: str | None = None


def answer_label(engine: Engine, inquiry: Inquiry, snapshot: Edition) -> Answer:
    def check(station: Station) -> Outcome:
        return _label(station, inquiry.label if len(inquiry.subjects) == len(inquiry.named) == 1 else None)

    words = ("The curve label is wrong", "The curve label fits the layers", "No curve label can be checked")
    return _answer(engine, inquiry, snapshot, "label", check, words, _LABEL_RULE)


def answer_depths(engine: Engine, inquiry: Inquiry, snapshot: Edition) -> Answer:
    words = ("The depths do not add up", "The depths add up", "No depths can be checked")
    return _answer(engine, inquiry, snapshot, "depths", _depths, words, _DEPTH_RULE)


def answer_audits(engine: Engine, inquiry: Inquiry, snapshot: Edition) -> Answer:
    def check(station: Station) -> Outcome:
        return _audits(station, engine.facts.findings(inquiry.as_of, [station]))

    words = ("The audits find errors", "The audits find no error", "Nothing can be audited")
    return _answer(engine, inquiry, snapshot, "source", check, words, _AUDIT_RULE)


def not_on_record(inquiry: Inquiry) -> Outcome:
    return Outcome("uncertain", f"No layer table {inquiry.where} is on record as of {day(inquiry.as_of)}.")


def _answer(
    engine: Engine,
    inquiry: Inquiry,
    snapshot: Edition,
    intent: Intent,
    check: Callable[[Station], Outcome],
    words: tuple[str, str, str],
    rule: str,
) -> Answer:
    stations = stations_of(engine, inquiry.subjects, inquiry.as_of)
    outcomes = {station: check(station) for station in stations}
    failed = [station for station in stations if outcomes[station].verdict == "anomalous"]
    kinds = {"label": "curve_label", "depths": "depth_arithmetic"}.get(intent, "")
    findings = engine.facts.findings(inquiry.as_of, [*inquiry.named, *failed[:MOST_LISTED]] if stations else ())
    asked = [finding for finding in findings if finding.kind.startswith(kinds)]
    if len(stations) > 1:
        outcome = _together(inquiry, outcomes, failed, words)
    else:
        outcome = outcomes[stations[0]] if stations else not_on_record(inquiry)
    others = [finding for finding in findings if finding not in asked] if inquiry.named else []
    amended = " An erratum or a decision on it is shown below." if any(found.amendments for found in asked) else ""
    return Answer(
        verdict=outcome.verdict,
        intent=intent,
        word=outcome.word,
        headline=outcome.headline + amended,
        snapshot=snapshot,
        as_of=inquiry.as_of,
        stations=inquiry.named,
        area=inquiry.area,
        reasons=tuple(outcome.reasons),
        findings=(*asked, *others),
        rules=(rule,),
    )


def _together(
    inquiry: Inquiry, outcomes: dict[Station, Outcome], failed: Sequence[Station], words: tuple[str, str, str]
) -> Outcome:
    passed = [station for station, outcome in outcomes.items() if outcome.verdict == "normal"]
    checked, unchecked = len(failed) + len(passed), len(outcomes) - len(failed) - len(passed)
    rest = f" {count(unchecked, 'other')} cannot be checked." if unchecked else ""
    shown = [*failed, *passed][:MOST_LISTED]
    reasons = [line for station in shown for line in (outcomes[station].reasons[:1])]
    inside = "" if inquiry.named else f" {inquiry.where}"
    if failed:
        titles = listing(station.title for station in failed)
        return Outcome(
            "anomalous",
            f"{words[0]} at {len(failed)} of the {count(checked, 'station')} checked{inside}: {titles}.{rest}",
            reasons,
        )
    if passed:
        where = (
            inquiry.where if inquiry.named and not unchecked else f"at the {count(checked, 'station')} checked{inside}"
        )
        return Outcome("normal", f"{words[1]} {where}.{rest}", reasons)
    return Outcome("uncertain", f"{words[2]} {inquiry.where}: the source prints too little to check.")


def _label(station: Station, claimed: str | None) -> Outcome:
    printed, derived, title = station.label, station_curve_type(station), station.title
    if derived is None:
        return Outcome("uncertain", f"{title} has under three distinct layers, so it has no curve type to check.")
    cells: list[str | Figure] = [part for layer in station.layers for part in ("; ", layer.resistivity)]
    shape = f"From the top the resistivity {shape_in_words(derived)}, which is {derived}: "
    reasons: list[Statement] = (
        [(f"{title} is labelled ", printed, f", and its layers give {derived}.")] if printed else []
    )
    reasons.append((shape, *cells[1:], "."))
    result = check_label(printed.text, derived) if printed else "cannot be checked"
    label = f"The label {printed.text} for {title}" if printed else ""
    verdict: Verdict = "anomalous" if result == "wrong" else "uncertain" if result == "cannot be checked" else "normal"
    opening = {
        "wrong": f"{label} is wrong",
        "right": f"{label} is right",
        "abbreviated": f"{label} holds, as a short form",
        "cannot be checked": f"{label} cannot be checked" if printed else f"No curve label is on record for {title}",
    }[result]
    headline = f"{opening}: its layers give {derived}."
    if claimed is None or (printed and label_letters(printed.text) == claimed):
        return Outcome(verdict, headline, reasons)
    if check_label(claimed, derived) == "wrong":
        return Outcome("anomalous", f"{title} is not type {claimed}. {headline}", reasons, "That type does not fit")
    fits = f"Type {claimed} fits {title}. {headline}"
    return Outcome(verdict, fits, reasons) if result == "wrong" else Outcome("normal", fits, reasons, "That type fits")


def _depths(station: Station) -> Outcome:
    sums, title = list(depth_sums(station)), station.title
    if not sums:
        return Outcome(
            "uncertain",
            f"The depths at {title} cannot be checked: its table does not print both depths and thicknesses.",
        )
    faults = [depth for depth in sums if not depth.holds]
    reasons = [_sum_in_words(station, depth) for depth in (*faults, *(depth for depth in sums if depth.holds))]
    if not faults:
        return Outcome("normal", f"The depths at {title} add up: each agrees with the thicknesses above it.", reasons)
    details = "; ".join(
        f"layer {fault.layer.number} is printed with a depth to base of {fault.base.shown}, where addition gives "
        f"{fault.total.value:f} m"
        for fault in faults
    )
    unknown = "The source does not tell whether the depth or the thickness is wrong."
    return Outcome("anomalous", f"The depths at {title} do not add up: {details}. {unknown}", reasons)


def _sum_in_words(station: Station, depth: DepthSum) -> Statement:
    added = " + ".join(term.text for term in depth.terms)
    working = f"{added} = {depth.total.value:f} m" if len(depth.terms) > 1 else f"a thickness of {added} m"
    outcome = "adds up" if depth.holds else "does not add up"
    return (f"{station.title}, layer {depth.layer.number}, {outcome}: {working}, against ", depth.base, ".")


def _audits(station: Station, findings: Sequence[Finding]) -> Outcome:
    errors = [finding for finding in findings if finding.severity == "error"]
    source: Statement = (f"The layers of {station.title} are in {station.table.locator()} ", station.source, ".")
    if errors:
        texts = " ".join(finding.text for finding in errors)
        return Outcome(
            "anomalous", f"The audits find {count(len(errors), 'error')} at {station.title}. {texts}", [source]
        )
    if not (any(depth_sums(station)) or station.label or station.rows):
        return Outcome(
            "uncertain", f"The source prints too little for {station.title} to be checked against itself.", [source]
        )
    lesser = f", only {listing(f'a {finding.severity}' for finding in findings)}" if findings else ""
    return Outcome("normal", f"The audits find no error at {station.title}{lesser}.", [source])
