"""`snapshot`, `sync`, `doctor` and `keys`, as a script or a person uses them."""

import io
import json
import shutil
import socket

import pytest

from tests.support.handover import (
    OFFICE,
    PASSWORD,
    add_survey,
    choba,
    in_use,
    members,
    resigned,
    signed,
    take,
    with_aquifer,
    zipped,
)
from vescheck.app.snapshots import bundled
from vescheck.snapshot.archive import MAX_FILE_BYTES
from vescheck.snapshot.signing import SecretKey

KEY = SecretKey.generate()


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "new.vessnap"
    path.write_bytes(signed(KEY, 5))
    return path


def refused(result, words):
    return result.status == 1 and words in result.err and result.err.count("\n") == 1


@pytest.mark.usefixtures("cheap_passwords")
def test_the_office_syncs_a_changed_reading_and_the_laptop_verdict_changes_offline(cli, standin, tmp_path, monkeypatch):
    question, stick = ("check", 2000, "--area", "Choba", "--json"), tmp_path / "stick"
    reading = choba(standin.documents)
    standin.edit(reading["_id"], **with_aquifer(reading, 2000))
    with monkeypatch.context() as at_the_office:
        at_the_office.setenv("VESCHECK_HOME", str(tmp_path / "office"))
        at_the_office.setenv("VESCHECK_KEY_PASSWORD", PASSWORD)
        at_the_office.setenv("VESCHECK_SANITY_TOKEN", standin.token_text)
        fingerprint = cli("keys", "create", OFFICE, "--json").json()["fingerprint"]
        review = cli("sync", "--data-url", standin.mcp_url())
        assert "474.3 → 2000" in " ".join(review.out.split())
        assert refused(review, "--yes")
        synced = cli("sync", "--data-url", standin.mcp_url(), "--yes", "--json").json()["snapshot"]
        assert cli("snapshot", "export", stick, "--json").json()["id"] == synced["id"]

    monkeypatch.setattr(socket.socket, "connect", lambda *_: pytest.fail("the laptop used the network"))
    assert cli(*question).json()["verdict"] == "uncertain"
    assert refused(cli("snapshot", "import", stick, "--yes"), "unknown signer")
    assert cli("snapshot", "import", stick, "--key", fingerprint, "--yes").status == 0
    answer = cli(*question).json()
    assert (answer["verdict"], answer["snapshot"]["id"], answer["snapshot"]["signer"]) == (
        "normal",
        synced["id"],
        OFFICE,
    )
    assert len(cli("history", "--json").json()["issues"]) == 14 + 4

    assert cli("keys", "remove", OFFICE).status == 0
    assert cli(*question).json()["verdict"] == "uncertain"


def test_verify_passes_the_bundled_file_a_trusted_signer_and_a_given_key(cli, laptop, file, tmp_path):
    copy = shutil.copy(bundled.SNAPSHOT, tmp_path / "copy.bin")
    assert cli("snapshot", "verify", copy, "--json").json()["id"] == in_use(laptop)
    (tmp_path / "office.pub").write_bytes(KEY.public.to_file())
    assert cli("snapshot", "verify", file, "--key", tmp_path / "office.pub").status == 0
    assert cli("snapshot", "verify", file, "--key", KEY.public.fingerprint).status == 0
    assert refused(cli("snapshot", "verify", file), "unknown signer")
    assert refused(cli("snapshot", "verify", file, "--key", bundled.PUBLIC_KEY), "wrong key")
    assert refused(cli("snapshot", "verify", file, "--key", "1234"), "neither a fingerprint nor a key file")
    take(laptop, signed(KEY), KEY)
    assert cli("snapshot", "verify", file).status == 0


BAD_FILES = {
    "does not match its hash": lambda data: zipped(members(data) | {"office.json": b"[ ]"}),
    "changed or damaged": lambda data: data[:10] + b"\x01" + data[11:],
    "cut short": lambda data: data[:3000],
    "not signed": lambda data: zipped(members(data) | {"manifest.json.minisig": None}),
    "larger than the limit": lambda data: data.ljust(MAX_FILE_BYTES + 1),
    "needs a newer": lambda data: resigned(data, KEY, format=3),
    "an entry that no snapshot has": lambda data: resigned(data, KEY, {"../escape.json": b"{}"}),
    "different key": lambda _: signed(SecretKey.generate(), 5),
}


