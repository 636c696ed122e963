"""One JSON request to a model server. It follows no redirect and uses no proxy, so it goes only where it is told."""

import json
import select
from contextlib import closing
from http import HTTPStatus
from http.client import HTTPConnection, HTTPException, HTTPSConnection
from typing import Any
from urllib.parse import urlsplit

from nllm_ros.inference.engine import Cancelled

MOST_REPLY_BYTES = 1 << 20
CONNECT_S = 5.0
LONGEST_WAIT_S = 900.0
"""A server may have to load its model. The deadline for a sentence is the worker's, and far shorter."""

_TICK_S = 0.05


class Fault(Exception):
    def __init__(self, cause: str, status: int | None = None) -> None:
        super().__init__(cause)
        self.is_overflow = status == HTTPStatus.BAD_REQUEST and "context" in cause.lower()


def request(url: str, body: Any, key: str | None, cancelled: Cancelled) -> bytes:
    """GET, or POST if there is a body. Hanging up is how a server is told to stop."""
    parts = urlsplit(url)
    headers = {"Content-Type": "application/json"} | ({"Authorization": f"Bearer {key.strip()}"} if key else {})
    kind = HTTPSConnection if parts.scheme == "https" else HTTPConnection
    try:
        with closing(kind(parts.netloc, timeout=CONNECT_S)) as connection:
            data = None if body is None else json.dumps(body).encode()
            connection.request("POST" if data else "GET", parts.path, data, headers)
            if data:
                _await_reply(connection, cancelled)
            response = connection.getresponse()
            reply = response.read(MOST_REPLY_BYTES)
    except (OSError, HTTPException) as error:
        raise Fault(f"no answer ({error})") from None
    except ValueError:  # its own message would show the key
        raise Fault("the address or the key holds a character that HTTP forbids") from None
    if response.status != HTTPStatus.OK:
        said = " ".join(reply[:300].decode(errors="replace").split())
        raise Fault(f"HTTP {response.status} {said}", response.status)
    return reply


def _await_reply(connection: HTTPConnection, cancelled: Cancelled) -> None:
    connection.sock.settimeout(LONGEST_WAIT_S)
    for _ in range(round(LONGEST_WAIT_S / _TICK_S)):
        if select.select([connection.sock], [], [], _TICK_S)[0]:
            return
        if cancelled():
            raise Fault("cancelled")
    raise TimeoutError("timed out")
