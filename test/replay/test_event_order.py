"""However events fell and however late the recorder heard each topic, a replay repeats what the commander decided.

The commander is the real machine. The bridge, the model and the disk are played here, so that every race can be had.
"""

from dataclasses import replace
from datetime import datetime, timedelta, timezone
from functools import cache

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from nllm_ros.commander import events, machine
from nllm_ros.config.load import SHIPPED, load_config
from nllm_ros.domain.vehicle import Anchor, Autopilot, Home, Pose, Vehicle
from nllm_ros.domain.wire import Approval, Progress
from nllm_ros.inference.engine import Answer
from nllm_ros.replay.bag.masking import masked_text
from nllm_ros.replay.bag.reader import BagMessage
from nllm_ros.replay.bag.timeline import Timeline
from nllm_ros.replay.of_bag import replay_bag

CONFIG = load_config(SHIPPED / "demo.yaml")
BY_MODEL = CONFIG.model_copy(update={"proposer": "model"})
NOON = datetime(2026, 6, 1, 3, tzinfo=timezone.utc)
CLIMB, HIGH, TO_MODEL = "3m上がって", "高度60mまで上昇して", "4m上がって"
FAR = "緯度35.0003、経度139.0003へ移動して"
GUESS, LANDING_GUESS, UNREAD = "ズンドコ3m上がって", "ズンドコ着陸して", "ズンドコして"
SENTENCES = (
    GUESS,
    LANDING_GUESS,
    UNREAD,
    "はい",
    "いいえ",
    CLIMB,
    HIGH,
    TO_MODEL,
    FAR,
    "止まって",
    "止まってから3m上がって",
    "着陸して",
    "緊急停止",
    "撮影して",
    "あ" * 2500,
)
HAPPENINGS = (
    "telemetry",
    "arrive",
    "drift",
    "press_land",
    "stop",
    "resume",
    "answer",
    "answer_land",
    "time_out",
    "approve",
    "deny",
    "wait",
    "expire",
    "restart",
)
TOPICS = ("text", "approval", "decision", "bridge")


@cache
def idle():
    return machine.initial(CONFIG, has_model=True)


