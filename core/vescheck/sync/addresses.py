"""Which web addresses may be used, and which may be given a secret. Nothing here touches the network."""

import ipaddress
import re
from urllib.parse import urlsplit

from vescheck.errors import InputError

_LONGEST = 2000
_AUTHORITY = re.compile(r"(?:[\w-]{1,63}(?:\.[\w-]{1,63})*\.?|\[[0-9a-fA-F:.]+\])(?::\d{1,5})?", re.ASCII)
_PORTS = {"http": 80, "https": 443}


def origin(url: str, what: str = "The address") -> tuple[str, str, int]:
    """Scheme, host and port. Refuses whatever two parsers might read as different hosts.

    The refusal does not repeat the text, which may be a token pasted into the wrong box.
    """
    try:
        parts = urlsplit(url)
        port = parts.port
    except ValueError:
        raise InputError(f"{what} is not a valid web address.") from None
    if parts.scheme not in _PORTS:
        raise InputError(f"{what} must start with https://.")
    if "@" in parts.netloc:
        raise InputError(f"{what} must not hold a user name or password.")
    if not (parts.hostname and _AUTHORITY.fullmatch(parts.netloc) and url.isprintable()):
        raise InputError(f"{what} is not a valid web address.")
    return parts.scheme, parts.hostname, _PORTS[parts.scheme] if port is None else port


def is_loopback(url: str) -> bool:
    _, host, _ = origin(url)
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def is_secure(url: str) -> bool:
    """Whether nobody on the network can read or alter what is exchanged with this address."""
    return origin(url)[0] == "https" or is_loopback(url)


def secure_url(url: str, what: str) -> str:
    """`url` without surrounding space, if it is secure. `what` starts the sentence that refuses it."""
    url = url.strip()
    if len(url) > _LONGEST:
        raise InputError(f"{what} is longer than {_LONGEST} characters.")
    origin(url, what)
    if not is_secure(url):
        raise InputError(f"{what} must start with https://, unless the server is on this computer.")
    return url
