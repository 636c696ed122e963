"""Who may use the console: the bearer of the token, under one of our own names, from our own page."""

import hmac
import ipaddress
import re
import socket
from dataclasses import dataclass
from urllib.parse import quote

from nllm_ros.console.lease import TOKEN_VARIABLE, new_token
from nllm_ros.domain.errors import UserError

_HOST_HEADER = re.compile(r"(?:\[(?P<v6>[0-9a-f:.]+)\]|(?P<name>[a-z0-9._-]+))(?::[0-9]{1,5})?")


def choose_token(given: str | None) -> str:
    if not given:
        return new_token()
    if not re.fullmatch(r"[!-~]{1,512}", given):
        raise UserError(f"{TOKEN_VARIABLE} must be at most 512 ASCII characters, with no spaces")
    return given


@dataclass(frozen=True, slots=True)
class Access:
    token: str
    host: str  # where the server listens

    def knows_token(self, offered: str) -> bool:
        return offered.isascii() and hmac.compare_digest(offered, self.token)

    def knows_bearer(self, authorization: str) -> bool:
        scheme, _, offered = authorization.partition(" ")
        return scheme.lower() == "bearer" and self.knows_token(offered.strip())

    def knows_host(self, header: str) -> bool:
        """A stranger can point a name of theirs at this machine (DNS rebinding), but not an address."""
        match = _HOST_HEADER.fullmatch(header.lower())
        if not match:
            return False
        name = match["v6"] or match["name"]
        if _is_loopback(name) or name == self.host.lower():
            return True
        machine = socket.gethostname().lower()
        return not _is_loopback(self.host) and (_address(name) is not None or name in (machine, f"{machine}.local"))

    def link(self, port: int) -> str:
        address = _address(self.host)
        if address and address.is_unspecified:
            host = "127.0.0.1" if address.version == 4 else "[::1]"
        else:
            host = f"[{self.host}]" if ":" in self.host else self.host
        return f"http://{host}:{port}/?token={quote(self.token, safe='')}"


def same_origin(origin: str | None, host: str) -> bool:
    """Browsers name the page that made a request; other programs send no Origin."""
    return origin is None or origin.lower() in (f"http://{host.lower()}", f"https://{host.lower()}")


def _address(name: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(name)
    except ValueError:
        return None


def _is_loopback(name: str) -> bool:
    address = _address(name)
    return name == "localhost" or bool(address and address.is_loopback)
