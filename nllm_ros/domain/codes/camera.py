"""Photographs on the move and at intervals, notes, and a job in the bridge's hands."""

from nllm_ros.domain.refusal import Code


class CameraCode(Code):
    pass
