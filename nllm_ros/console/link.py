"""What the console needs from the other nodes."""

from concurrent.futures import Future
from dataclasses import dataclass
from typing import Literal, Protocol, TypeAlias

from nllm_ros.domain.wire import Approval

Service: TypeAlias = Literal["hold", "land", "return_home", "resume"]


@dataclass(frozen=True, slots=True)
class ServiceReply:
    ok: bool
    reply: str


class RosLink(Protocol):
    """Called from the server's thread. No method blocks."""

    def commander_is_up(self) -> bool: ...

    def say(self, text: str) -> None: ...

    def answer(self, approval: Approval) -> None: ...

    def stop(self) -> None: ...

    def call(self, service: Service) -> "Future[ServiceReply] | None":
        """None if no bridge offers the service: a request is never left waiting for one to appear.

        Cancelling the future forgets the request.
        """
