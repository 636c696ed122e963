"""The ground and the wind."""

from enum import auto

from nllm_ros.domain.refusal import Code


class GroundCode(Code):
    NO_TERRAIN = auto()
    GROUND_UNKNOWN = auto()
