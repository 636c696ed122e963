"""The console's token and port. Whatever starts the nodes keeps them, so a console that died comes back at its link.

The launch files import this under the system's Python, so it needs nothing but the standard library.
"""

import os
import secrets
import socket

TOKEN_VARIABLE = "NLLM_CONSOLE_TOKEN"


def new_token() -> str:
    return secrets.token_urlsafe(16)


def token_environment() -> dict[str, str]:
    """The variable to add. Any user can read a process's arguments, but only its owner its environment."""
    return {TOKEN_VARIABLE: os.environ.get(TOKEN_VARIABLE) or new_token()}


def lease_port(wanted: int) -> int:
    """For 0, a free port that Linux gives to no one else who asks for any port, until this process ends."""
    if wanted:
        return wanted
    # It never listens: while the console is dead a request must be refused, and not wait to be acted on later.
    placeholder = socket.socket()
    placeholder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    placeholder.bind(("", 0))
    port: int = placeholder.getsockname()[1]
    placeholder.detach()
    return port
