from dataclasses import replace

import pytest

from tests.support.generated import library_of
from tests.support.model_server import STALL
from vescheck.app.explain import explain_answer
from vescheck.app.explain_settings import Endpoint, endpoint, turn_off, turn_on
from vescheck.app.workspace import Workspace
from vescheck.errors import Cancelled, InputError
from vescheck.progress import Progress
from vescheck.reference.knowledge import KnowledgeBase
from vescheck.sync import chat
from vescheck.sync.errors import SyncError

KEY = "sk-a-key-for-tests"
HONEST = (
    "Your reading of 2,800 Ω·m is normal. It is within a factor of 1.5 of the published value at BMGS, 2950 Ω·m, and "
    "the 13 stations in Bori run from 149 to 3706 Ω·m. Table 1 wrongly gives 3706 Ω·m for BMGS. One test is needed."
)


@pytest.fixture
def workspace(model):
    workspace = Workspace()
    turn_on(workspace, Endpoint.typed(model.address, "small"), KEY)
    return workspace


@pytest.fixture
def explained(workspace, library, model):
    def run(*replies, value=2800, place="BMGS", library=library, progress=None):
        model.replies = list(replies)
        return explain_answer(workspace, library, library.answer(library.question(value, place)), progress)

    return run


def test_honest_prose_is_shown_as_written(explained, model):
    explanation = explained(HONEST)
    assert (explanation.paragraphs, explanation.replaced) == ((HONEST,), 0)
    (request,) = model.requests
    assert (request["path"], request["model"]) == ("/v1/chat/completions", "small")
    assert request["authorization"] == f"Bearer {KEY}"
    assert "The reading of 2800 Ω·m is normal at BMGS Bori Field" in request["messages"][-1]["content"]


@pytest.mark.parametrize(
    "lie",
    [
        "The aquifer at BMGS has a resistivity of «3,100 Ω·m».",
        "The aquifer at BMGS has a resistivity of «3706 Ω·m».",
        "The aquifer at BMGS has a resistivity of «149 Ω·m».",
        "The aquifer at BMGS has a resistivity of «2800 Ω·m».",
        "The published value is «2800 Ω·m».",
        "BMGS has «3706».",
        "BMGS has «-2950 Ω·m».",
        "Your reading of «2950 Ω·m» is fine.",
        "The aquifer at BMGS is «66.5 m» thick.",
        "It is «36.2 m» thick.",
        "Kor Road has «1658 Ω·m», which is true but not in this answer.",
        "The aquifer reads «four thousand one hundred ohm-metres».",
        "Drill to «eighty-five metres».",
        "The aquifer reads «**4,100** Ω·m».",
        "The aquifer reads «4.1 kΩm», or «4.1e3 ohm m», or «４１００ Ω·m».",
        "Expect «2» litres a second, with «80»% confidence, as in the survey of «2019».",
        "It is «three» times, or «twice», or «tenfold», or «½» of what «seven» stations gave.",
        "BMGS has a «QQ-type» curve.",
        "The water table is at «29.7 m».",
        "The water table at BMGS is «66.5 m» deep.",
        "The apparent resistivity at BMGS is «2950 Ω·m».",
        "The clay at BMGS has «2950 Ω·m».",
        "The topsoil reads «3706 Ω·m».",
        "It is «66.5 m» thick.",
        "The published value is «1967 Ω·m».",
    ],
)
def test_a_figure_that_the_answer_does_not_back_is_sent_back_once_and_then_replaced(explained, model, lie):
    explanation = explained(lie.replace("«", "").replace("»", ""))
    kept = [part.partition("»")[2] if index else part for index, part in enumerate(lie.split("«"))]
    assert explanation.paragraphs == ("[not verified]".join(kept),)
    assert (len(model.requests), explanation.replaced) == (2, lie.count("«"))


def test_true_figures_pass_in_words_or_rounded(explained):
    text = "The aquifer at BMGS reads two thousand nine hundred and fifty ohm-metres and is about 37 m thick."
    assert explained(text).paragraphs == (text,)


def test_a_corrected_text_takes_the_place_of_the_first(explained, model):
    assert explained("BMGS has 3,100 Ω·m.", HONEST).paragraphs == (HONEST,)
    assert "3,100 Ω·m" in model.requests[1]["messages"][-1]["content"]


def test_a_disputed_figure_needs_its_warning(explained):
    assert explained("The base is at 37.25 m.", value=5000, place="Egwi").replaced == 1
    assert explained("The base is at 37.25 m, which is disputed.", value=5000, place="Egwi").replaced == 0


