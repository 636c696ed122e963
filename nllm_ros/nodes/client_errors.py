"""Apart from ``client.py``, so that it can be imported without ROS."""

from nllm_ros.domain.errors import UserError


class NoAnswer(UserError):
    """A node that the call needs was not found, has gone, or did not answer in time."""
