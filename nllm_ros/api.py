"""The public Python interface. Every other module may change between releases."""

from nllm_ros.client import Client, NotHeld, Resumption
from nllm_ros.commander.desk import Desk
from nllm_ros.config.load import load_config
from nllm_ros.domain.errors import UserError
from nllm_ros.domain.vehicle import Vehicle
from nllm_ros.domain.wire import Decision, Progress
from nllm_ros.nodes.client_errors import NoAnswer

__all__ = [
    "Client",
    "Decision",
    "Desk",
    "NoAnswer",
    "NotHeld",
    "Progress",
    "Resumption",
    "UserError",
    "Vehicle",
    "load_config",
]
