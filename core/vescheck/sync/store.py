"""The Context store, which holds a Knowledge Base's Issues and Instructions.

What a query returns depends on the token's access, so an empty list may mean "not allowed". It is taken
to mean "none" only when something else bears that out.
"""

from collections.abc import Iterable
from functools import cached_property

from vescheck.sync import query_services, replies
from vescheck.sync.connection import Connection
from vescheck.sync.errors import SyncError
from vescheck.sync.paging import Row, counted, pages
from vescheck.sync.secrets import Secret
from vescheck.sync.transport import Transport
from vescheck.wording import count, number

_IDS_A_REQUEST = 100  # The route takes 200, but so many UUIDs make an address that some proxies refuse.
_MOST_LINK_PAGES = 20
_TRY_EDITOR = "the token may not be allowed to see them; try one with the Context Editor role"


class Store:
    def __init__(self, transport: Transport, connection: Connection, token: Secret, knowledge_base: str) -> None:
        self._transport, self._token = transport, token
        self._url = connection.knowledge_base_url(knowledge_base)
        self._service = query_services.context_store(transport, connection, token, knowledge_base)

    @cached_property
    def summary(self) -> Row:
        """The Knowledge Base's title, state and counts."""
        return replies.json_object(self._transport.get(self._url, secret=self._token))

    def issues(self) -> list[Row]:
        issues = self._all("issue")
        if not issues:
            self._confirm_none("openIssueCount", "open issue")
            if counted(self._service, f"{_of_type('instruction')} && defined(sourceIssueId)"):
                raise SyncError(f"Instructions refer to issues that Sanity does not list: {_TRY_EDITOR}.")
        return issues

    def instructions(self) -> list[Row]:
        instructions = self._all("instruction")
        if not instructions:
            self._confirm_none("instructionCount", "instruction")
        return instructions

    def links(self, document_ids: Iterable[str]) -> dict[str, str]:
        """The dataset `_id` behind each Context document id that came from a dataset."""
        wanted = sorted(set(document_ids))
        links = {}
        for start in range(0, len(wanted), _IDS_A_REQUEST):
            for source in self._sources(wanted[start : start + _IDS_A_REQUEST]):
                name, target = source.get("id") or source.get("_id"), source.get("externalId")
                if source.get("sourceType") == "sanity-dataset" and name and isinstance(target, str):
                    links[str(name)] = target
        return links

    def _sources(self, ids: list[str]) -> list[Row]:
        params = {"ids": ",".join(ids)}
        sources: list[Row] = []
        for _ in range(_MOST_LINK_PAGES):
            reply = self._transport.get(f"{self._url}/documents", params=params, secret=self._token)
            page = replies.json_object(reply)
            if not isinstance(page.get("data"), list):
                break
            sources += [source for source in page["data"] if isinstance(source, dict)]
            if not page.get("nextCursor"):
                return sources
            params["cursor"] = str(page["nextCursor"])
        raise replies.unexpected(reply.host)

    def _all(self, kind: str) -> list[Row]:
        total = counted(self._service, _of_type(kind))
        records = [record for page in pages(self._service, _of_type(kind)) for record in page]
        if len(records) != total:
            raise SyncError(f"Sanity counted {count(total, kind)} but sent {number(len(records))}; try again.")
        return records

    def _confirm_none(self, counter: str, what: str) -> None:
        stated = self.summary.get(counter)
        if isinstance(stated, int) and stated > 0:
            raise SyncError(f"Sanity counts {count(stated, what)} but lists none: {_TRY_EDITOR}.")
        # The counter leaves out what is settled, so the token must also be seen to read this store.
        if stated != 0 or not counted(self._service, "knowledgeBaseId == $kb"):
            raise SyncError(f"Sanity lists no {what}s, but does not confirm that there are none: {_TRY_EDITOR}.")


def _of_type(kind: str) -> str:
    return f'_type == "sanity.context.{kind}" && knowledgeBaseId == $kb'
