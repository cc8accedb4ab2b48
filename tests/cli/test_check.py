import os
import subprocess
import sys

import pytest

import vescheck

KEYS = {"verdict", "intent", "headline", "value", "stations", "area", "candidates", "findings", "citations", "snapshot"}


def test_an_answer_as_json(cli, home):
    answer = cli("check", "2,950", "--station", "BMGS Bori Field", "--json").json()
    assert answer.keys() >= KEYS
    assert [answer[key] for key in ("verdict", "intent", "value", "stations", "area")] == [
        *("normal", "reading", 2950, ["BMGS-bori-field"], "Bori")
    ]
    assert ("3706", 7) in {(citation["text"], citation["page"]) for citation in answer["citations"]}
    assert answer["findings"][0].keys() >= {"kind", "severity", "stations", "layers", "text"}
    assert not home.exists()


@pytest.mark.parametrize(
    ("arguments", "word"),
    [
        (["5", "--station", "Court Road"], "ANOMALOUS"),
        (["130", "--area", "bori"], "UNCERTAIN"),
        (["3000", "--at", "4.67592,7.37508"], "NORMAL"),
        (["3000", "--at", "-4.6,-7.3"], "WHICH GROUND?"),
        (["2950", "--area", "Bori", "--as-of", "2020-01-01"], "UNCERTAIN"),
        (["2950", "--area", "Bori", "--evidence", "in-house"], "UNCERTAIN"),
    ],
)
def test_any_answer_exits_with_zero(cli, arguments, word):
    result = cli("check", *arguments)
    assert (result.status, result.out.splitlines()[0]) == (0, word)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["-5", "--area", "Bori"], "negative"),
        (["-1e3", "--area", "Bori"], "negative"),
        (["-5 ohm-m", "--area", "Bori"], "negative"),
        (["nan", "--area", "Bori"], "finite"),
        (["5", "--station", "Kenpoly"], "Kenpoly Convocation Arena"),
        (["5", "--area", "Egwi"], "name of a station"),
        (["5", "--area", "Atl\nantis"], "No area, town or LGA is called"),
        (["5", "--area", "Bori", "--as-of", "soon"], "not a date"),
    ],
)
def test_a_refusal_is_one_line_and_exits_with_one(cli, arguments, cause):
    result = cli("check", *arguments, "--json")
    assert (result.status, result.out, result.err.count("\n")) == (1, "", 1) and cause in result.err


@pytest.mark.parametrize(
    "arguments",
    [["5"], ["5", "--area", "Bori", "--at", "1,2"], ["--nope", "--area", "Bori"], ["5", "--area", "Bori", "--nope"]],
)
def test_wrong_usage_exits_with_two(cli, arguments):
    assert cli("check", *arguments).status == 2


def test_audit_and_history(cli):
    audit = cli("audit", "--json").json()
    assert (len(audit["stations"]), len(audit["findings"])) == (22, 22)
    assert {station["name"]: station["curve_type"] for station in audit["stations"]}["Akpoku"] == "AKHA"
    assert "11 errors, 8 cautions and 3 notes" in cli("audit").out
    assert len(cli("history", "--json").json()["issues"]) == 14
    assert "Issue 13" in cli("history", "--station", "Odufor").out


def test_a_verdict_loads_nothing_heavy_and_survives_a_windows_code_page():
    heavy = {"PySide6", "numpy", "pypdfium2", "docx", "httpx", "sqlite3"}
    program = (
        "import sys; from vescheck_desktop.cli.main import main\n"
        "try: main(['check', '2950', '--station', 'BMGS'])\n"
        f"finally: print(sorted({heavy} & set(sys.modules)))"
    )
    printed = subprocess.check_output([sys.executable, "-c", program], env={**os.environ, "PYTHONIOENCODING": "cp1252"})
    assert "2950 Ω·m" in printed.decode() and printed.rstrip().endswith(b"[]")


def test_the_public_api_gives_what_the_commands_print(cli):
    assert sorted(vescheck.__all__) == [
        "InputError",
        "SnapshotError",
        "VesCheckError",
        "ask",
        "audit",
        "check",
        "history",
    ]
    assert vescheck.check("2.95 kΩm", station="BMGS") == cli("check", "2950", "--station", "BMGS", "--json").json()
    assert vescheck.check(12, at=(4.67, 7.37))["verdict"] == "anomalous"
    assert vescheck.audit() == cli("audit", "--json").json()
    assert vescheck.history() == cli("history", "--json").json()
    assert vescheck.ask("701 ohm m, court rd")["verdict"] == "normal"
    with pytest.raises(vescheck.InputError):
        vescheck.check(100)
