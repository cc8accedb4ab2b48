"""Why something could not be fetched. No message here ever holds a secret."""

from vescheck.errors import VesCheckError


class SyncError(VesCheckError):
    """What was asked for did not arrive whole and sound. Nothing was changed."""


class Unreachable(SyncError):
    """The network or the server is down for now, so the same request may work later."""


class TooLarge(SyncError):
    """A reply passed its size cap, so a request for less may work."""


class NotAllowed(SyncError):
    """The server wants a token, or another one."""
