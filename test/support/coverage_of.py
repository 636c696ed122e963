"""What photographs show, by arithmetic of its own. A shot has ``north_m``, ``east_m``, ``altitude_m`` and ``heading_deg``."""

import math

import numpy as np

from support.works import CAMERA

_FIELD_NORTH, _FIELD_EAST = np.meshgrid(np.linspace(-85, -25, 31), np.linspace(25, 105, 41))
_TOWER, _TOWER_RADIUS_M = (55, 0), 4


def assert_the_field_is_covered(shots):
    """With the camera straight down, and the top of its picture towards the nose."""
    seen = np.zeros(_FIELD_NORTH.shape, int)
    for shot in shots:
        north, east, nose = _FIELD_NORTH - shot.north_m, _FIELD_EAST - shot.east_m, math.radians(shot.heading_deg)
        ahead, right = north * math.cos(nose) + east * math.sin(nose), east * math.cos(nose) - north * math.sin(nose)
        half = shot.altitude_m / CAMERA["focal_length_mm"] / 2
        seen += (abs(ahead) <= half * CAMERA["sensor_height_mm"]) & (abs(right) <= half * CAMERA["sensor_width_mm"])
    assert seen.min() >= 4
    assert seen[20, 15] >= 12
    assert len(shots) <= 140


def assert_the_tower_is_inspected(shots, standoff_m=8, heights_m=(10, 20, 30)):
    sides = set()
    for shot in shots:
        north_m, east_m = _TOWER[0] - shot.north_m, _TOWER[1] - shot.east_m
        inwards_deg = math.degrees(math.atan2(east_m, north_m))
        assert abs(math.hypot(north_m, east_m) - _TOWER_RADIUS_M - standoff_m) <= 1.5, shot
        assert abs(math.remainder(shot.heading_deg - inwards_deg, 360)) <= 12, shot
        sides |= {
            (height_m, round(inwards_deg / 90) % 4) for height_m in heights_m if abs(shot.altitude_m - height_m) < 1.5
        }
    assert len(sides) == 4 * len(heights_m)


def apart_m(one, other):
    return math.dist(*((each.north_m, each.east_m, each.altitude_m) for each in (one, other)))


def repeats(shots):
    return sum(any(apart_m(shot, earlier) < 2.5 for earlier in shots[:index]) for index, shot in enumerate(shots))
