"""The ``model`` section of the configuration."""

from nllm_ros.domain.record import Record


class ModelConfig(Record):
    path: str | None = None
