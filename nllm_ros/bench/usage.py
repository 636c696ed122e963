"""What a process has used, as Linux tells it."""

import os
from pathlib import Path


def processor_s(pid: int) -> float:
    user, system = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def own_mb(pid: int) -> float:
    """Private memory. Mapped files, such as the dictionary, are left out: the kernel takes their pages back at need."""
    return int(Path(f"/proc/{pid}/status").read_text().partition("RssAnon:")[2].split()[0]) * 1024 / 1e6
