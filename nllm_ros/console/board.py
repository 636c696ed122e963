"""What the console has heard, kept so that a page opened late or reloaded shows the whole flight.

It reads no clock and does no I/O: ``now`` is monotonic seconds.
"""

import itertools
import math
import secrets
from collections import deque
from dataclasses import replace
from typing import Any, NamedTuple, TypeAlias

from nllm_ros.console.album import Album
from nllm_ros.console.awaited import Awaited
from nllm_ros.console.question import Question, asked_by
from nllm_ros.console.work import Work
from nllm_ros.domain.capture import Capture, CaptureNote
from nllm_ros.domain.codes.flight import FlightCode
from nllm_ros.domain.conversation import is_a_break
from nllm_ros.domain.docket import Docket
from nllm_ros.domain.vehicle import Pose, Vehicle
from nllm_ros.domain.wire import Approval, Decision, Progress

Heard: TypeAlias = Vehicle | Decision | Progress | Docket | Capture | CaptureNote | str
"""Plain text is from ``reply``."""
Json: TypeAlias = dict[str, Any]

MOST_LINES = 300
MOST_TRACK_POINTS = 6000
TRACK_SPACING_M = 1.0
COMMANDER_SILENCE_S = 3.0
_ECHO_S = 0.7
_SAID_BY_THE_READ_BACK = ("accepted", "step")
_CROSSING_S = 1.0  # a decision and a docket come on different topics, so either may overtake the other
_UNANSWERED = {
    "sentence": "この文に返事がなく、届いたかどうか分かりません。送り直しはしていません。機体を見て、急ぐときはボタンか送信機で操作してください。",
    "approval": "承認・却下に返事がなく、届いたかどうか分かりません。送り直しはしていません。機体の様子を確かめてください。",
}
_FORGOTTEN = "承認待ちだった計画は、指示の受付（コマンダー）にもう残っていません。必要ならもう一度指示してください。"


class _Held(NamedTuple):
    decision: Decision
    heard_at: float
    expires_at: float


def lands(decision: Decision) -> bool:
    """Its last altitude does not tell: over terrain a landing may end at any, and a flight at 0."""
    return decision.end is not None and not decision.end.airborne


