import json
import logging
import pickle
import traceback
from urllib.parse import quote

import pytest
from hypothesis import given
from hypothesis import strategies as st
from keyring.backends import null
from starlette.responses import JSONResponse

from tests.standin.faults import QUICK
from vescheck.errors import InputError, StorageError
from vescheck.sync.dataset import fetch_dataset
from vescheck.sync.doctor import examine
from vescheck.sync.errors import SyncError
from vescheck.sync.knowledge import fetch_knowledge
from vescheck.sync.secrets import REMOVED, SANITY_TOKEN, Secret, SecretName, SecretStore


class Keyring(dict):
    def get_password(self, service, account):
        return self.get((service, account))

    def set_password(self, service, account, text):
        self[service, account] = text

    def delete_password(self, service, account):
        del self[service, account]


def test_a_keyring_keeps_named_secrets_between_runs():
    keyring, other = Keyring(), SecretName("other", "VESCHECK_OTHER")
    assert SecretStore(keyring).set(SANITY_TOKEN, "first") == "keyring"
    SecretStore(keyring).set(other, "second")
    later = SecretStore(keyring)
    assert (later.get(SANITY_TOKEN).reveal(), later.place(SANITY_TOKEN)) == ("first", "keyring")
    later.forget(SANITY_TOKEN)
    assert later.get(SANITY_TOKEN) is None
    assert list(keyring.values()) == ["second"]


@pytest.mark.parametrize("backend", [None, null.Keyring()], ids=["no keyring", "one that keeps nothing"])
def test_without_a_keyring_a_secret_lives_in_memory_only(backend, home):
    store = SecretStore(backend)
    assert store.set(SANITY_TOKEN, "token") == "memory"
    assert store.get(SANITY_TOKEN).reveal() == "token"
    assert SecretStore(backend).get(SANITY_TOKEN) is None
    assert not home.exists()
    store.forget(SANITY_TOKEN)
    assert store.place(SANITY_TOKEN) is None


def test_a_keyring_that_will_not_forget_is_reported():
    keyring = Keyring()
    keyring.delete_password = lambda service, account: None
    SecretStore(keyring).set(SANITY_TOKEN, "token")
    with pytest.raises(StorageError, match="would not remove"):
        SecretStore(keyring).forget(SANITY_TOKEN)


def test_the_environment_comes_first(monkeypatch):
    store = SecretStore(Keyring())
    store.set(SANITY_TOKEN, "stored")
    monkeypatch.setenv("VESCHECK_SANITY_TOKEN", "given")
    assert (store.get(SANITY_TOKEN).reveal(), store.place(SANITY_TOKEN)) == ("given", "environment")
    monkeypatch.setenv("VESCHECK_SANITY_TOKEN", "two words")
    with pytest.raises(InputError, match="VESCHECK_SANITY_TOKEN cannot be used"):
        store.get(SANITY_TOKEN)


@pytest.mark.parametrize("pasted", [" skABC\r\n", '"skABC"', "Bearer skABC"])
def test_a_token_is_taken_as_people_paste_it(pasted):
    assert Secret(pasted).reveal() == "skABC"


@pytest.mark.parametrize("pasted", [" ", "skABC\r\nX-Other: 1", "skABC…", "skABC" * 1000])
def test_what_cannot_be_a_token_is_refused_without_being_repeated(pasted):
    with pytest.raises(InputError) as caught:
        Secret(pasted)
    assert "skABC" not in str(caught.value)


def test_a_secret_cannot_be_printed_or_pickled():
    secret = Secret("skABCDEFGH")
    assert "skABC" not in f"{secret} {secret!r} {[secret]}"
    with pytest.raises(TypeError):
        pickle.dumps(secret)


@given(st.text(st.characters(min_codepoint=33, max_codepoint=126), min_size=6, max_size=20))
def test_an_echo_is_removed_however_it_is_escaped(middle):
    text = f"s{middle}k"
    once = json.dumps(text)[1:-1]
    for echo in (text, once, json.dumps(once)[1:-1], once.replace("/", "\\/"), quote(text, safe="")):
        assert Secret(text).scrub_text(f"< {echo} >") == f"< {REMOVED} >"


def test_a_server_that_echoes_the_token_cannot_get_it_into_messages_reports_or_logs(standin, caplog):
    caplog.set_level(logging.DEBUG)
    token, connection = standin.token_text, standin.connection("mcp", knowledge_base=standin.knowledge_base)
    body = {"error": {"code": -32001, "message": f"{'x' * 130} Bearer {token}"}}
    standin.intercept("any", JSONResponse(body, 401, {"Location": f"/{token}", "X-Echo": token}))
    with pytest.raises(SyncError) as caught:
        fetch_dataset(connection, standin.token, limits=QUICK)
    report = examine(connection, standin.token)
    seen = [*traceback.format_exception(caught.value), report, report.text(), caplog.text]
    seen.append(fetch_knowledge(connection, standin.token))
    assert REMOVED in str(caught.value)
    assert token[:12] not in repr(seen)


def test_a_token_inside_the_content_does_not_reach_what_is_stored(standin):
    standin.edit("site-etche", sourceNotes=standin.token_text)
    standin.entries["source_errors"] += standin.token_text
    standin.records[0]["content"]["issue"] = standin.token_text
    connection = standin.connection("mcp")
    fetched = repr([fetch_dataset(connection, standin.token), fetch_knowledge(connection, standin.token)])
    assert REMOVED in fetched
    assert standin.token_text not in fetched
