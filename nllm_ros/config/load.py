"""Reads a configuration file, strictly."""

import json
from os import PathLike
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from nllm_ros.config import slips, strict_yaml
from nllm_ros.config.terrain_file import with_terrain
from nllm_ros.domain.config import Config
from nllm_ros.domain.errors import UserError, describe

SHIPPED = Path(__file__).parent
MOST_BYTES = 32 * 1024 * 1024
_MOST_SLIPS_SHOWN = 5


def load_config(path: str | PathLike[str] | None) -> Config:
    """Read ``path``, or the shipped default."""
    file = Path(path or SHIPPED / "default.yaml")
    config = read_config(file)
    if config.map:
        found = config.map.model_copy(update={"background": str(file.parent.absolute() / config.map.background)})
        config = config.model_copy(update={"map": found})
    return with_terrain(config, file.parent)


def read_config(file: Path) -> Config:
    """The file alone: any terrain that it names is left unknown."""
    text = read_text(file)
    try:
        return _config_in(text)
    except UserError as fault:
        raise UserError(f"{file}: {_explained(text, str(fault))}") from None


def with_proposer(config: Config, proposer: str | None, model: str | None) -> Config:
    """Apply ``--proposer`` and ``--model``, which outrank the file."""
    fields, settings = {name: getattr(config, name) for name in Config.model_fields}, config.model
    if model:
        settings = settings.model_copy(update={"engine": "llama_cpp", "path": model, "url": None, "name": None})
    try:
        return Config.model_validate({**fields, "proposer": proposer or config.proposer, "model": settings})
    except ValidationError as error:
        raise UserError(describe(error)) from None


def read_document(path: Path) -> dict[str, Any]:
    """The file's YAML, before its meaning is checked."""
    text = read_text(path)
    try:
        return strict_yaml.parse(text)
    except UserError as fault:
        raise UserError(f"{path}: {_explained(text, str(fault))}") from None


def read_text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(MOST_BYTES + 1)
        if len(data) > MOST_BYTES:
            raise UserError(f"{path}: larger than {MOST_BYTES >> 20} MiB")
        return data.decode(json.detect_encoding(data))  # YAML marks its encodings as JSON does
    except OSError as error:
        raise UserError(f"{path}: cannot read the configuration: {error.strerror}") from None
    except UnicodeDecodeError:
        raise UserError(f"{path}: not UTF-8 text; save it as UTF-8") from None


def slips_in(path: Path) -> tuple[list[str], bool]:
    """The slips of typing that keep a file from loading, if any do, and whether nothing else does."""
    text = read_text(path)
    return _slips_behind(text, fault) if (fault := _fault_in(text)) else ([], False)


def _config_in(text: str) -> Config:
    try:
        return Config.model_validate(strict_yaml.parse(text))
    except ValidationError as error:
        raise UserError(describe(error, strict_yaml.line_finder(text))) from None


def _fault_in(text: str) -> str:
    try:
        _config_in(text)
    except UserError as fault:
        return str(fault)
    return ""


def _explained(text: str, fault: str) -> str:
    found, is_all = _slips_behind(text, fault)
    return "; ".join(found if is_all else [*found, fault])


def _slips_behind(text: str, fault: str) -> tuple[list[str], bool]:
    """Slips are blamed if mending them changes the fault, or they lie on its line. Also whether they are all of it."""
    mended, found = slips.mend(text)
    remaining = _fault_in(mended) if found else fault
    blamed = [slip for slip in found if remaining != fault or slip.partition(":")[0] == fault.partition(":")[0]]
    more = len(blamed) - _MOST_SLIPS_SHOWN
    return [*blamed[:_MOST_SLIPS_SHOWN], *[f"and {more} more of the kind"] * (more > 0)], not remaining
