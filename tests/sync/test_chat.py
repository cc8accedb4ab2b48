"""Servers of thinking models, as their documents describe them."""

import pytest

from tests.support.model_server import model  # noqa: F401
from vescheck.sync.chat import MAX_TOKENS, complete
from vescheck.sync.errors import SyncError

ONLY_THOUGHTS = 200, {"choices": [{"message": {"content": "", "reasoning": "Hmm"}, "finish_reason": "length"}]}


def ask(server, *replies):
    server.replies = replies
    return complete(server.address, "a-model", None, [{"role": "user", "content": "Why?"}], None)


def test_a_model_that_spends_every_token_thinking_is_asked_again_with_room(model):  # noqa: F811
    assert ask(model, ONLY_THOUGHTS, "Because.") == "Because."
    assert model.requests[1]["max_tokens"] > MAX_TOKENS and model.requests[1]["reasoning_effort"] == "none"


def test_a_model_that_never_stops_thinking_is_said_to(model):  # noqa: F811
    with pytest.raises(SyncError, match="spent all its words on thinking"):
        ask(model, ONLY_THOUGHTS)


def test_thinking_is_turned_off_where_the_server_demands_it(model):  # noqa: F811
    refusal = 400, {"error": {"message": "parameter.enable_thinking must be set to false for non-streaming calls"}}
    assert ask(model, refusal, "Because.") == "Because."
    assert model.requests[1]["enable_thinking"] is False


@pytest.mark.parametrize(
    ("status", "body"),
    [(429, {"error": {"message": "You exceeded your quota"}}), (500, {"error": "model requires more system memory"})],
)
def test_the_servers_own_reason_is_shown(model, status, body):  # noqa: F811
    with pytest.raises(SyncError, match=r"your quota|more system memory") as refusal:
        ask(model, (status, body))
    assert "try again" not in str(refusal.value)
