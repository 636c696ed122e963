"""The Japanese for ``TeachingCode``."""

from nllm_ros.domain.refusal import Code

WORDING: dict[Code, str] = {}
