"""Whether a correctly signed snapshot may be taken in. Decided on values alone, with no disk or network.

Invariants:
- A key is trusted, never a name. A new key is accepted only by a fingerprint that the user supplies.
- No message shows the fingerprint of a key that is not yet trusted, or it would be copied from the message.
- Sequences compare only within one key, against every snapshot ever taken from it.
"""

import re
from collections.abc import Iterable, Mapping

from vescheck.errors import InputError, SnapshotError
from vescheck.snapshot.archive import Stamp
from vescheck.snapshot.signing import PublicKey
from vescheck.wording import day, folded, quoted


class UnknownSigner(SnapshotError):
    """The user may accept the signer by giving its fingerprint."""

    def __init__(self, name: str, *, namesake: bool) -> None:
        who = (
            f"Warning: the snapshot is signed as {quoted(name)}, a name that this computer knows, but with a "
            "different key. Someone may be posing as them."
            if namesake
            else f"The snapshot is from an unknown signer, who gives the name {quoted(name)}."
        )
        super().__init__(
            f"{who} To accept it, enter the signer's fingerprint. Get that from them by phone or in person, "
            "never from the stick, site or message that brought the file."
        )
        self.namesake = namesake


class Rollback(SnapshotError):
    """The user may deliberately go back."""


def parse_fingerprint(typed: str) -> str:
    """In the form that keys show it, however it was spaced. O and I are taken for the digits they resemble."""
    digits = re.sub(r"[\W_]", "", typed[:200]).upper().translate(str.maketrans("OI", "01"))
    if not re.fullmatch(r"[0-9A-F]{32}", digits):
        raise InputError("A fingerprint is eight groups of four characters, each 0 to 9 or A to F.")
    return " ".join(digits[start : start + 4] for start in range(0, 32, 4))


def check_signer(stamp: Stamp, trusted: Mapping[str, str], reserved_names: Iterable[str]) -> None:
    """`trusted` gives the name of each trusted fingerprint. Raises `UnknownSigner`."""
    if stamp.key.fingerprint not in trusted:
        known = map(folded, [*trusted.values(), *reserved_names])
        raise UnknownSigner(stamp.signer, namesake=folded(stamp.signer) in known)


def check_fingerprint(stamp: Stamp, fingerprint: str) -> None:
    if parse_fingerprint(fingerprint) != stamp.key.fingerprint:
        raise SnapshotError(
            "The snapshot is signed by the wrong key: it does not have that fingerprint. Check what you entered; "
            "if that is right, do not use the file."
        )


def last_of(key: PublicKey, seen: Iterable[Stamp]) -> Stamp | None:
    return max((stamp for stamp in seen if stamp.key == key), key=lambda stamp: stamp.sequence, default=None)


def check_sequence(stamp: Stamp, seen: Iterable[Stamp], *, go_back: bool) -> None:
    """Raises `Rollback` for an older snapshot, and `SnapshotError` for a second one with the same number."""
    others = [other for other in seen if other.key == stamp.key and other.id != stamp.id]
    if any(other.sequence == stamp.sequence for other in others):
        raise SnapshotError(
            f"{quoted(stamp.signer)} has already issued a different snapshot with the sequence number "
            f"{stamp.sequence}, so this one is refused. Ask them to export again."
        )
    last = last_of(stamp.key, others)
    if last and last.sequence > stamp.sequence and not go_back:
        raise Rollback(
            f"The snapshot, made on {day(stamp.created_at.astimezone())}, is older than one that this computer "
            f"already has from {quoted(stamp.signer)}. It is used only if you choose to go back."
        )
