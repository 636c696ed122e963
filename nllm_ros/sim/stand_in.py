"""The stand-in's core: bytes in, bytes out, and a clock that only `advance` moves. No I/O."""

import heapq
import itertools
import math
from dataclasses import dataclass, replace

from nllm_ros.sim import faults
from nllm_ros.sim.failsafes import Action
from nllm_ros.sim.faults import Fault
from nllm_ros.sim.geo import ZERO, Origin, Vector
from nllm_ros.sim.modes import Landed, Mode
from nllm_ros.sim.radio import Channel, Quality
from nllm_ros.sim.settings import Setup
from nllm_ros.sim.vehicle import Heard, Vehicle
from nllm_ros.sim.wire import AUTOPILOT, Command, Ear, Voice, mavlink

_STATION = (255, 190)
_COARSE_MS, _FINE_MS = 50, 10


@dataclass(frozen=True, slots=True)
class Truth:
    """What is really so, whatever telemetry says. Metres are from where it was switched on."""

    north_m: float
    east_m: float
    altitude_m: float
    heading_deg: float
    speed_mps: float
    """Level speed."""
    climb_mps: float
    mode: Mode
    armed: bool
    airborne: bool
    failsafe: bool
    crashed: bool
    target: Vector | None
    battery_pct: float
    photos: int
    recording: bool
    gimbal_pitch_deg: float | None
    gimbal_stabilised: bool = False
    height_m: float = 0.0
    """Above the ground directly below."""
    collided: bool = False
    """It has flown into the terrain, and lies there overturned."""


