"""The ``map`` section of the configuration. It is only ever drawn, so no decision depends on it."""

from typing import Annotated

from pydantic import Field

from nllm_ros.domain.record import Record

LONGEST_CREDIT = 200


class MapConfig(Record):
    # MBTiles, a folder of XYZ tiles or a GeoTIFF, from the configuration's folder
    background: Annotated[str, Field(min_length=1, max_length=4096, pattern=r"^[^\x00]*$")]
    credit: Annotated[str, Field(max_length=LONGEST_CREDIT)] = ""  # in place of the file's own
