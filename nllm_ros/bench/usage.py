"""What a process has used, as Linux tells it."""

import os
from pathlib import Path


def processor_s(pid: int) -> float:
    user, system = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def resident_mb(pid: int) -> float:
    return _status_mb(pid, "VmRSS")


def own_mb(pid: int) -> float:
    """Without mapped files, whose pages the kernel takes and gives back as it pleases. A leak shows here."""
    return _status_mb(pid, "RssAnon")


def _status_mb(pid: int, key: str) -> float:
    return int(Path(f"/proc/{pid}/status").read_text().partition(f"{key}:")[2].split()[0]) * 1024 / 1e6