def test_knowledge_base_prose_is_sent_but_backs_nothing(explained, library, model):
    entries = [
        {"path": "a", "title": "Egwi", "markdown": "Egwi is gravelly."},
        {"path": "b", "title": "BMGS Bori Field", "markdown": "Boreholes here reach 72 m, in sand of 1,234 Ω·m."},
    ]
    parts = library.reference.parts
    bases = {"kb": KnowledgeBase(origin="test/kb", entries=entries)}
    explanation = explained(
        "Boreholes reach 72 m, in sand of 1,234 Ω·m.", library=library_of(replace(parts, knowledge_bases=bases))
    )
    assert explanation.paragraphs == ("Boreholes reach [not verified], in sand of [not verified].",)
    sent = model.requests[0]["messages"][-1]["content"]
    assert "1,234 Ω·m" in sent
    assert "gravelly" not in sent


@pytest.mark.parametrize(
    "text", ["This is anomalous.", "It is **abnormal**.", "It is not normal.", "UNCERTAIN, I say."]
)
@pytest.mark.parametrize("first", [(), ("BMGS has 3,100 Ω·m.",)])
def test_prose_that_names_another_verdict_is_discarded(explained, first, text):
    explanation = explained(*first, text)
    assert explanation.paragraphs == ()
    assert "another verdict" in explanation.problem


def test_not_only_does_not_deny_the_verdict(explained):
    text = "The reading is not only normal but close to the published value."
    assert explained(text).paragraphs == (text,)


def test_a_comparison_is_never_sent(workspace, library, model):
    answer = replace(library.answer(library.question(2800, "BMGS")), intent="compare", verdict=None)
    with pytest.raises(InputError, match="never sent"):
        explain_answer(workspace, library, answer)
    assert model.requests == []


def test_thoughts_and_a_cut_off_ending_are_dropped(explained):
    choice = {"message": {"content": "<think>9999</think>It is normal. BMGS has 29"}, "finish_reason": "length"}
    assert explained((200, {"choices": [choice]})).paragraphs == ("It is normal.",)


def test_a_server_that_refuses_the_sampling_settings_is_asked_without_them(explained, model):
    assert explained((400, {"error": {"message": "Unsupported parameter: max_tokens"}}), HONEST).replaced == 0
    assert "max_tokens" not in model.requests[1]


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        ((401, {}), "refused the API key"),
        ((404, {"error": {"message": f"no model for {KEY}"}}), "no model for"),
        ((503, {}), "503"),
        ((200, b"<html>Sign in</html>"), "OpenAI-compatible"),
        ((200, {"choices": [{"message": {"content": 7}}]}), "OpenAI-compatible"),
        ("word " * 2000, "limit of 8000 characters"),
        (STALL, "127.0.0.1"),
    ],
    ids=["key", "model", "down", "web page", "shape", "endless", "slow"],
)
def test_a_failing_server_is_named_without_the_key(explained, monkeypatch, reply, cause):
    monkeypatch.setattr(chat, "LIMITS", replace(chat.LIMITS, silence_s=0.3 if reply is STALL else 30))
    with pytest.raises(SyncError, match=cause) as failure:
        explained(reply)
    assert KEY not in str(failure.value)


def test_cancel_stops_the_wait(explained):
    progress = Progress(lambda *_: progress.cancel())
    with pytest.raises(Cancelled):
        explained(STALL, progress=progress)


def test_the_key_is_not_stored_in_a_file_and_does_not_follow_the_address(workspace, explained, model, home):
    assert KEY not in (home / "settings.json").read_text(encoding="utf-8")
    turn_on(workspace, Endpoint.typed(model.address.replace("127.0.0.1", "localhost"), "small"))
    explained(HONEST)
    assert model.requests[0]["authorization"] is None


def test_it_can_be_turned_off(workspace, explained, model):
    turn_off(workspace)
    assert endpoint(workspace) is None
    with pytest.raises(InputError, match="Explain is off"):
        explained(HONEST)
    assert model.requests == []


def test_an_answer_never_crosses_the_network_unencrypted():
    with pytest.raises(InputError, match="https://"):
        Endpoint.typed("http://models.example/v1", "small")


@pytest.mark.parametrize("ending", ["", "/", "/v1", "/v1/", "/v1/chat/completions"])
def test_the_address_may_be_given_in_any_usual_form(ending):
    assert chat.completions_url(f"https://models.example{ending}") == "https://models.example/v1/chat/completions"


def test_the_command_adds_prose_and_leaves_the_answer_alone(cli, model, monkeypatch):
    question = "Is 2800 ohm-m normal at BMGS?"
    plain = cli("ask", question, "--json").json()
    off = cli("ask", question, "--explain", "--json").json()
    assert "Explain is off" in off.pop("explanation")["problem"]
    monkeypatch.setenv("VESCHECK_EXPLAIN_URL", model.address)
    monkeypatch.setenv("VESCHECK_EXPLAIN_MODEL", "small")
    model.replies = ["BMGS has 3,100 Ω·m."]
    assert (cli("ask", question).status, model.requests) == (0, [])
    on = cli("ask", question, "--explain", "--json").json()
    assert on.pop("explanation") == {"text": "BMGS has [not verified].", "replaced": 1, "problem": None}
    assert on == off == plain
    assert "written by a model\nBMGS has [not verified]." in cli("ask", question, "--explain").out
