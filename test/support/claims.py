"""Ports and DDS domains that no other test on this machine holds, in this run or in another."""

import atexit
import socket

# Above the ports that Linux hands out unasked, and above those of the DDS domains that tests use.
_PORTS = range(61000, 65536)


def claim(kind, numbers):
    """The first number that nobody holds, and a socket that holds it until it is closed or its process ends."""
    holder = socket.socket(socket.AF_UNIX)
    for number in numbers:
        try:
            holder.bind(f"\0nllm_ros-test-{kind}-{number}")
        except OSError:
            continue
        return number, holder
    holder.close()
    raise RuntimeError(f"no {kind} is free")


def free_port(kind=socket.SOCK_DGRAM):
    """It stays ours until this process ends, so it is still free when a slow or restarted child binds it."""
    while True:
        port, holder = claim("port", _PORTS)
        atexit.register(holder.close)
        with socket.socket(socket.AF_INET, kind) as probe:
            try:
                probe.bind(("127.0.0.1", port))
            except OSError:  # a program that is not a test has it
                continue
        return port
