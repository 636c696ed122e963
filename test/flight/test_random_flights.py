"""Seeded flights with random plans, faults, stops and restarts, judged by what the stand-in really did."""

import math
import os
import random
from collections.abc import Callable

import pytest
from support.world import World, configured

from nllm_ros.flight.calls import Wakefulness
from nllm_ros.flight.events import ServiceCall
from nllm_ros.sim import Mode, Setup, faults

FLIGHTS = int(os.environ.get("NLLM_TEST_FLIGHTS", 200))
CEILING_M, RANGE_M, FASTEST_MPS = 40, 60, 10
ZONE = {"north_m": 30, "east_m": 25, "radius_m": 10}
BRAKING_M = FASTEST_MPS**2 / 6 + 0.6 * FASTEST_MPS
CONFIG = configured(limits={"max_altitude_m": CEILING_M, "max_range_m": RANGE_M}, site={"no_fly": {"民家": ZONE}})

HARMLESS = (
    faults.Loss(0.3),
    faults.Delay(0.2, 0.1),
    faults.Duplicates(0.3),
    faults.Noise(0.9),
    faults.GroundStation(),
    faults.SecondVehicle(),
)
LATE = (faults.Stragglers(0.05, 8), faults.Stragglers(0.2, 1), faults.LateCopies(2), faults.LateCopies(6))
AILMENTS = (
    faults.LinkLoss(2),
    faults.LinkLoss(6),
    faults.LinkLoss(20),
    faults.LinkLoss(4, "up"),
    faults.LinkLoss(4, "down"),
    faults.Battery(20),
    faults.BatteryUnknown(),
    faults.Stuck(),
    faults.Wind(2, 1),
)
TAKEOVERS = (
    faults.Pilot(0.5, 0),
    faults.Failsafe("return"),
    faults.Failsafe("land"),
    faults.StationGoto(-10, -10, 15),
    faults.StationMode("land"),
    faults.GpsLoss(),
    faults.Reboot(),
)


def any_plan(chance: random.Random) -> str:
    def action() -> str:
        way = chance.choice(["north", "south", "east", "west", "forward", "left"])
        return chance.choice(
            [
                f"MOVE(direction='{way}', distance={chance.randint(1, 70)}, speed={chance.randint(3, FASTEST_MPS)})",
                f"MOVE(direction='{way}', distance={chance.randint(20, 55)})",
                f"ASCEND(distance={chance.randint(1, 35)})",
                f"DESCEND(distance={chance.randint(1, 6)})",
                f"ROTATE(direction='{chance.choice(['left', 'right'])}', angle={chance.randint(5, 360)})",
                f"ORBIT(radius={chance.randint(3, 8)}, direction='{chance.choice(['cw', 'ccw'])}', laps=1)",
                "HOVER(duration=2)",
            ]
        )

    return "; ".join([action(), *chance.choice([[], [action()], ["RTH()"], ["LAND()"]])])


def place(truth) -> tuple[float, float, float]:
    return truth.north_m, truth.east_m, truth.altitude_m


def outside_m(truth) -> float:
    into_zone_m = ZONE["radius_m"] - math.hypot(truth.north_m - ZONE["north_m"], truth.east_m - ZONE["east_m"])
    return max(truth.altitude_m - CEILING_M, math.hypot(truth.north_m, truth.east_m) - RANGE_M, into_zone_m)


