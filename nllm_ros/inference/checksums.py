"""SHA-256 of model files, and the ``.sha256`` file that ``pull`` leaves beside each."""

import contextlib
import hashlib
import re
from pathlib import Path

from nllm_ros.domain.errors import UserError
from nllm_ros.inference import store

SHA256 = re.compile(r"[0-9a-f]{64}")
_CHUNK_BYTES = 1 << 20


def sha256(path: Path) -> str:
    digest = hashlib.sha256()
    with path.open("rb") as file:
        while chunk := file.read(_CHUNK_BYTES):
            digest.update(chunk)
    return digest.hexdigest()


def remembered_sha256(path: Path) -> str:
    """Hashing 5 GB takes a small computer a minute, so it is done once for each state of the file."""
    status = path.stat()
    state = repr((str(path.resolve()), status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns))
    note = store.cache_folder() / "hashes-1" / hashlib.sha256(state.encode()).hexdigest()
    with contextlib.suppress(OSError, ValueError):
        if SHA256.fullmatch(remembered := note.read_text()):
            return remembered
    digest = sha256(path)
    with contextlib.suppress(OSError):
        note.parent.mkdir(parents=True, exist_ok=True)
        note.write_text(digest)
    return digest


def record(path: Path, digest: str) -> None:
    """In the format of ``sha256sum``."""
    _record_of(path).write_text(f"{digest}  {path.name}\n", encoding="utf-8")


def recorded(path: Path) -> str | None:
    try:
        found = SHA256.search(_record_of(path).read_text(encoding="utf-8", errors="replace").lower())
    except FileNotFoundError:
        return None
    return found[0] if found else None


def require_recorded(path: Path, digest: str) -> None:
    """A file with no record passes. Damaged weights still load, and then answer wrongly."""
    if recorded(path) not in (None, digest):
        raise UserError(f"{path}: damaged: its SHA-256 is not the one in {_record_of(path).name}; download it again")


def _record_of(path: Path) -> Path:
    return path.with_name(f"{path.name}.sha256")
