"""This computer's signing keys: the office's, kept encrypted, and a device key for a computer without one."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from vescheck.app.snapshots import bundled
from vescheck.app.snapshots.store import SnapshotStore
from vescheck.app.stored import StoredJson
from vescheck.disk import locked, read_capped, write_atomically
from vescheck.errors import DamagedFile, InputError
from vescheck.snapshot.archive import MAX_SIGNER_NAME, is_signer_name
from vescheck.snapshot.signing import PublicKey, SecretKey
from vescheck.snapshot.trust import parse_fingerprint
from vescheck.wording import folded, quoted

FORMAT = 1
DEVICE = "this computer"
RESERVED_NAMES = (DEVICE, bundled.SIGNER)
SHORTEST_PASSWORD = 8

Password = Callable[[], str]
"""Called only if the office key has to be unlocked."""


class OfficeKey(NamedTuple):
    name: str
    public: PublicKey


class Signer(NamedTuple):
    name: str
    fingerprint: str
    own: bool


class Keys:
    def __init__(self, home: Path, store: SnapshotStore) -> None:
        self._office = StoredJson(home / "keys" / "office.json", FORMAT)
        self._device = home / "keys" / "device.key"
        self._store = store

    def office(self) -> OfficeKey | None:
        match self._office.read():
            case {"name": str(name), "public": str(public), "secret": str()}:
                return OfficeKey(name, PublicKey(public))
            case fields if fields:
                raise DamagedFile(self._office.path)
        return None

    def create(self, name: str, password: str, *, replace: bool = False) -> OfficeKey:
        """A key that is replaced stays in the file, still encrypted, under `retired`."""
        name = " ".join(name.split())
        if not is_signer_name(name) or folded(name) in map(folded, RESERVED_NAMES):
            raise InputError(f"Name the key after your office, in up to {MAX_SIGNER_NAME} characters.")
        if len(password) < SHORTEST_PASSWORD:
            raise InputError(f"The password needs at least {SHORTEST_PASSWORD} characters.")
        with self._office.editing() as fields:
            if fields and not replace:
                raise InputError("This computer already has a signing key. Replace it only if it is lost or stolen.")
            if fields:
                retired = fields.pop("retired", [])
                fields["retired"] = [*retired, dict(fields)]
            key = SecretKey.generate()
            fields.update(name=name, public=key.public.base64, secret=key.to_file(password).decode())
        return OfficeKey(name, key.public)

    def is_retired(self, key: PublicKey) -> bool:
        return any(retired.get("public") == key.base64 for retired in self._office.read().get("retired", ()))

    def unlock(self, password: Password) -> tuple[str, SecretKey]:
        """The name and key to sign with: the office's if there is one, and else this computer's."""
        if office := self.office():
            return office.name, SecretKey.unlock(self._office.read()["secret"].encode(), password())
        return DEVICE, self.device()

    def device(self) -> SecretKey:
        """This computer's own key, which has no password."""
        with locked(self._device):
            # Nothing is taken unseen on a device key's word, so one that is lost or damaged is simply replaced.
            if (key := self._device_key()) is None:
                key = SecretKey.generate()
                write_atomically(self._device, key.to_file(None), private=True)
        return key

    def signers(self) -> list[Signer]:
        """Whom this computer trusts, its own keys first."""
        own = {office.public.fingerprint: office.name} if (office := self.office()) else {}
        if device := self._device_key():
            own[device.public.fingerprint] = DEVICE
        names = own | self._store.ledger().signers
        return [Signer(name, fingerprint, fingerprint in own) for fingerprint, name in names.items()]

    def remove_signer(self, typed: str) -> Signer:
        """By its fingerprint, or by its name if only one has it."""
        signers = self.signers()
        found = [signer for signer in signers if folded(signer.name) == folded(typed)]
        with suppress(InputError):
            fingerprint = parse_fingerprint(typed)
            found = [signer for signer in signers if signer.fingerprint == fingerprint]
        if len(found) != 1:
            raise InputError(f"{quoted(typed)} does not name one trusted signer: give a fingerprint from the list.")
        if found[0].own:
            raise InputError("That is this computer's own key, which it always trusts.")
        self._store.remove_signer(found[0].fingerprint)
        return found[0]

    def _device_key(self) -> SecretKey | None:
        with suppress(InputError):
            return SecretKey.unlock(read_capped(self._device, bundled.MAX_KEY_BYTES), "")
        return None
