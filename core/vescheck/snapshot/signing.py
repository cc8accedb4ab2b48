"""Minisign keys and signatures. No other module knows the library."""

import hashlib
from dataclasses import dataclass
from typing import Self

import minisign
from minisign.exceptions import Error as MinisignError

from vescheck.errors import InputError

# The minisign program's own cost for deriving a key from a password: 1 GiB and a few seconds.
_PASSWORD_COST = {"opslimit": 2**25, "memlimit": 2**30}
_NO_MEMORY = "The signing key's password needs 1 GB of free memory. Close other programs and try again."


@dataclass(frozen=True)
class PublicKey:
    base64: str

    @classmethod
    def parse(cls, text: bytes) -> Self:
        """From a minisign public key file, or its second line alone."""
        try:
            key = minisign.PublicKey.from_base64((text.split() or [b""])[-1])
        except ValueError as error:
            raise InputError("That is not a minisign public key.") from error
        return cls(key.to_base64().decode())

    @property
    def fingerprint(self) -> str:
        """128 bits of the whole key's SHA-256, grouped for reading aloud. A key id can be copied; this cannot."""
        digits = hashlib.sha256(self.base64.encode()).hexdigest()[:32].upper()
        return " ".join(digits[start : start + 4] for start in range(0, 32, 4))

    def to_file(self) -> bytes:
        return f"untrusted comment: VES Check public key {self.fingerprint}\n{self.base64}\n".encode()

    def signed(self, data: bytes, signature: bytes) -> bool:
        try:
            minisign.PublicKey.from_base64(self.base64).verify(data, minisign.Signature.from_bytes(signature))
        except ValueError:
            return False
        return True


class SecretKey:
    def __init__(self, key: minisign.SecretKey) -> None:
        self._key = key
        self.public = PublicKey(key.get_public_key().to_base64().decode())

    @classmethod
    def generate(cls) -> Self:
        return cls(minisign.KeyPair.generate().secret_key)

    @classmethod
    def unlock(cls, file: bytes, password: str) -> Self:
        """From a minisign secret key file. The password is ignored if the file is not encrypted."""
        try:
            key = minisign.SecretKey.from_bytes(file)
        except ValueError as error:
            raise InputError("That is not a minisign signing key.") from error
        try:
            key.decrypt(password)
        except MinisignError as error:
            raise InputError("The password does not unlock the signing key.") from error
        except MemoryError as error:
            raise InputError(_NO_MEMORY) from error
        return cls(key)

    def to_file(self, password: str | None) -> bytes:
        """A key file that the minisign program can use, encrypted unless the password is None."""
        copy = minisign.SecretKey.from_bytes(bytes(self._key))
        if password is not None:
            try:
                copy.encrypt(password, **_PASSWORD_COST)
            except MemoryError as error:
                raise InputError(_NO_MEMORY) from error
        return bytes(copy) + b"\n"

    def sign(self, data: bytes, comment: str) -> bytes:
        return bytes(self._key.sign(data, prehash=True, trusted_comment=comment)) + b"\n"
