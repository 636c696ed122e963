"""What is taught in flight."""

from nllm_ros.domain.refusal import Code


class TeachingCode(Code):
    pass
