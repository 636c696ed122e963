"""What the page asks to have painted, and what it gets."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from nllm_ros.domain.geodesy import to_global
from nllm_ros.domain.record import Record
from nllm_ros.domain.vehicle import Anchor

LONGEST_SIDE_PX = 2048


class View(Record):
    """North is up, and the middle is so far from the anchor."""

    north_m: Annotated[float, Field(ge=-1e7, le=1e7)]
    east_m: Annotated[float, Field(ge=-1e7, le=1e7)]
    pixel_m: Annotated[float, Field(ge=0.001, le=2000)]
    width: Annotated[int, Field(ge=1, le=LONGEST_SIDE_PX)]
    height: Annotated[int, Field(ge=1, le=LONGEST_SIDE_PX)]

    @property
    def size(self) -> tuple[int, int]:
        return self.width, self.height

    @property
    def corners(self) -> list[tuple[float, float]]:
        """North and east, anticlockwise from the north-west, which is the order that Pillow takes them in."""
        up_m, right_m = self.height * self.pixel_m / 2, self.width * self.pixel_m / 2
        signs = ((1, -1), (-1, -1), (-1, 1), (1, 1))
        return [(self.north_m + up * up_m, self.east_m + right * right_m) for up, right in signs]

    def corners_from(self, anchor: Anchor) -> list[tuple[float, float]]:
        """Latitude and longitude."""
        return [to_global(anchor, *corner) for corner in self.corners]


@dataclass(frozen=True, slots=True)
class Painting:
    jpeg: bytes = b""
    credits: tuple[str, ...] = ()
    fault: str = ""  # why the background is missing from it, in Japanese
