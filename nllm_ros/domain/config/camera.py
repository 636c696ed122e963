"""The ``camera`` section of the configuration. The sensor's width lies across the nose."""

from typing import Annotated, TypeAlias

from pydantic import Field

from nllm_ros.domain.record import Record

_Millimetres: TypeAlias = Annotated[float, Field(ge=0.1, le=10_000)]
_Pixels: TypeAlias = Annotated[int, Field(ge=1, le=1_000_000)]


class CameraConfig(Record):
    sensor_width_mm: _Millimetres
    sensor_height_mm: _Millimetres
    focal_length_mm: _Millimetres
    width_px: _Pixels
    height_px: _Pixels
    min_interval_s: Annotated[float, Field(ge=0, le=600)] = 2  # on the vehicle's clock

    def footprint_m(self, distance_m: float) -> tuple[float, float]:
        """The width and the height of what a picture shows of a surface that it faces squarely."""
        scale = distance_m / self.focal_length_mm
        return self.sensor_width_mm * scale, self.sensor_height_mm * scale

    def gsd_cm(self, distance_m: float) -> float:
        """How much of that surface one pixel shows, the coarser way."""
        width_m, height_m = self.footprint_m(distance_m)
        return 100 * max(width_m / self.width_px, height_m / self.height_px)
