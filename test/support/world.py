"""The bridge's executor and the stand-in PX4 in one process, joined by real MAVLink bytes, on an injected clock."""

import itertools
import math
from collections.abc import Callable
from datetime import datetime, timedelta, timezone

from nllm_ros.domain.config import Config
from nllm_ros.domain.result import Ok
from nllm_ros.domain.steps import Steps
from nllm_ros.domain.taught import Taught
from nllm_ros.domain.vehicle import Vehicle
from nllm_ros.domain.wire import ApprovedPlan, Progress
from nllm_ros.flight import events, executor
from nllm_ros.flight.kill_switch import Switch
from nllm_ros.flight.ledger import Ledger
from nllm_ros.flight.link import px4
from nllm_ros.flight.link.codec import Codec
from nllm_ros.flight.watch import view
from nllm_ros.safety import schema
from nllm_ros.safety.resolve import resolve
from nllm_ros.safety.validator import validate
from nllm_ros.sim import Setup, StandIn, Truth

NOON = datetime(2026, 6, 1, 3, tzinfo=timezone.utc)
ENDS = ("done", "refused", "failed", "cancelled")
PLACES = {
    "A地点": {"north_m": 50, "east_m": 0},
    "B地点": {"north_m": 50, "east_m": 50},
    "C地点": {"north_m": 0, "east_m": 50},
}
_HOUSEKEEPING = ("stream", "ask_heartbeat", "ask_checks", "ask_recording")


def configured(**sections: object) -> Config:
    """The default policy at any hour, with three places and a route. A section that is given replaces its default."""
    site = {"places": PLACES, "routes": {"外周": list(PLACES)}}
    return Config.model_validate({"version": 1, "budget": {"hours": "any"}, "site": site, **sections})


