"""The photographs and notes that the map shows. A page asks only for those that it lacks, a batch at a time."""

import itertools
import math
from collections.abc import Hashable, Sequence
from typing import Any, NamedTuple

from nllm_ros.domain.capture import Capture, CaptureNote
from nllm_ros.domain.config.camera import CameraConfig
from nllm_ros.domain.geodesy import to_local
from nllm_ros.domain.job import MOST_MARKS
from nllm_ros.domain.terrain import Terrain
from nllm_ros.domain.vehicle import Anchor

MOST_KEPT = MOST_MARKS
BATCH = 500
_LOOKS_DOWN_DEG = -80


class Entry(NamedTuple):
    serial: int
    item: Capture | CaptureNote
    is_old: bool  # so it is shown only while its job is unfinished


class Album:
    def __init__(self) -> None:
        self.latest = 0
        self._entries: dict[Hashable, Entry] = {}

    def add(self, item: Capture | CaptureNote, *, is_old: bool = False) -> None:
        """A photograph that comes again replaces itself, but is never unconfirmed again."""
        key = item.number if isinstance(item, Capture) else item
        had = self._entries.get(key)
        if had and (not isinstance(had.item, Capture) or had.item.confirmed):
            return
        self.latest += 1
        self._entries.pop(key, None)
        self._entries[key] = Entry(self.latest, item, is_old)
        if len(self._entries) > MOST_KEPT:
            del self._entries[next(iter(self._entries))]

    def after(self, serial: int) -> list[Entry]:
        newer = list(itertools.takewhile(lambda entry: entry.serial > serial, reversed(self._entries.values())))
        return newer[::-1][:BATCH]


def as_drawn(
    entries: Sequence[Entry],
    camera: CameraConfig | None,
    anchor: Anchor | None,
    terrain: Terrain | None,
    take_off: tuple[float, float],
) -> list[dict[str, Any]]:
    drawn = []
    for _, item, is_old in entries:
        at = _position(item, anchor)
        shown = item.model_dump(
            include={"kind", "number", "utc_s", "altitude_m", "confirmed", "job", "plan_id", "text"}
        )
        if isinstance(item, Capture) and camera and at:
            rise_m = float(terrain.elevations_m(at)[0] - terrain.elevations_m(take_off)[0]) if terrain else 0
            shown["footprint"] = _footprint(item, camera, rise_m)
        drawn.append(shown | {"at": at, "old": is_old})
    return drawn


def _position(item: Capture | CaptureNote, anchor: Anchor | None) -> tuple[float, float] | None:
    """By latitude and longitude if it can, since the log may hold pictures that were taken from another anchor."""
    north_m, east_m = item.north_m, item.east_m
    if anchor and item.lat is not None and item.lon is not None:
        north_m, east_m = to_local(anchor, item.lat, item.lon)
    return None if north_m is None or east_m is None else (round(north_m, 1), round(east_m, 1))


def _footprint(capture: Capture, camera: CameraConfig, rise_m: float) -> tuple[float, float, float] | None:
    """Its width, its length along the nose, and the heading. Ground counts as covered only on the camera's word."""
    pitch_deg, heading_deg, altitude_m = capture.pitch_deg, capture.heading_deg, capture.altitude_m
    if not capture.confirmed or pitch_deg is None or heading_deg is None or altitude_m is None:
        return None
    if pitch_deg > _LOOKS_DOWN_DEG or math.isnan(rise_m) or altitude_m <= rise_m:
        return None
    width_m, length_m = camera.footprint_m(altitude_m - rise_m)
    return round(width_m, 1), round(length_m, 1), round(heading_deg, 1)
