"""Takes what has arrived but has not had its turn. rclpy's executor hands over one message at a time, oldest first."""

from collections.abc import Iterator
from typing import Any

from nllm_ros.nodes.qos import EVENTS


def waiting_texts(subscription: Any, most: int = EVENTS.depth) -> Iterator[str]:
    for _ in range(most):
        with subscription.handle:
            taken = subscription.handle.take_message(subscription.msg_type, False)
        if taken is None:
            return
        yield taken[0].data


def waiting_calls(service: Any) -> list[Any]:
    """Their headers, with which each must be answered."""
    headers = []
    with service.handle:
        while (taken := service.handle.service_take_request(service.srv_type.Request)) and taken[1] is not None:
            headers.append(taken[1])
    return headers
