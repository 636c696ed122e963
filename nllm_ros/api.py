"""The public Python interface. Every other module may change between releases."""

from nllm_ros.commander.desk import Desk
from nllm_ros.config.load import load_config
from nllm_ros.domain.errors import UserError
from nllm_ros.domain.wire import Decision

__all__ = ["Decision", "Desk", "UserError", "load_config"]