class World:
    """``speedup`` is how much faster the vehicle's clock runs than the bridge's. Durations here are the vehicle's."""

    def __init__(
        self, config: Config | None = None, setup: Setup | None = None, *, speedup: float = 1, tick_s: float = 0.1
    ) -> None:
        self.config, self.speedup, self.tick_s = config or configured(), speedup, tick_s
        self.sim = StandIn(setup)
        self.inject = self.sim.inject
        self.wall_at_zero = NOON
        self.disk = "working"  # or "full", or "hung": what becomes of an audit record
        self.state_disk = "working"  # likewise, of what is taught
        self.alive = True  # False is a dead bridge: the vehicle flies on, unheard
        self.progress: list[Progress] = []
        self.logs: list[events.Log] = []
        self.packets: list[tuple[float, object]] = []
        self.trail: list[Truth] = []
        self.latch_on_disk = False
        self.ledger_on_disk = Ledger().model_dump_json()
        self.taught_on_disk: str | None = None
        self._numbers = itertools.count(1)
        self.restart()

    @classmethod
    def on_the_ground(cls, *arguments, **options) -> "World":
        world = cls(*arguments, **options)
        world.until(lambda: world.vehicle.home and world.vehicle.autopilot.return_altitude_m is not None)
        world.run(1)
        return world

    @classmethod
    def in_the_air(cls, *arguments, altitude_m: float = 10, **options) -> "World":
        world = cls.on_the_ground(*arguments, **options)
        world.fly(f"TAKEOFF(altitude={altitude_m})")
        world.run(2)
        return world

    @property
    def now_s(self) -> float:
        return self.sim.now_s

    @property
    def monotonic(self) -> float:
        return 1000 + self.now_s / self.speedup

    @property
    def wall(self) -> datetime:
        return self.wall_at_zero + timedelta(seconds=self.now_s / self.speedup)

    @property
    def truth(self) -> Truth:
        return self.sim.truth

    @property
    def vehicle(self) -> Vehicle:
        return view.vehicle_of(self.state)

    def restart(self) -> None:
        """A new bridge, which knows only what the last one wrote to disk."""
        switch = Switch(f"life{next(self._numbers)}", self.latch_on_disk)
        ledger = Ledger.model_validate_json(self.ledger_on_disk)
        taught = self.taught_on_disk and Taught.model_validate_json(self.taught_on_disk)
        self.alive, self.codec = True, Codec(awaited=ledger.claimed_system)
        self.state = executor.initial(self.config, ledger, switch, self.monotonic, self.wall, taught)

    def handle(self, what: events.Happening) -> tuple[events.Effect, ...]:
        self.state, effects = executor.step(self.state, events.Event(what, self.monotonic, self.wall))
        for effect in effects:
            match effect:
                case events.Send(packet):
                    self.packets.append((self.now_s, packet))
                    self.sim.receive(self.codec.write(packet))
                case events.Tell(progress):
                    self.progress.append(progress)
                case events.Log():
                    self.logs.append(effect)
                case events.KeepLatch(latched):
                    self.latch_on_disk = latched
                case events.KeepLedger(ledger):
                    self.ledger_on_disk = ledger.model_dump_json()
        for effect in effects:
            if isinstance(effect, events.Log) and effect.receipt_for and self.disk != "hung":
                self.handle(events.PlanRecorded(effect.receipt_for, durable=self.disk == "working"))
            if isinstance(effect, events.KeepTaught) and self.state_disk != "hung":
                if self.state_disk == "working":
                    self.taught_on_disk = effect.taught.model_dump_json()
                self.handle(events.TaughtWritten(effect.write, durable=self.state_disk == "working"))
        return effects

    def tick(self) -> None:
        self.hear(b"".join(self.sim.advance(self.now_s + self.tick_s)))
        self.trail.append(self.truth)

    def hear(self, data: bytes) -> None:
        if self.alive:
            self.handle(events.Tick(tuple(self.codec.read(data))))

    def run(self, seconds: float) -> None:
        for _ in range(round(seconds / self.tick_s)):
            self.tick()

    def until(self, condition: Callable[[], object], within_s: float = 300) -> None:
        deadline_s = self.now_s + within_s
        while not condition():
            assert self.now_s < deadline_s, f"not within {within_s} s: {self.truth}, after {self.progress[-3:]}"
            self.tick()

    def stop(self) -> Progress:
        """Returns the bridge's answer."""
        pause = executor.pause_for_stop(self.state)
        effects = self.handle(events.StopPressed("emergency_stop"))
        assert pause is None or effects[0] == events.Send(pause), "the bridge would have sent another pause first"
        return next(effect.progress for effect in effects if isinstance(effect, events.Tell))

    def call(self, service: events.ServiceName) -> events.ServiceAnswer:
        return next(
            effect for effect in self.handle(events.ServiceCall(service)) if isinstance(effect, events.ServiceAnswer)
        )

    def approve(self, plan: str | Steps) -> ApprovedPlan:
        """What a commander that checked nothing would publish now, for steps or a plan in the command language."""
        vehicle = self.vehicle
        steps = self._resolve(plan) if isinstance(plan, str) else plan
        return ApprovedPlan(
            id=f"plan{next(self._numbers)}",
            epoch=vehicle.epoch,
            stamp=vehicle.stamp,
            plan=plan if isinstance(plan, str) else "",
            start=vehicle.start,
            steps=steps,
        )

    def send(self, plan: str | Steps | ApprovedPlan) -> str:
        """Returns the plan's id."""
        approved = plan if isinstance(plan, ApprovedPlan) else self.approve(plan)
        self.handle(events.PlanArrived(approved.model_dump_json()))
        return approved.id

    def ending(self, plan_id: str) -> Progress | None:
        return next((p for p in reversed(self.progress) if p.id == plan_id and p.state in ENDS), None)

    def finish(self, plan_id: str, within_s: float = 600) -> Progress:
        self.until(lambda: self.ending(plan_id), within_s)
        return self.ending(plan_id)

    def attempt(self, plan: str | Steps | ApprovedPlan) -> Progress:
        return self.finish(self.send(plan))

    def fly(self, plan: str | Steps) -> Progress:
        ending = self.attempt(plan)
        assert ending.state == "done", ending
        return ending

    def cruise(self, plan: str = "MOVE(direction='north', distance=150)") -> str:
        """Begin a plan, and return its id once the vehicle is up to speed."""
        plan_id = self.send(plan)
        self.until(lambda: self.truth.speed_mps > 4.5, 30)
        return plan_id

    def commands(self, since_s: float = 0) -> list[px4.Command]:
        """What we have sent that could move the vehicle or its camera."""
        sent = (packet for at_s, packet in self.packets if at_s >= since_s and isinstance(packet, px4.Command))
        return [command for command in sent if command.name not in _HOUSEKEEPING]

    def codes(self) -> list[str]:
        return [progress.code for progress in self.progress]

    def distance_to(self, north_m: float, east_m: float, altitude_m: float) -> float:
        truth = self.truth
        return math.dist((truth.north_m, truth.east_m, truth.altitude_m), (north_m, east_m, altitude_m))

    def is_at_rest(self, seconds: float = 10) -> bool:
        """Let it brake, and then see whether it stays put for this long."""
        self.run(8)
        was = self.truth
        self.run(seconds)
        turned_deg = abs((self.truth.heading_deg - was.heading_deg + 180) % 360 - 180)
        return self.distance_to(was.north_m, was.east_m, was.altitude_m) < 0.5 and turned_deg < 2

    def _resolve(self, text: str) -> Steps:
        calls = schema.parse(text)
        plan = validate(calls.value, self.config.site) if isinstance(calls, Ok) else calls
        parts = resolve(plan.value, view.situation_of(self.state)) if isinstance(plan, Ok) else plan
        if not isinstance(parts, Ok):
            raise ValueError(f"{text}: {parts.error}")
        return tuple(step for part in parts.value for step in part.steps)