class Board:
    def __init__(self) -> None:
        self.vehicle: Vehicle | None = None
        self.awaited = Awaited()
        self.work = Work()
        self.album = Album()
        self.called_home = False  # the bridge has said that the battery only just covers the way home
        self._vehicle_heard = 0.0
        self._airborne = False  # when the position was last known
        self._lessons = 0  # counts the changes in what has been taught, at each of which a page asks for the map again
        self._docket_heard = math.inf
        self._session = secrets.token_hex(4)
        self._numbers = itertools.count(1)
        self._lines: deque[tuple[int, Json]] = deque(maxlen=MOST_LINES)
        self._track: deque[tuple[int, Pose]] = deque(maxlen=MOST_TRACK_POINTS)
        self._held: dict[str, _Held] = {}
        self._question: Question | None = None
        self._decided: deque[str] = deque(maxlen=MOST_LINES)
        self._answered: Approval | None = None
        self._homing: str | None = None  # the plan that flies home by the bridge's own way, and so in Hold
        self._told: deque[tuple[float, str]] = deque(maxlen=MOST_LINES)
        self._replies: deque[tuple[float, str]] = deque(maxlen=MOST_LINES)

    def hear(self, message: Heard, now: float) -> None:
        match message:
            case Vehicle():
                self._hear_vehicle(message, now)
            case Decision():
                self._hear_decision(message, now)
            case Progress():
                self._hear_progress(message, now)
            case Docket():
                self._hear_docket(message, now)
            case Capture() | CaptureNote():
                self.album.add(message)
            case str():
                self._replies.append((now, message))
        self._catch_up(now)

    def holds(self, plan_id: str, now: float) -> bool:
        return plan_id in self._held and now < self._held[plan_id].expires_at

    def held(self, plan_id: str) -> Decision | None:
        return self._held[plan_id].decision if plan_id in self._held else None

    def question(self, now: float) -> Question | None:
        """None too while a later sentence is on its way, since that may raise a question of its own."""
        last = self._question
        return last if last and not (last.closed or now >= last.expires_at or self.awaited) else None

    def close_question(self) -> None:
        self._question = self._question and replace(self._question, closed=True)

    def view(self, cursor: str, now: float) -> Json:
        """The present, and the lines and track since ``cursor``, which an earlier view gave."""
        self._catch_up(now)
        session, _, number = cursor.partition("-")
        continues = session == self._session and number.isdecimal() and len(number) < 20
        since = int(number) if continues else 0
        busy = self.vehicle and self.vehicle.busy
        question = self.question(now)
        return {
            "v": 1,
            "cursor": f"{self._session}-{next(self._numbers)}",
            "continues": continues,
            "vehicle": self.vehicle and self.vehicle.model_dump(mode="json", exclude={"taught"}),
            "lessons": self._lessons,
            "age_s": now - self._vehicle_heard if self.vehicle else None,
            **self.work.view(self.vehicle or Vehicle()),
            "captures": self.album.latest,
            "homing": busy is not None and busy == self._homing,
            "waited_s": self.awaited.longest_wait_s(now),
            "held": [
                decision.model_dump(include={"id", "text", "reply", "path", "expires_s", "unused", "read_back"})
                | {"left_s": expires_at - now, "answering": self.awaited.find("approval", decision.id) is not None}
                | {"guess": decision.layer == "grounding", "lands": lands(decision)}
                for decision, _, expires_at in self._held.values()
                if now < expires_at
            ],
            "question": question and {"id": question.id, "answers": question.answers},
            "lines": [line for at, line in self._lines if at > since],
            "track": [(round(pose.north_m, 1), round(pose.east_m, 1)) for at, pose in self._track if at > since],
        }

    def _hear_vehicle(self, vehicle: Vehicle, now: float) -> None:
        if self.vehicle and is_a_break(self.vehicle, vehicle, was_airborne=self._airborne):
            self.close_question()
        self._lessons += vehicle.taught != (self.vehicle and self.vehicle.taught)
        self.vehicle, self._vehicle_heard = vehicle, now
        pose = vehicle.pose
        self._airborne = pose.airborne if pose else self._airborne
        if pose and not pose.airborne:
            self.called_home = False
        if pose and pose.airborne and (not self._track or pose.distance_to(self._track[-1][1]) >= TRACK_SPACING_M):
            self._track.append((next(self._numbers), pose))

    def _hear_progress(self, progress: Progress, now: float) -> None:
        if progress.code == FlightCode.RETURNING_BY_OWN_WAY.value:
            self._homing = progress.id
        if progress.code == FlightCode.STOPPED.value:
            self.close_question()
        self.called_home |= progress.code == FlightCode.TIME_TO_COME_HOME.value
        if progress.state in _SAID_BY_THE_READ_BACK:
            self.work.hear_step(progress)
        # One stop can be answered up to three times, once for each of the bridge's subscriptions.
        elif progress.reply and not self._was_told(progress.reply, now - _ECHO_S):
            self._write({"kind": "news", "state": progress.state, "code": progress.code, "reply": progress.reply}, now)

    def _hear_decision(self, decision: Decision, now: float) -> None:
        self._question = asked_by(decision, self.vehicle, now)
        was_held = self._held.pop(decision.id, None)
        if decision.verdict == "held" and decision.expires_s is not None:
            self._held[decision.id] = _Held(decision, now, now + decision.expires_s)
            if was_held:  # the docket came first
                return
        else:
            self._decided.append(decision.id)
            self.awaited.settle("approval", decision.id)
        if decision.verdict == "approved":
            self.work.hear_approved(decision)
        # 「はい」 is answered under the id of the plan that it confirms.
        said = "" if was_held and was_held.decision.text == decision.text else decision.text
        if (said or not was_held) and not decision.id.endswith(".halt"):
            self.awaited.settle("sentence", decision.text)
        line = decision.model_dump(include={"id", "verdict", "layer", "code", "proposer", "plan", "reply"})
        self._write(line | {"kind": "decision", "text": said}, now)

    def _hear_docket(self, docket: Docket, now: float) -> None:
        """It gives a new console the held plan, and takes away one that died with its commander."""
        if now - self._docket_heard > COMMANDER_SILENCE_S:  # it may be a new commander, which asked nothing
            self.close_question()
        self._docket_heard = now
        if docket.reading is not None:
            self.awaited.extend("sentence", docket.reading, now)
        if docket.answered and docket.answered != self._answered:
            self._answered = docket.answered
            self._lines.append((next(self._numbers), {"kind": "answer", **docket.answered.model_dump(exclude={"v"})}))
        if docket.held and docket.held.id not in self._decided:
            if docket.held.id not in self._held:
                self._hear_decision(docket.held, now)
            self._held[docket.held.id] = _Held(docket.held, now, now + docket.left_s)
        for plan_id in [plan_id for plan_id, held in self._held.items() if now - held.heard_at > _CROSSING_S]:
            answered = docket.answered and docket.answered.id == plan_id  # its decision waits for a slow disk
            if now < self._held.pop(plan_id).expires_at and not answered:
                self._write({"kind": "news", "state": "cancelled", "code": "ok", "reply": _FORGOTTEN}, now)

    def _catch_up(self, now: float) -> None:
        self._settle_replies(now)
        for sent in self.awaited.take_overdue(now):
            text = sent.key if sent.kind == "sentence" else ""
            self._write({"kind": "unanswered", "text": text, "reply": _UNANSWERED[sent.kind]}, now)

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
        self._lines.append((next(self._numbers), line | {"at": now}))