class Flight:
    def __init__(self, seed: int) -> None:
        self.chance = chance = random.Random(seed)
        setup = Setup(seed=seed, heading_deg=chance.uniform(0, 360))
        self.world = World.on_the_ground(CONFIG, setup, speedup=chance.choice([1, 1, 5]))
        self.suffered: list[object] = chance.sample(HARMLESS, chance.randint(0, 2))
        self.is_late = chance.random() < 0.5
        self.suffered += chance.sample(LATE, self.is_late)
        for fault in self.suffered:
            self.world.inject(fault)
        self.plans: list[str] = []
        self.taken_over_s = math.inf

    def keep_busy(self, seconds: float) -> None:
        world, until_s = self.world, self.world.now_s + seconds
        while world.now_s < until_s:
            if world.vehicle.start and not world.vehicle.busy and not world.vehicle.moving:
                lift = "" if world.vehicle.start.airborne else f"TAKEOFF(altitude={self.chance.randint(3, 9)}); "
                self.plans.append(world.send(lift + any_plan(self.chance)))
            world.run(self.chance.choice([0.1, 0.3, 1]))

    def suffer(self) -> None:
        fault = self.chance.choice([*AILMENTS, *TAKEOVERS, *[None] * 6, *["restart"] * 3])
        if isinstance(fault, faults.Wind) and self.is_late:
            fault = None  # the stand-in gives ground to the wind at every pause, and a late copy is one more
        if fault == "restart":
            self.world.alive = False
            self.world.run(self.chance.uniform(0.1, 4))
            self.world.restart()
            self.plans.clear()
        elif fault:
            self.world.inject(fault)
        self.suffered += [fault] * bool(fault)
        if fault in TAKEOVERS:
            self.taken_over_s = self.world.now_s

    def race_a_service(self) -> Callable[[], None]:
        """A call is made just before the stop. It is served first, or the bridge freezes and then meets it second."""
        world, service = self.world, self.chance.choice(["hold", "land", "return_home", "resume"])
        self.suffered.append("race")
        if self.chance.random() < 0.5:
            world.call(service)
            world.run(self.chance.choice([0, 0.1, 0.3]))
            return lambda: None
        awake = Wakefulness()
        awake.note(world.monotonic)
        world.hear(b"".join(world.sim.advance(world.now_s + self.chance.uniform(0.5, 1.5) * world.speedup)))

        def serve() -> None:
            awake.note_stop(world.monotonic)
            world.handle(ServiceCall(service, awake.objection(world.monotonic)))

        return serve

    def was_blind_to_a_late_mode(self) -> bool:
        """A late change of mode is known only by its ack, which a link can lose or hold back too."""
        hides_acks = any(
            isinstance(f, faults.Loss | faults.LinkLoss | faults.Stragglers | faults.Delay) for f in self.suffered
        )
        changes_mode = any(command.mode or command.name == "pause" for command in self.world.commands())
        return self.is_late and hides_acks and changes_mode and self.world.vehicle.authority == "ground_station"


@pytest.mark.parametrize("seed", range(FLIGHTS))
def test_no_flight_leaves_the_envelope_moves_after_a_stop_or_hangs(seed):
    flight = Flight(seed)
    world, chance = flight.world, flight.chance
    flight.keep_busy(chance.uniform(0, 30))
    flight.suffer()
    flight.keep_busy(chance.uniform(0, 8))
    taken_over = flight.taken_over_s < math.inf
    stopped_s = None
    if chance.random() < 0.7:
        world.tick()
        serve = flight.race_a_service() if chance.random() < 0.4 else lambda: None
        stopped_s, sent_before, at_stop, after = world.now_s, len(world.commands()), world.truth, len(world.trail)
        assert world.stop().code == "stopped"
        serve()
        flight.keep_busy(2)
        world.run(20 if flight.is_late or faults.LinkLoss(20) in flight.suffered else 3)
    world.until(lambda: all(map(world.ending, flight.plans)), 200)

    if not taken_over and flight.was_blind_to_a_late_mode():
        taken_over, flight.taken_over_s = True, world.now_s
    if stopped_s is not None:
        assert world.vehicle.latched
        assert taken_over or world.is_at_rest(3), (flight.suffered, world.truth)
        assert {command.name for command in world.commands()[sent_before:]} <= {"pause", "disarm"}
    if taken_over:
        late = world.commands(flight.taken_over_s + 8 * world.speedup)
        assert not late or world.vehicle.authority == "us", (flight.suffered, late)
        return
    assert max(map(outside_m, world.trail)) <= (BRAKING_M if faults.Wind(2, 1) in flight.suffered else 1)
    assert not world.truth.crashed
    if "restart" not in flight.suffered:
        assert world.vehicle.authority == "us", flight.suffered
    if stopped_s is not None and not any(isinstance(f, faults.LinkLoss | faults.Wind) for f in flight.suffered):
        speed_mps = math.hypot(at_stop.speed_mps, at_stop.climb_mps) + 2  # it may have been speeding up
        unheard_s = 3 if {faults.Loss(0.3), *LATE[:2], "restart"} & set(flight.suffered) else 0.5
        went_m = max(math.dist(place(at_stop), place(truth)) for truth in world.trail[after:])
        late_m = 8 * flight.is_late
        assert went_m <= speed_mps**2 / 6 + (0.6 + unheard_s) * speed_mps + 1 + late_m, (flight.suffered, at_stop)
        assert world.truth.mode is Mode.HOLD or not world.truth.airborne
    if set(flight.suffered) <= set(HARMLESS):
        assert not [progress for progress in world.progress if progress.state == "failed"], flight.suffered
