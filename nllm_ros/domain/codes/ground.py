"""The ground and the wind."""

from enum import auto

from nllm_ros.domain.refusal import Code


class GroundCode(Code):
    NO_TERRAIN = auto()
    TERRAIN_TOO_COARSE = auto()
    TAKE_OFF_GROUND_UNKNOWN = auto()
    NO_ROOM_OVER_THE_TAKE_OFF = auto()
    GROUND_UNKNOWN = auto()
    TOO_NEAR_THE_GROUND = auto()
    TOO_FAR_ABOVE_THE_GROUND = auto()
    ASKED_TOO_NEAR_THE_GROUND = auto()
    ALREADY_HIGHER = auto()
    ALREADY_LOWER = auto()
    TOO_WINDY = auto()
    # offers
    ALTITUDE_THAT_WORKS = auto()
    HEIGHT_THAT_WORKS = auto()
    # the guard
    OVER_UNKNOWN_GROUND = auto()
    WIND_OVER_THE_LIMIT = auto()
