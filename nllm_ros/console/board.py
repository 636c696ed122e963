"""What the console has heard, kept so that a page opened late or reloaded shows the whole flight.

It reads no clock and does no I/O: ``now`` is monotonic seconds.
"""

import itertools
import secrets
from collections import deque
from typing import Any, TypeAlias

from nllm_ros.domain.vehicle import Pose, Vehicle
from nllm_ros.domain.wire import Decision, Progress

Heard: TypeAlias = Vehicle | Decision | Progress | str
"""Plain text is from ``reply``."""
Json: TypeAlias = dict[str, Any]

MOST_LINES = 300
MOST_TRACK_POINTS = 6000
TRACK_SPACING_M = 1.0
_ECHO_S = 0.7
_SAID_BY_THE_READ_BACK = ("accepted", "step")


class Board:
    def __init__(self) -> None:
        self.vehicle: Vehicle | None = None
        self._vehicle_heard = 0.0
        self._session = secrets.token_hex(4)
        self._numbers = itertools.count(1)
        self._lines: deque[tuple[int, Json]] = deque(maxlen=MOST_LINES)
        self._track: deque[tuple[int, Pose]] = deque(maxlen=MOST_TRACK_POINTS)
        self._held: dict[str, tuple[Decision, float]] = {}
        self._approved: deque[Decision] = deque(maxlen=MOST_LINES)
        self._step: Progress | None = None
        self._told: deque[tuple[float, str]] = deque(maxlen=MOST_LINES)
        self._replies: deque[tuple[float, str]] = deque(maxlen=MOST_LINES)

    def hear(self, message: Heard, now: float) -> None:
        match message:
            case Vehicle():
                self._hear_vehicle(message, now)
            case Decision():
                self._hear_decision(message, now)
            case Progress(state=state) if state in _SAID_BY_THE_READ_BACK:
                self._step = message
            # One stop can be answered up to three times, once for each of the bridge's subscriptions.
            case Progress(reply=reply) if reply and not self._was_told(reply, now - _ECHO_S):
                self._write({"kind": "news", "state": message.state, "code": message.code, "reply": reply}, now)
            case str():
                self._replies.append((now, message))
        self._settle_replies(now)

    def holds(self, plan_id: str, now: float) -> bool:
        return plan_id in self._held and now < self._held[plan_id][1]

    def view(self, cursor: str, now: float) -> Json:
        """The present, and the lines and track since ``cursor``, which an earlier view gave."""
        self._settle_replies(now)
        session, _, number = cursor.partition("-")
        continues = session == self._session and number.isdecimal() and len(number) < 20
        since = int(number) if continues else 0
        busy = self.vehicle and self.vehicle.busy
        step = self._step if self._step and self._step.id == busy else None
        flying = next((decision for decision in reversed(self._approved) if decision.id == busy), None)
        return {
            "v": 1,
            "cursor": f"{self._session}-{next(self._numbers)}",
            "continues": continues,
            "vehicle": self.vehicle and self.vehicle.model_dump(mode="json"),
            "age_s": now - self._vehicle_heard if self.vehicle else None,
            "step": step and [step.step, step.steps],
            "path": flying.path if flying else (),
            "held": [
                decision.model_dump(include={"id", "text", "reply", "path", "expires_s"}) | {"left_s": deadline - now}
                for decision, deadline in self._held.values()
                if now < deadline
            ],
            "lines": [line for at, line in self._lines if at > since],
            "track": [(round(pose.north_m, 1), round(pose.east_m, 1)) for at, pose in self._track if at > since],
        }

    def _hear_vehicle(self, vehicle: Vehicle, now: float) -> None:
        self.vehicle, self._vehicle_heard = vehicle, now
        pose = vehicle.pose
        if pose and pose.airborne and (not self._track or pose.distance_to(self._track[-1][1]) >= TRACK_SPACING_M):
            self._track.append((next(self._numbers), pose))

    def _hear_decision(self, decision: Decision, now: float) -> None:
        answers_a_card = self._held.pop(decision.id, None) is not None
        if decision.verdict == "held" and decision.expires_s is not None:
            self._held[decision.id] = (decision, now + decision.expires_s)
        elif decision.verdict == "approved":
            self._approved.append(decision)
        line = decision.model_dump(include={"verdict", "layer", "code", "proposer", "plan", "reply"})
        self._write(line | {"kind": "decision", "text": "" if answers_a_card else decision.text}, now)

    def _settle_replies(self, now: float) -> None:
        """Most replies repeat a decision or a progress report, just before or after it. The rest are news."""
        while self._replies and now - self._replies[0][0] >= _ECHO_S:
            at, reply = self._replies.popleft()
            if not self._was_told(reply, at - _ECHO_S):
                self._write({"kind": "news", "state": "notice", "code": "ok", "reply": reply}, now)

    def _was_told(self, reply: str, since: float) -> bool:
        return any(at > since and told == reply for at, told in self._told)

    def _write(self, line: Json, now: float) -> None:
        self._told.append((now, line["reply"]))
        self._lines.append((next(self._numbers), line))