class Flight:
    def __init__(self, lags_s, known=()):
        self.lags_s, self.messages, self.now = lags_s, [], 1000.0
        self.state = replace(idle(), known=known)
        self.vehicle = Vehicle(
            epoch="e",
            connected=True,
            armed=True,
            pose=Pose(altitude_m=20, airborne=True),
            battery_pct=90,
            gps=True,
            anchor=Anchor(lat=35, lon=139),
            home=Home(),
            autopilot=Autopilot(low_battery_action=3),
        )
        self.run, self.asked, self.held = "c", None, None
        self.unwritten, self.slow_disk = [], False
        self.telemetry()

    def play(self, name):
        if name in SENTENCES:
            self.record("text", masked_text(name))
            self.state = replace(self.state, config=BY_MODEL if name == TO_MODEL else CONFIG)
            self.step(events.Heard(f"{self.run}-{len(self.messages)}", name))
        else:
            getattr(self, name)()

    def telemetry(self, **changes):
        self.vehicle = self.vehicle.model_copy(update={"stamp": self.now, **changes})
        self.record("vehicle", self.vehicle.model_dump_json(), "bridge")
        self.step(events.VehicleSeen(self.vehicle))

    def arrive(self):
        if plan_id := self.vehicle.busy:
            self.telemetry()
            self.telemetry(busy=None)
            done = Progress(id=plan_id, state="done")
            self.record("progress", done.model_dump_json(), "bridge")
            self.step(events.ProgressSeen(done))

    def press_land(self):
        self.telemetry(busy="land")
        notice = Progress(id=None, state="notice", code="will_land")
        self.record("progress", notice.model_dump_json(), "bridge")
        self.step(events.ProgressSeen(notice))

    def drift(self):
        self.telemetry(pose=Pose(north_m=self.vehicle.pose.north_m + 2, altitude_m=20, airborne=True))

    def stop(self):
        self.telemetry(epoch=self.vehicle.epoch + "s", latched=True, busy=None)

    def resume(self):
        self.telemetry(epoch=self.vehicle.epoch + "r", latched=False)

    def answer(self):
        self.step(events.Proposed(Answer(self.asked or "", "ASCEND(distance=4)", None)))

    def answer_land(self):
        self.step(events.Proposed(Answer(self.asked or "", "LAND()", None)))

    def yes_early(self):
        self.record("text", "はい")
        self.step(events.Heard(f"{self.run}-{len(self.messages)}", "はい", waited_s=1))

    def time_out(self):
        self.step(events.Proposed(Answer(self.asked or "", None, "timeout")))

    def approve(self, approve=True):
        payload = Approval(v=1, id=self.held or "none", approve=approve).model_dump_json()
        self.record("approval", payload)
        self.step(events.ApprovalSeen(payload))

    def deny(self):
        self.approve(False)

    def wait(self, seconds=4):
        self.now += seconds
        self.step(events.Tick())

    def expire(self):
        self.wait(31)
        self.telemetry()

    def restart(self):
        self.time_out()
        self.run, self.state = self.run + "c", replace(idle(), known=self.state.known)
        self.telemetry()

    def stall_disk(self):
        self.slow_disk = True

    def free_disk(self, durable=True):
        self.slow_disk = False
        while self.unwritten:
            self.step(events.Recorded(self.unwritten.pop(0), durable))

    def fail_disk(self):
        self.free_disk(durable=False)

    def wake(self):
        self.step(events.Woke(10))

    def record(self, topic, data, source=None):
        self.messages.append(BagMessage(topic, 1.7e9 + self.now + self.lags_s[source or topic], data))

    def step(self, what):
        self.now += 0.001
        self.state, effects = machine.step(self.state, events.Event(what, self.now, NOON + timedelta(seconds=self.now)))
        for effect in effects:
            match effect:
                case events.Commit(receipt=int(receipt)):
                    self.unwritten.append(receipt)
                case events.Infer():
                    self.asked = effect.id
                case events.Fly(plan) if plan.steps[0].kind != "shoot":
                    self.vehicle = self.vehicle.model_copy(update={"busy": plan.id})
                case events.Announce(decision):
                    self.held = decision.id if decision.verdict == "held" else self.held
                    self.record("decision", decision.model_dump_json())
        if not self.slow_disk:
            self.free_disk()

    def replayed(self, config=CONFIG, **how):
        timeline = Timeline(sorted(self.messages, key=lambda message: message.time_s))
        return replay_bag(timeline, config, **({"recorded": True} | how))


def flown(*script, lags_s=None, known=()):
    flight = Flight(lags_s or dict.fromkeys(TOPICS, 0), known)
    for name in script:
        flight.play(name)
    return flight


def differences(comparisons):
    return [comparison.describe() for comparison in comparisons if comparison.differs]


def codes(comparisons):
    return [comparison.replayed and comparison.replayed.code for comparison in comparisons]


@settings(max_examples=100)
@given(
    st.lists(st.sampled_from(SENTENCES + HAPPENINGS), min_size=3, max_size=14),
    st.fixed_dictionaries(dict.fromkeys(TOPICS, st.sampled_from([0, 0.0025, 0.05]))),
)
@example([TO_MODEL, "stop", "resume", "answer"], {"text": 0.05, "approval": 0, "decision": 0, "bridge": 0})
@example([CLIMB, "止まってから3m上がって", "arrive"], {"text": 0, "approval": 0, "decision": 0, "bridge": 0.05})
@example([HIGH, "stop", "approve"], {"text": 0, "approval": 0, "decision": 0.05, "bridge": 0.05})
def test_any_flight_replays_with_no_difference(script, lags_s):
    assert differences(flown(*script, "time_out", "撮影して", lags_s=lags_s).replayed()) == []


