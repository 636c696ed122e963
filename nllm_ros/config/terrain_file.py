"""The terrain file, format 1: a NumPy archive of ``about``, which is JSON, ``elevations`` and perhaps ``lifts``."""

import hashlib
import io
import json
import math
import zipfile
import zlib
from pathlib import Path
from tokenize import TokenError
from typing import Annotated, Any, Literal

import numpy as np
import numpy.typing as npt
from pydantic import Field, ValidationError

from nllm_ros.domain.config import Config
from nllm_ros.domain.config.terrain import TerrainConfig
from nllm_ros.domain.errors import UserError, describe
from nllm_ros.domain.record import Record
from nllm_ros.domain.terrain import Terrain
from nllm_ros.domain.vehicle import Anchor

MOST_BYTES = 64 * 1024 * 1024  # packed or unpacked
_FARTHEST_M = 20_000  # from sea level
_GRIDS = ("elevations", "lifts")
_CURE = "import the elevation files again"


class _About(Record):
    v: Literal[1] = 1
    origin: Anchor
    south_m: Annotated[float, Field(ge=-1e6, le=1e6)]
    west_m: Annotated[float, Field(ge=-1e6, le=1e6)]
    cell_m: Annotated[float, Field(ge=0.1, le=1e6)]
    allowance_m: Annotated[float, Field(ge=0)]
    source_cell_m: Annotated[float, Field(gt=0)]
    credit: Annotated[str, Field(max_length=10_000)]


def encode(terrain: Terrain) -> bytes:
    about = _About(**{name: getattr(terrain, name) for name in _About.model_fields.keys() - {"v"}})
    grids: dict[str, Any] = {
        name: grid.astype(np.float32) for name in _GRIDS if (grid := getattr(terrain, name)) is not None
    }
    np.savez_compressed(data := io.BytesIO(), about=about.model_dump_json(), **grids)
    return data.getvalue()


def decode(data: bytes) -> Terrain:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            about, elevations = _about(str(_array(archive, "about"))), _array(archive, "elevations")
            lifts = _array(archive, "lifts") if "lifts.npy" in archive.namelist() else None
    except (zipfile.BadZipFile, zlib.error, EOFError, KeyError, ValueError, NotImplementedError, TokenError):
        if not data.startswith(b"PK"):
            raise UserError("not a terrain file; `nllm-ros site import` makes one of elevation files") from None
        raise UserError(f"truncated, damaged, or not a terrain file; {_CURE}") from None
    if elevations.dtype != np.float32 or elevations.ndim != 2 or min(elevations.shape) < 2:
        raise UserError("its heights are not a grid of 32-bit numbers, at least 2 by 2")
    if (abs(elevations) > _FARTHEST_M).any():
        raise UserError("it holds heights that no ground has")
    if lifts is not None and not (
        lifts.dtype == np.float32 and lifts.shape == elevations.shape and (abs(lifts) <= _FARTHEST_M).all()
    ):
        raise UserError("its lifts are not a number for each of its heights")
    return Terrain(**{name: value for name, value in about if name != "v"}, elevations=elevations, lifts=lifts)


def _about(text: str) -> _About:
    try:
        return _About.model_validate_json(text)
    except ValidationError as error:
        if any(fault["loc"] == ("v",) for fault in error.errors()):
            version = str(json.loads(text)["v"])[:20]
            raise UserError(f"it is in terrain format {version}, and this release reads format 1") from None
        raise UserError(f"its description is wrong: {describe(error)}") from None


def _array(archive: zipfile.ZipFile, name: str) -> npt.NDArray[Any]:
    """NumPy sets aside whatever an array's header claims, so that is looked at first."""
    member = archive.getinfo(f"{name}.npy")
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) or member.flag_bits & 1:
        raise NotImplementedError
    with archive.open(member) as file:
        if np.lib.format.read_magic(file) != (1, 0):
            raise NotImplementedError
        shape, _, dtype = np.lib.format.read_array_header_1_0(file)
        if max(member.file_size, math.prod(shape) * max(dtype.itemsize, 1)) > MOST_BYTES:
            raise UserError(f"larger than {MOST_BYTES >> 20} MiB when unpacked")
        file.seek(0)
        return np.lib.format.read_array(file, allow_pickle=False)


def holding(given: TerrainConfig, data: bytes) -> TerrainConfig:
    """``given`` with the heights in ``data``, and their hash, so that the configuration's digest covers them."""
    sha256, ground = hashlib.sha256(data).hexdigest(), decode(data)
    if given.sha256 not in (None, sha256):
        raise UserError(f"altered or replaced: its SHA-256 is not the one in site.terrain.sha256; {_CURE}")
    return given.holding(ground, sha256, data)


def read_terrain(given: TerrainConfig, path: Path) -> TerrainConfig:
    try:
        if path.exists() and not path.is_file():  # a pipe would never answer
            raise UserError("the terrain is not a plain file")
        with path.open("rb") as file:
            data = file.read(MOST_BYTES + 1)
        if len(data) > MOST_BYTES:
            raise UserError(f"larger than {MOST_BYTES >> 20} MiB, which no terrain file is")
        return holding(given, data)
    except (OSError, ValueError) as error:
        raise UserError(f"{path}: cannot read the terrain: {getattr(error, 'strerror', error)}") from None
    except UserError as fault:
        raise UserError(f"{path}: {fault}") from None


def with_terrain(config: Config, folder: Path) -> Config:
    """The configuration with the heights of its terrain, which it names from ``folder``."""
    given = config.site.terrain
    return on_terrain(config, read_terrain(given, folder / given.file)) if given else config


def on_terrain(config: Config, terrain: TerrainConfig) -> Config:
    return config.model_copy(update={"site": config.site.model_copy(update={"terrain": terrain})})
