"""Whether Explain is on, and which model it asks. Light enough to load with every verdict."""

import os
from dataclasses import dataclass

from vescheck.app.workspace import Workspace
from vescheck.errors import InputError
from vescheck.rules.answer import Answer
from vescheck.sync.addresses import is_loopback, origin, secure_url
from vescheck.sync.secrets import Place, SecretName

SECTION = "explain"
_LONGEST_MODEL_NAME = 200


@dataclass(frozen=True)
class Endpoint:
    address: str
    model: str

    @classmethod
    def typed(cls, address: str, model: str) -> "Endpoint":
        address, model = secure_url(address, "The model's address"), model.strip()
        if not (model and model.isprintable() and len(model) <= _LONGEST_MODEL_NAME):
            raise InputError("Give the model's name, as its server lists it.")
        return cls(address, model)

    @property
    def key_name(self) -> SecretName:
        """One for each server, so that a key never follows a change of address."""
        _, host, port = origin(self.address)
        return SecretName(f"explain-key {host}:{port}", "VESCHECK_EXPLAIN_KEY")

    @property
    def disclosure(self) -> str:
        where = "the server on this computer" if is_loopback(self.address) else origin(self.address)[1]
        return (
            f"Explain sends {where} the text of this answer, with your reading, its place or position and any "
            "in-house figures in it, and the Knowledge Base entries about that place."
        )


def endpoint(workspace: Workspace) -> Endpoint | None:
    """None until the user has set one up."""
    if address := os.environ.get("VESCHECK_EXPLAIN_URL", "").strip():
        return Endpoint.typed(address, os.environ.get("VESCHECK_EXPLAIN_MODEL", ""))
    saved = workspace.settings.get(SECTION)
    return Endpoint.typed(str(saved["address"]), str(saved.get("model") or "")) if saved.get("address") else None


def turn_on(workspace: Workspace, chosen: Endpoint, key: str = "") -> Place | None:
    """Says where a new key is kept. With none given, any that this server had stays."""
    place = workspace.secrets.set(chosen.key_name, key) if key.strip() else None
    workspace.settings.update(SECTION, {"address": chosen.address, "model": chosen.model})
    return place


def turn_off(workspace: Workspace) -> None:
    if chosen := endpoint(workspace):
        workspace.secrets.forget(chosen.key_name)
    workspace.settings.update(SECTION, {"address": None, "model": None})


def can_explain(answer: Answer) -> bool:
    return answer.intent not in ("compare", "unclear")
