"""``site.terrain``. The heights are in a file of their own, which ``config.terrain_file`` reads."""

from typing import Annotated

from pydantic import Field, PrivateAttr

from nllm_ros.domain.record import Record
from nllm_ros.domain.terrain import UNKNOWN_GROUND, Terrain


class TerrainConfig(Record):
    file: Annotated[str, Field(min_length=1, max_length=4096)]  # from the configuration's folder
    sha256: Annotated[str, Field(pattern=r"^[0-9a-f]{64}$")] | None = None
    clearance_m: Annotated[float, Field(gt=0, le=150)] | None = None  # if more than ``limits.min_altitude_m``

    _ground: Terrain = PrivateAttr(default_factory=lambda: UNKNOWN_GROUND)
    _data: bytes = PrivateAttr(default=b"")

    @property
    def ground(self) -> Terrain:
        """Until the file has been read, no height is known."""
        return self._ground

    @property
    def data(self) -> bytes:
        """The file as it was read, for a log or a bag to keep."""
        return self._data

    def holding(self, ground: Terrain, sha256: str, data: bytes = b"") -> "TerrainConfig":
        loaded = self.model_copy(update={"sha256": sha256})
        loaded._ground, loaded._data = ground, data
        return loaded