@pytest.mark.parametrize("words", BAD_FILES)
def test_a_bad_file_is_refused_by_verify_and_import_and_the_earlier_snapshot_stays(cli, laptop, file, words):
    earlier = take(laptop, signed(KEY), KEY)
    file.write_bytes(BAD_FILES[words](file.read_bytes()))
    assert refused(cli("snapshot", "verify", file), words)
    assert refused(cli("snapshot", "import", file, "--yes"), words)
    assert in_use(laptop) == earlier.id


def test_going_back_listing_and_switching(cli, laptop, file):
    newest = take(laptop, signed(KEY, 9), KEY)
    assert refused(cli("snapshot", "import", file, "--yes"), "--go-back")
    assert not cli("snapshot", "import", file, "--go-back", "--dry-run", "--json").json()["applied"]
    assert in_use(laptop) == newest.id
    older = cli("snapshot", "import", file, "--go-back", "--yes", "--json").json()["snapshot"]["id"]
    listed = cli("snapshot", "list", "--json").json()["snapshots"]
    assert (len(listed), [each["id"] for each in listed if each["active"]]) == (3, [older])
    assert cli("snapshot", "use", newest.id[:8], "--json").json()["id"] == in_use(laptop) == newest.id
    assert KEY.public.fingerprint in cli("keys", "list").out


@pytest.mark.parametrize(("answer", "status"), [("y", 0), ("n", 1)])
def test_a_person_is_asked_for_the_fingerprint_and_a_yes(cli, laptop, file, monkeypatch, answer, status):
    typed = io.StringIO(f"{KEY.public.fingerprint}\n{answer}\n")
    typed.isatty = lambda: True
    monkeypatch.setattr("sys.stdin", typed)
    assert cli("snapshot", "import", file).status == status
    assert len(laptop.keys.signers()) == 1 - status


def test_yes_alone_does_not_accept_a_much_smaller_result(cli, standin):
    standin.documents = [each for each in standin.documents if "bori" not in each["_id"]]
    assert refused(cli("sync", "--yes"), "--allow-smaller")
    assert cli("sync", "--yes", "--allow-smaller", "--json").json()["applied"]


def test_a_web_export_leaves_out_what_is_private_unless_asked(cli, office, standin, tmp_path, monkeypatch):
    monkeypatch.setenv("VESCHECK_HOME", str(office.home))
    monkeypatch.setenv("VESCHECK_SANITY_TOKEN", standin.token_text)
    assert refused(cli("sync", "--yes"), "VESCHECK_KEY_PASSWORD")
    monkeypatch.setenv("VESCHECK_KEY_PASSWORD", PASSWORD)
    add_survey(office, "Client Yard")
    assert cli("sync", "--data-url", standin.mcp_url(), "--yes").status == 0

    def holds(*flags):
        report = cli("snapshot", "export", tmp_path / "out", *flags, "--json").json()
        assert len(report["private"] + report["left_out"]) == 2
        [path] = (tmp_path / "out").iterdir()
        contents = b"".join(members(path.read_bytes()).values())
        return b"Client Yard" in contents, b"Made-up example" in contents, len(report["private"])

    assert holds() == (True, True, 2)
    assert holds("--web") == (False, False, 0)
    assert holds("--web", "--surveys") == (True, False, 1)
    assert holds("--web", "--knowledge") == (False, True, 1)


def test_doctor_shows_the_exchanges_without_the_token_and_fails_with_what_to_do(cli, standin, monkeypatch):
    monkeypatch.setenv("VESCHECK_SANITY_TOKEN", standin.token_text)
    result = cli("doctor", "--data-url", standin.mcp_url())
    assert (result.status, "groq_query" in result.out, standin.token_text in result.out) == (0, True, False)
    monkeypatch.setenv("VESCHECK_SANITY_TOKEN", "an-expired-token")
    result = cli("doctor", "--data-url", standin.mcp_url(), "--json")
    assert refused(result, "did not accept the token")
    assert json.loads(result.out)["ok"] is False
