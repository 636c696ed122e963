"""The terrain file, format 1: a NumPy archive of ``about``, which is JSON, and ``elevations``."""

import hashlib
import io
from pathlib import Path
from typing import Literal

import numpy as np

from nllm_ros.domain.config import Config
from nllm_ros.domain.errors import UserError
from nllm_ros.domain.record import Record
from nllm_ros.domain.terrain import Terrain
from nllm_ros.domain.vehicle import Anchor


class _About(Record):
    v: Literal[1] = 1
    origin: Anchor
    south_m: float
    west_m: float
    cell_m: float
    allowance_m: float
    source_cell_m: float
    credit: str


def encode(terrain: Terrain) -> bytes:
    about = _About(**{name: getattr(terrain, name) for name in _About.model_fields.keys() - {"v"}})
    np.savez_compressed(data := io.BytesIO(), about=about.model_dump_json(), elevations=terrain.elevations)
    return data.getvalue()


def decode(data: bytes) -> Terrain:
    with np.load(io.BytesIO(data)) as archive:
        about = dict(_About.model_validate_json(str(archive["about"])))
        del about["v"]
        return Terrain(**about, elevations=archive["elevations"])


def with_terrain(config: Config, folder: Path) -> Config:
    """The configuration with its terrain's heights, and their hash, so that its digest covers them."""
    if (given := config.site.terrain) is None:
        return config
    path = folder / given.file
    try:
        data = path.read_bytes()
    except OSError as error:
        raise UserError(f"{path}: cannot read the terrain: {error.strerror}") from None
    terrain = given.holding(decode(data), hashlib.sha256(data).hexdigest())
    return config.model_copy(update={"site": config.site.model_copy(update={"terrain": terrain})})
