"""Where a sync reads from. A connection holds no secret, so it can be stored with the settings."""

import os
import re
from dataclasses import asdict, dataclass, fields
from typing import Self
from urllib.parse import parse_qsl, urlsplit

from vescheck.errors import InputError
from vescheck.sync.addresses import secure_url

PUBLIC_PROJECT = "c78nb8ch"
PUBLIC_DATASET = "production"
LAKE_URL_VARIABLE = "VESCHECK_SANITY_URL"

_FORMAT = 1
_LAKE_VERSION = "v2025-02-19"
_STORE_VERSION = "v2026-08-25"
_MCP_URL = re.compile(
    r"(?P<base>[^?#]+?)/v[\w-]+/context/organizations/(?P<organization>[\w-]+)/mcp/[^/?#\s]+/?(?:\?[^#\s]*)?"
)
_SECRET_PARAMETER = re.compile(r"token|secret|password|auth|api_?key", re.IGNORECASE)
_NAMES = {
    "project": (r"[a-z0-9][a-z0-9-]{0,31}", "The project id is up to 32 small letters, digits and hyphens."),
    "dataset": (r"[a-z0-9][a-z0-9_-]{0,63}", "The dataset name is up to 64 small letters, digits, - and _."),
    "knowledge_base": (r"(kb[\w-]{1,40})?", "The Knowledge Base id is the short one that starts with “kb”."),
}


@dataclass(frozen=True)
class Connection:
    """The default is the public dataset, read from the Content Lake without a token.

    Empty text means "not set". Raises `InputError` for a value that cannot work.
    """

    project: str = PUBLIC_PROJECT
    dataset: str = PUBLIC_DATASET
    lake_url: str = ""
    """Replaces `https://PROJECT.api.sanity.io`."""
    data_url: str = ""
    """A Context MCP endpoint that offers `groq_query`. Without one the Content Lake gives the data."""
    knowledge_url: str = ""
    """A Context MCP endpoint that offers `knowledge_base_read`. Without one `data_url` serves for both."""
    knowledge_base: str = ""
    """The public `kb…` id. Without one, the only Knowledge Base that the endpoint serves."""

    def __post_init__(self) -> None:
        for field in fields(self):
            value = getattr(self, field.name)
            if not isinstance(value, str | None):
                raise InputError(f"The connection's {field.name} must be text.")
            object.__setattr__(self, field.name, (value or "").strip())
        for name, (pattern, rule) in _NAMES.items():
            if not re.fullmatch(pattern, getattr(self, name), re.ASCII):
                raise InputError(rule)
        if self.lake_url:
            _lake_base(self.lake_url, "The Content Lake address")
        urls = {"The data endpoint": self.data_url, "The Knowledge Base endpoint": self.knowledge_url}
        if len({_mcp_parts(url, what)["organization"] for what, url in urls.items() if url}) > 1:
            raise InputError("The two endpoints belong to different organizations, but a token opens only one.")

    @property
    def origin(self) -> str:
        """The name under which this connection's documents are kept."""
        return f"{self.project}/{self.dataset}"

    @property
    def needs_token(self) -> bool:
        return bool(self.data_url or self.knowledge_url)

    @property
    def is_the_public_project(self) -> bool:
        return self.project == PUBLIC_PROJECT

    @property
    def query_url(self) -> str:
        return f"{self._lake}/data/query/{self.dataset}"

    @property
    def mutate_url(self) -> str:
        self.check_writable()
        return f"{self._lake}/data/mutate/{self.dataset}"

    def check_writable(self) -> None:
        if self.is_the_public_project:
            raise InputError(
                "The connection is to the public dataset, which is never written to. Give your firm's own project."
            )

    @property
    def _lake(self) -> str:
        """The connection's own address comes before the environment's."""
        if self.lake_url:
            base = _lake_base(self.lake_url, "The Content Lake address")
        elif moved := os.environ.get(LAKE_URL_VARIABLE, "").strip():
            base = _lake_base(moved, LAKE_URL_VARIABLE)
        else:
            base = f"https://{self.project}.api.sanity.io"
        return f"{base}/{_LAKE_VERSION}"

    @property
    def knowledge_endpoint(self) -> str:
        """The MCP endpoint to ask for the Knowledge Base, if there is any."""
        return self.knowledge_url or self.data_url

    @property
    def store_url(self) -> str:
        """The Context store's query route, on the host and in the organization of the MCP endpoint."""
        parts = _mcp_parts(self.knowledge_endpoint, "The Knowledge Base endpoint")
        return f"{parts['base']}/{_STORE_VERSION}/context/organizations/{parts['organization']}/query"

    def knowledge_base_url(self, knowledge_base: str) -> str:
        parts = _mcp_parts(self.knowledge_endpoint, "The Knowledge Base endpoint")
        return f"{parts['base']}/{_STORE_VERSION}/context/knowledge-bases/{knowledge_base}"

    def to_json(self) -> dict[str, object]:
        return {"format": _FORMAT, **asdict(self)}

    @classmethod
    def from_json(cls, stored: object) -> Self:
        if not isinstance(stored, dict) or not isinstance(version := stored.get("format", _FORMAT), int):
            raise InputError("The stored Sanity connection cannot be understood; enter it again.")
        if version > _FORMAT:
            raise InputError("The Sanity connection was stored by a newer VES Check; update this one.")
        return cls(**{field.name: stored[field.name] for field in fields(cls) if field.name in stored})


def _lake_base(url: str, what: str) -> str:
    if re.search(r"[?#\s]|/data/query", secure_url(url, what)):
        raise InputError(f"{what} is the server alone, such as https://PROJECT.api.sanity.io.")
    return url.rstrip("/")


def _mcp_parts(url: str, what: str) -> re.Match[str]:
    parts = _MCP_URL.fullmatch(secure_url(url, what))
    if not parts:
        raise InputError(
            f"{what} should look like https://api.sanity.io/VERSION/context/organizations/ID/mcp/NAME; "
            "copy it from Sanity."
        )
    if any(_SECRET_PARAMETER.search(name) for name, _ in parse_qsl(urlsplit(url).query)):
        raise InputError(f"{what} must not hold a token, because addresses are stored as plain text.")
    return parts
