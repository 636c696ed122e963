"""The Japanese for ``CameraCode``."""

from nllm_ros.domain.refusal import Code

WORDING: dict[Code, str] = {}