def test_a_model_that_was_slow_timed_out_or_overtaken_is_replayed_without_the_model():
    comparisons = flown(TO_MODEL, TO_MODEL, "time_out", TO_MODEL, "stop", "resume", TO_MODEL, "answer").replayed()
    assert codes(comparisons)[:3] == ["still_thinking", "model_timeout", "overtaken"]
    assert (comparisons[3].replayed.proposer, comparisons[3].replayed.plan) == ("model", "ASCEND(distance=4)")
    assert differences(comparisons) == []


def test_a_disk_or_a_process_that_faltered_in_flight_falters_in_the_replay():
    script = ("stall_disk", CLIMB, "fail_disk", "stall_disk", CLIMB, "stop", "free_disk", "resume", "wake", CLIMB)
    comparisons = flown(*script).replayed()
    assert codes(comparisons) == ["not_recorded", "overtaken", "heard_late"]
    assert differences(comparisons) == []


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ((UNREAD, "answer_land", "はい", "はい"), ["unfamiliar_wording", "ok", "nothing_to_confirm"]),
        ((UNREAD, "answer_land", "いいえ"), ["unfamiliar_wording", "declined"]),
        ((UNREAD, "answer_land", "yes_early"), ["unfamiliar_wording", "superseded", "answered_too_soon"]),
        (("stall_disk", UNREAD, "answer_land", "はい", "free_disk"), ["superseded", "answered_too_soon"]),
        ((CLIMB, UNREAD, "answer_land", "arrive", "はい"), ["ok", "ok", "unfamiliar_wording", "ok"]),
        ((CLIMB, LANDING_GUESS, "arrive", "はい"), ["ok", "ok", "unfamiliar_wording", "ok"]),
        ((HIGH, "はい", "approve"), ["high", "needs_an_approver", "ok"]),
    ],
)
def test_a_read_back_and_its_answer_replay_exactly(script, expected):
    comparisons = flown(*script).replayed()
    assert (codes(comparisons), differences(comparisons)) == (expected, [])


def test_a_chosen_proposer_takes_the_place_of_the_recorded_answer():
    flight = flown(TO_MODEL, "answer")
    (alone,) = flight.replayed(recorded=False)
    assert (alone.recorded.proposer, alone.replayed.proposer) == ("model", "phrases")
    (other,) = flight.replayed(
        BY_MODEL,
        recorded=False,
        model=lambda question: events.Proposed(Answer(question.id, "ASCEND(distance=30)", None)),
    )
    assert (other.differs, other.replayed.layer) == (True, "grounding")


def test_coordinates_approved_on_an_earlier_flight_are_not_asked_about_again():
    (comparison,) = flown(FAR, known=((35.0003, 139.0003),)).replayed()
    assert (comparison.replayed.verdict, comparison.differs) == ("approved", False)


def test_a_plan_that_only_the_replay_approves_does_not_make_the_next_one_busy():
    looser = CONFIG.model_copy(update={"approval": CONFIG.approval.model_copy(update={"above_altitude_m": 100})})
    comparisons = flown(HIGH, "deny", CLIMB).replayed(looser)
    assert [comparison.differs for comparison in comparisons] == [True, True, False]


def test_an_approval_that_came_too_late_counts_under_a_longer_expiry():
    patient = CONFIG.model_copy(update={"approval": CONFIG.approval.model_copy(update={"expires_s": 60})})
    _, ending = flown(HIGH, "expire", "approve").replayed(patient)
    assert (ending.recorded.code, ending.replayed.verdict) == ("expired", "approved")


def test_a_yes_that_waited_through_a_stall_is_refused_in_the_replay_too():
    flight = flown(GUESS)
    flight.step(events.Proposed(Answer(flight.asked, "ASCEND(distance=3)", None)))
    for name in ("wait", "telemetry", "wake", "はい"):
        flight.play(name)
    comparisons = flight.replayed()
    assert (codes(comparisons)[-1], differences(comparisons)) == ("heard_late", [])