class StandIn:
    def __init__(self, setup: Setup | None = None) -> None:
        self.setup = setup = setup or Setup()
        self._now_ms = 0
        self._outbox: list[bytes] = []
        self._ear = Ear()
        self._quality = Quality()
        self._up = Channel(self._quality, f"up {setup.seed}", replays=True)
        self._down = Channel(self._quality, f"down {setup.seed}")
        self._order = itertools.count()
        self._scheduled: list[tuple[float, int, Fault]] = []
        self._station: Voice | None = None
        self._station_due_ms = 0
        self.vehicle = Vehicle(setup, self._outbox)
        self.neighbour: Vehicle | None = None

    @property
    def now_s(self) -> float:
        return self._now_ms / 1000

    @property
    def heard(self) -> list[Heard]:
        """The commands that reached the vehicle, oldest first."""
        return self.vehicle.heard

    @property
    def truth(self) -> Truth:
        vehicle = self.vehicle
        px4, body, camera = vehicle.px4, vehicle.body, vehicle.camera
        return Truth(
            north_m=body.position.north,
            east_m=body.position.east,
            altitude_m=body.position.up,
            heading_deg=math.degrees(body.heading_rad) % 360,
            speed_mps=body.level_speed_mps,
            climb_mps=body.velocity.up,
            mode=px4.mode,
            armed=px4.armed,
            airborne=px4.landed_state is not Landed.ON_GROUND or not body.grounded,
            failsafe=px4.in_failsafe,
            crashed=body.crashed,
            target=None if px4.navigator.target is None else px4.navigator.target.point,
            battery_pct=vehicle.world.battery_pct,
            photos=0 if camera is None else camera.photos,
            recording=camera is not None and camera.recording,
            gimbal_pitch_deg=None if vehicle.gimbal is None else vehicle.gimbal.pitch_deg,
            gimbal_stabilised=vehicle.gimbal is not None and vehicle.gimbal.stabilised,
            height_m=body.height_m,
            collided=body.collided,
        )

    def receive(self, data: bytes) -> None:
        """Send bytes to the vehicle, now. One call is one packet, to be lost or delayed whole."""
        self._up.put(data, self.now_s)

    def advance(self, to_s: float) -> list[bytes]:
        """Run until `to_s` after switching on, and return the packets that arrived meanwhile."""
        self._exchange()
        to_ms = round(to_s * 1000)
        while True:
            step_ms = _COARSE_MS if self.vehicle.streams.shortest_ms >= _COARSE_MS else _FINE_MS
            if self._now_ms + step_ms > to_ms:
                return self._down.take(self.now_s)
            self._now_ms += step_ms
            self._tick(step_ms / 1000)
            self._exchange()

    def start_in_the_air(self, north_m: float, east_m: float, altitude_m: float) -> None:
        """Skip the take-off: armed, and hovering there in Hold."""
        self.vehicle.px4.start_in_the_air(Vector(north_m, east_m, altitude_m))

    def tell_time(self, utc_s: float) -> None:
        """What the GPS says that it is now. The core has no calendar of its own."""
        self.vehicle.world.utc_s = utc_s

    def inject(self, fault: Fault, at_s: float | None = None) -> None:
        """Start a fault now, or at `at_s` after switching on."""
        if at_s is not None and at_s > self.now_s:
            heapq.heappush(self._scheduled, (at_s, next(self._order), fault))
        else:
            self._afflict_link(fault)
            self._afflict_world(fault)
            self._interfere(fault)

    def _tick(self, dt_s: float) -> None:
        while self._scheduled and self._scheduled[0][0] <= self.now_s:
            self.inject(heapq.heappop(self._scheduled)[2])
        if self._station is not None and self._now_ms >= self._station_due_ms:
            self._station_due_ms = self._now_ms + 1000
            self._station.send(mavlink.MAVLink_heartbeat_message(6, 8, 192, 0, 4, 3))
            self.vehicle.world.station_heard_at_s = self.now_s
        if self.neighbour is not None:
            self.neighbour.tick(self._now_ms, dt_s)
        self.vehicle.tick(self._now_ms, dt_s)

    def _exchange(self) -> None:
        now_s = self.now_s
        for packet in self._up.take(now_s):
            for message in self._ear.hear(packet):
                if self.neighbour is not None:
                    self.neighbour.hear(message)
                self.vehicle.hear(message)
        for packet in self._outbox:
            self._down.put(packet, now_s)
        self._outbox.clear()

    def _afflict_link(self, fault: Fault) -> None:
        match fault:
            case faults.Loss(share):
                self._quality.loss = share
            case faults.Duplicates(share):
                self._quality.duplicates = share
            case faults.Delay(seconds, jitter_s):
                self._quality.delay_s, self._quality.jitter_s = seconds, jitter_s
            case faults.Stragglers(share, seconds):
                self._quality.stragglers, self._quality.straggle_s = share, seconds
            case faults.LateCopies(seconds):
                self._quality.replay_s = seconds
            case faults.LinkLoss(seconds, way):
                self._up.down_until_s = 0.0 if way == "down" else self.now_s + seconds
                self._down.down_until_s = 0.0 if way == "up" else self.now_s + seconds
            case faults.GroundStation(active):
                self._station = Voice(*_STATION, self._outbox) if active else None
            case faults.SecondVehicle(active):
                self.neighbour = self._second_vehicle() if active else None

    def _afflict_world(self, fault: Fault) -> None:
        world = self.vehicle.world
        match fault:
            case faults.GpsLoss(active):
                world.gps_lost_at_s = self.now_s if active else None
            case faults.Battery(percent):
                world.battery_pct = percent
            case faults.BatteryUnknown(active):
                world.battery_known = not active
            case faults.SensorFailure(active):
                world.sensors_healthy = not active
            case faults.Wind(north_mps, east_mps):
                world.wind = Vector(north_mps, east_mps)
            case faults.WindEstimate(north_mps, east_mps):
                world.wind_estimate = Vector(north_mps, east_mps)
            case faults.Drift(north_mps, east_mps, up_mps):
                world.drift, world.drifted = Vector(north_mps, east_mps, up_mps), ZERO
            case faults.Noise(speed_mps):
                world.noise_mps = speed_mps
            case faults.Stuck(active):
                world.stuck = active
            case faults.GpsAhead(hours):
                world.utc_ahead_s = hours * 3600
            case faults.RallyPoint(north_m, east_m):
                world.rally_points.append(Vector(north_m, east_m))

    def _interfere(self, fault: Fault) -> None:
        vehicle = self.vehicle
        match fault:
            case faults.Reboot(seconds):
                vehicle.reboot(seconds)
            case faults.Overturn(active):
                vehicle.body.overturned = active
            case faults.ForgetfulCamera(active) if vehicle.camera is not None:
                vehicle.camera.knows_repeats = not active
            case faults.Failsafe(action):
                vehicle.px4.begin_failsafe("injected", Action[action.upper()])
            case faults.Pilot(north_mps, east_mps, up_mps):
                vehicle.world.radio_heard_at_s = math.inf
                vehicle.px4.navigator.sticks = Vector(north_mps, east_mps, up_mps)
                vehicle.sticks.take_over()
            case faults.StationMode(mode):
                params = (1, *Mode[mode.upper()].value, 0, 0, 0, 0)
                vehicle.obey(Command(mavlink.MAV_CMD_DO_SET_MODE, params, _STATION, AUTOPILOT))
            case faults.StationGoto(north_m, east_m, altitude_m):
                lat, lon = self.setup.home.to_wire(Vector(north_m, east_m))
                amsl_m = self.setup.home.amsl_m + altitude_m
                goto = (-1, 1, 0, math.nan, lat / 1e7, lon / 1e7, amsl_m)
                vehicle.obey(Command(mavlink.MAV_CMD_DO_REPOSITION, goto, _STATION, AUTOPILOT))

    def _second_vehicle(self) -> Vehicle:
        home = self.setup.home
        lat, lon = home.to_wire(Vector(east=200))
        setup = replace(
            self.setup,
            home=Origin(lat / 1e7, lon / 1e7, home.amsl_m),
            ground=None,
            system_id=self.setup.system_id % 250 + 1,
        )
        neighbour = Vehicle(setup, self._outbox, self.now_s)
        neighbour.px4.start_in_the_air(Vector(up=60))
        neighbour.world.battery_pct = 42.0
        return neighbour
