import re
from pathlib import Path

from hypothesis import HealthCheck, given, settings

from tests.support.unclear_workbooks import MOST_QUESTIONS, assert_read_rightly, save, true_answer, unclear_sheets

REJECTED = Path(__file__).parents[1] / "fixtures" / "sheets" / "kinds" / "03_rejected_row.csv"


@settings(max_examples=20, suppress_health_check=list(HealthCheck))
@given(sheets=unclear_sheets)
def test_every_refusal_names_a_flag_that_answers_it(cli, tmp_path, sheets):
    path, flags = save(sheets, tmp_path / "book.xlsx"), []
    for _ in range(MOST_QUESTIONS):
        if (result := cli("read", path, "--json", *flags)).status == 0:
            break
        flag = re.search(r"Answer with --([\w-]+)", result.err)[1]
        part = (re.findall(r'"(.+)=…"', result.err) or [None])[0]
        answer = true_answer(sheets, part, flag.replace("-", "_"))
        flags += [f"--{flag}", f"{part}={answer}" if part else answer]
    read = result.json()
    curves = [[(x["ab2_m"], x["apparent_resistivity_ohm_m"]) for x in each["readings"]] for each in read["soundings"]]
    assert_read_rightly(sheets, curves, read["warnings"])


def test_a_wrong_choice_is_a_mistake_of_usage(cli):
    refused = cli("read", REJECTED, "--ab", "East=third")
    assert refused.status == 2 and "half or full" in refused.err


def test_a_rejected_row_is_shown_and_not_fitted(cli, home, tmp_path):
    [sounding] = cli("read", REJECTED, "--json").json()["soundings"]
    assert [reading["left_out"] for reading in sounding["readings"]] == [False] * 11 + [True]
    assert "Left out of the fit: row 13" in cli("read", REJECTED).out
    (without := tmp_path / "without.csv").write_text(REJECTED.read_text("utf-8").partition("14,2,194.3")[0], "utf-8")
    fits = cli("invert", REJECTED, without, "--json").json()["soundings"]
    assert fits[0]["rms_percent"] == fits[1]["rms_percent"]
