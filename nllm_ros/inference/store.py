"""Where models are on disk. It never touches the network."""

import os
import re
from pathlib import Path

from nllm_ros.domain.errors import UserError
from nllm_ros.inference.catalogue import BY_NAME

_NOT_A_MODEL = re.compile(r"^mmproj|^\.|-(?!00001)\d{5}-of-\d{5}\.gguf$", re.IGNORECASE)


def models_folder() -> Path:
    """Pulled models are data, not cache: a tidy-up must not take one away from a vehicle that is offline."""
    return _user_folder("XDG_DATA_HOME", ".local/share") / "models"


def cache_folder() -> Path:
    return _user_folder("XDG_CACHE_HOME", ".cache")


def installed() -> list[Path]:
    """Each pulled model has a folder of its own. Those of the catalogue come first, in its order."""
    root = models_folder()
    others = sorted(folder for folder in root.glob("*") if folder.is_dir() and folder.name not in BY_NAME)
    return [path for folder in (*(root / name for name in BY_NAME), root, *others) for path in models_in(folder)]


def default_model() -> Path | None:
    return next(iter(installed()), None)


def locate(given: str) -> Path:
    """The GGUF file that a file's path, a folder's path or a pulled model's name stands for."""
    path = Path(os.path.expanduser(given))
    if not path.exists() and (models_folder() / given).is_dir():
        path = models_folder() / given
    if path.is_dir():
        found = models_in(path)
        if len(found) > 1:
            raise UserError(f"{path} holds {len(found)} models; name one, such as {found[0]}")
        if not found and given not in BY_NAME:
            raise UserError(f"{path} holds no .gguf model")
        path = found[0] if found else path
    if not path.is_file():
        if given in BY_NAME:
            raise UserError(f"the model {given} is not installed: run `nllm-ros model pull {given}`")
        raise UserError(f"{given}: no such model file")
    check_magic(path)
    return path.absolute()


def check_magic(path: Path) -> None:
    try:
        with path.open("rb") as file:
            magic = file.read(4)
    except OSError as error:
        raise UserError(f"{path}: cannot read the model: {error.strerror}") from None
    if magic != b"GGUF":
        raise UserError(f"{path}: not a GGUF model file")


def models_in(folder: Path) -> list[Path]:
    """Leaves out vision projectors, and the later parts of a split model."""
    files = (path for path in folder.glob("*") if path.suffix.lower() == ".gguf" and path.is_file())
    return sorted(path for path in files if not _NOT_A_MODEL.search(path.name))


def _user_folder(variable: str, usual: str) -> Path:
    return Path(os.environ.get(variable) or Path.home() / usual) / "nllm_ros"
