"""Tokens and keys: held so that they cannot be printed by accident, and never written to a file of ours."""

import os
import re
from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, NoReturn

from vescheck import log
from vescheck.errors import InputError, StorageError

if TYPE_CHECKING:
    from keyring.backend import KeyringBackend

REMOVED = "[secret removed]"
Place = Literal["environment", "keyring", "memory"]

_SERVICE = "VES Check"
_LONGEST = 4096
# Anything shorter is a placeholder for a local server, and removing it from replies would mangle them.
_SHORTEST_SCRUBBED = 8


class Secret:
    """A credential. Only `reveal` gives its text; `str`, `repr` and pickling do not."""

    __slots__ = ("_echo", "_text")

    def __init__(self, text: str) -> None:
        """Takes the text as people paste it: with space, quotes or `Bearer ` around it."""
        text = re.sub(r"(?i)^bearer\s+", "", text.strip().strip("\"'"))
        if not text:
            raise InputError("The token is empty.")
        if len(text) > _LONGEST or not re.fullmatch(r"[!-~]+", text):
            raise InputError("The token holds spaces or unusual characters, or is too long; copy it again.")
        self._text = text
        self._echo = re.compile("".join(map(_spellings, text)).encode("ascii"))
        log.keep_out(text, self.scrub_text)

    def reveal(self) -> str:
        return self._text

    def scrub(self, data: bytes) -> bytes:
        """`data` without this secret, whether plain or escaped for JSON or a URL."""
        return self._echo.sub(REMOVED.encode(), data) if len(self._text) >= _SHORTEST_SCRUBBED else data

    def scrub_text(self, text: str) -> str:
        return self.scrub(text.encode(errors="replace")).decode()

    def __repr__(self) -> str:
        return "Secret(…)"

    def __reduce__(self) -> NoReturn:
        raise TypeError("A secret is not copied or stored.")


def _spellings(letter: str) -> str:
    if letter.isalnum():
        return letter
    # JSON inside JSON, as in a tool's reply, doubles the backslashes.
    return rf"(?:\\{{0,3}}{re.escape(letter)}|(?i:(?:%|\\{{1,2}}u00){ord(letter):02x}))"


@dataclass(frozen=True)
class SecretName:
    account: str
    """Its name in the keyring."""
    variable: str
    """The environment variable that overrides it."""


SANITY_TOKEN = SecretName("sanity-token", "VESCHECK_SANITY_TOKEN")
"""The organization's, for Context alone."""
PROJECT_TOKEN = SecretName("sanity-project-token", "VESCHECK_SANITY_PROJECT_TOKEN")
"""For the Content Lake alone."""


class SecretStore:
    """The environment first, then what this run was given, then the system's keyring.

    Keep one store for the life of the program: without a keyring it is the only copy.
    A locked keyring may prompt the user, so call it off the window's thread.
    """

    def __init__(self, backend: "KeyringBackend | None" = None) -> None:
        self._backend = backend
        self._memory: dict[SecretName, Secret] = {}

    def get(self, name: SecretName) -> Secret | None:
        found = self._find(name)
        return found[0] if found else None

    def place(self, name: SecretName) -> Place | None:
        """Where the secret that `get` gives is kept."""
        found = self._find(name)
        return found[1] if found else None

    def set(self, name: SecretName, text: str) -> Place:
        """Keep a secret, and say where: "memory" means that it is gone when the program ends."""
        secret = self._memory[name] = Secret(text)
        # Backends raise their platform's own errors, which may quote the secret.
        with suppress(Exception):
            self._keyring().set_password(_SERVICE, name.account, secret.reveal())
            if self._stored(name) == secret.reveal():
                del self._memory[name]
                return "keyring"
        return "memory"

    def forget(self, name: SecretName) -> None:
        """Remove it from memory and the keyring. The environment is the user's to change."""
        self._memory.pop(name, None)
        with suppress(Exception):
            self._keyring().delete_password(_SERVICE, name.account)
        if self._stored(name):
            raise StorageError(f"The keyring would not remove the token; delete “{_SERVICE}” there yourself.")

    def _find(self, name: SecretName) -> tuple[Secret, Place] | None:
        if text := os.environ.get(name.variable, "").strip():
            try:
                return Secret(text), "environment"
            except InputError as error:
                raise InputError(f"{name.variable} cannot be used. {error}") from None
        if name in self._memory:
            return self._memory[name], "memory"
        stored = self._stored(name)
        return (Secret(stored), "keyring") if stored else None

    def _stored(self, name: SecretName) -> str | None:
        with suppress(Exception):
            return self._keyring().get_password(_SERVICE, name.account)
        return None

    def _keyring(self) -> "KeyringBackend":
        import keyring  # noqa: PLC0415 (it is slow to load, and most runs need no secret)

        return keyring.get_keyring() if self._backend is None else self._backend
