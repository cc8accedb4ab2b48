"""The Content Lake's mutations: one request is one transaction, all or nothing, and its id can be used once."""

import re
import uuid
from datetime import UTC, datetime, timedelta

from starlette.responses import JSONResponse

MOST_BYTES = 4_000_000
_ID = re.compile(r"[a-zA-Z0-9_][a-zA-Z0-9_.-]{0,127}")
_FIRST_WRITE = datetime(2026, 10, 1, tzinfo=UTC)


class Refusal(Exception):
    def __init__(self, status, kind, description):
        self.reply = mutation_error(status, kind, description, in_items=True)


def mutation_error(status, kind, description="Refused", in_items=False):
    error = {"type": kind, "description": description}
    whole = {"type": "mutationError", "description": "The mutation(s) failed", "items": [{"error": error}]}
    return JSONResponse({"error": whole if in_items else error}, status)


def transact(standin, mutations, transaction_id=None):
    transaction_id = transaction_id or uuid.uuid4().hex
    if transaction_id in standin.transactions:
        return mutation_error(409, "transactionAlreadyExistsError", "The transaction already exists")
    documents = {document["_id"]: document for document in standin.documents}
    now = f"{_FIRST_WRITE + timedelta(seconds=len(standin.transactions)):%Y-%m-%dT%H:%M:%SZ}"
    try:
        results = [_mutate(documents, mutation, {"_rev": transaction_id, "_updatedAt": now}) for mutation in mutations]
    except Refusal as refusal:
        return refusal.reply
    standin.documents = list(documents.values())
    standin.transactions.append(transaction_id)
    return JSONResponse({"transactionId": transaction_id, "results": results})


def _mutate(documents, mutation, stamps):
    ((operation, given),) = mutation.items()
    name = given.get("id") if operation == "patch" else given.get("_id")
    if not _ID.fullmatch(name or "") or ".." in name:
        raise Refusal(400, "invalidIdError", f"{name} is not a valid id")
    if operation == "patch":
        documents[name] = _patched(documents.get(name), given) | stamps
    elif operation not in ("create", "createIfNotExists", "createOrReplace") or "_type" not in given:
        raise Refusal(400, "invalidMutationError", f"{operation} is not understood")
    elif name in documents and operation == "create":
        raise Refusal(409, "documentAlreadyExistsError", f"{name} already exists")
    elif name not in documents or operation == "createOrReplace":
        documents[name] = {"_createdAt": stamps["_updatedAt"], **_as_stored(given), **stamps}
    return {"id": name, "operation": "update" if operation == "patch" else "create"}


def _patched(document, patch):
    if document is None:
        raise Refusal(409, "documentNotFoundError", f"{patch['id']} was not found")
    if patch.get("ifRevisionID", document["_rev"]) != document["_rev"]:
        raise Refusal(409, "documentRevisionIDDoesNotMatchError", f"{patch['id']} has another revision")
    changed = document | _as_stored(patch.get("set", {}))
    return {name: value for name, value in changed.items() if name not in patch.get("unset", ())}


def _as_stored(value):
    """Keys are sorted and whole numbers lose their point, as they may on a server."""
    if isinstance(value, dict):
        return {name: _as_stored(value[name]) for name in sorted(value)}
    if isinstance(value, list):
        return list(map(_as_stored, value))
    return int(value) if isinstance(value, float) and value.is_integer() else value
