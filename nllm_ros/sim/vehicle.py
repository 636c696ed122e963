"""One aircraft as a MAVLink system: it routes each message to the part that answers it."""

import math
from dataclasses import dataclass

from nllm_ros.sim import arming, gimbal, parameters
from nllm_ros.sim.airframe import Airframe
from nllm_ros.sim.autopilot import Autopilot
from nllm_ros.sim.camera import Camera
from nllm_ros.sim.commands import FlightCommands
from nllm_ros.sim.conditions import FEWEST_SATELLITES, Conditions
from nllm_ros.sim.gimbal import Gimbal
from nllm_ros.sim.modes import Mode, Result
from nllm_ros.sim.parameters import Parameters
from nllm_ros.sim.rally import RallyStore
from nllm_ros.sim.settings import Setup
from nllm_ros.sim.sticks import Sticks
from nllm_ros.sim.streams import Streams
from nllm_ros.sim.telemetry import Builder, Telemetry
from nllm_ros.sim.wire import AUTOPILOT, CAMERA, Command, Message, Voice, mavlink

_MAVLINK_GIMBAL = 4
_STATION_TIMEOUT_S = 2.5
_REBOOT_S = 3.0
_LOG_LENGTH = 20_000


@dataclass(frozen=True, slots=True)
class Heard:
    """A command that reached the vehicle. `result` is None where nothing answered."""

    time_s: float
    command: Command
    result: Result | None


class Vehicle:
    def __init__(self, setup: Setup, outbox: list[bytes], now_s: float = 0.0) -> None:
        self._setup, self._outbox = setup, outbox
        fitted = {"MNT_MODE_IN": _MAVLINK_GIMBAL} if setup.gimbal else {}
        self.parameters = Parameters({**fitted, **setup.parameters, "MAV_SYS_ID": setup.system_id}, setup.firmware)
        self.world = Conditions()
        self.body = Airframe(self.parameters, math.radians(setup.heading_deg), setup.rise_m if setup.ground else None)
        self._rallies = RallyStore(self.world.rally_points, setup.home)
        self.heard: list[Heard] = []
        camera_voice = Voice(setup.system_id, CAMERA, outbox)
        self.camera = Camera(camera_voice, self._clock_ms) if setup.camera else None
        self._now_s = now_s
        self._count_satellites()
        self.reboot(after_s=0.0)

    def reboot(self, after_s: float) -> None:
        """Parameters survive. Arming, home, the mode, stream rates and the clock do not."""
        setup = self._setup
        self.px4 = Autopilot(self.body, self.world, self.parameters, self._now_s + after_s, setup.settle_s)
        self.flight = FlightCommands(self.px4, setup.home, setup.firmware)
        self.sticks = Sticks(self.px4)
        self.streams = Streams(setup.streams)
        self.gimbal = Gimbal(self._clock_ms) if self.parameters["MNT_MODE_IN"] >= 0 else None
        self._voice = Voice(setup.system_id, AUTOPILOT, self._outbox, signs=setup.signing)
        self._reporter = arming.Reporter()
        self._telemetry = Telemetry(self.px4, setup.home, setup.firmware)
        self._builders: dict[str, Builder] = dict(self._telemetry.builders)
        if self.gimbal is not None:
            self._builders.update(self.gimbal.builders)
        self._last_mode = self.px4.mode

    def tick(self, now_ms: int, dt_s: float) -> None:
        self._now_s = now_ms / 1000
        px4 = self.px4
        if self._now_s < px4.booted_s:
            self.body.fall(dt_s)
            return
        px4.tick(self._now_s, dt_s)
        if self.gimbal is not None:
            self.gimbal.tick(dt_s)
        if px4.mode is not self._last_mode and px4.mode in (Mode.LAND, Mode.RETURN):
            self._stow_gimbal()
        self._last_mode = px4.mode
        for name in self.streams.due(now_ms):
            self._send(name)
            if name == "HEARTBEAT" and self.camera is not None:
                self.camera.beat()
        while px4.notices:
            text = px4.notices.pop(0).encode()[:50]
            if px4.hears_station(_STATION_TIMEOUT_S):
                self._voice.send(mavlink.MAVLink_statustext_message(4, text))

    def hear(self, message: Message) -> None:
        addressee = getattr(message, "target_system", getattr(message, "target", 0))
        if self._now_s < self.px4.booted_s or addressee not in (0, self._setup.system_id):
            return
        kind = message.get_type()
        if self._setup.signing and kind != "HEARTBEAT":
            return  # nobody else has its key
        if kind in ("COMMAND_LONG", "COMMAND_INT"):
            self.obey(Command.read(message))
        elif getattr(message, "target_component", 0) not in (0, AUTOPILOT):
            return
        elif kind == "HEARTBEAT" and message.type == mavlink.MAV_TYPE_GCS:
            self.world.station_heard_at_s = self._now_s
        elif kind == "MANUAL_CONTROL":
            self.sticks.move(message)
        elif kind.startswith("PARAM_"):
            self._answer_about_parameters(kind, message)
        elif kind.startswith("MISSION_") and (answer := self._rallies.answer(message)):
            self._voice.send(answer)
        elif kind == "TIMESYNC" and message.tc1 == 0:
            self._voice.send(mavlink.MAVLink_timesync_message(self._clock_ms() * 10**6, message.ts1))

    def obey(self, command: Command) -> None:
        result = None
        if command.component in (0, AUTOPILOT):
            result = self._answer(command)
        if command.component in (0, CAMERA) and self.camera is not None:
            from_camera = self.camera.obey(command)
            result = result if from_camera is None else from_camera
        self.heard.append(Heard(self._now_s, command, result))
        del self.heard[:-_LOG_LENGTH]

    def _answer(self, command: Command) -> Result | None:
        restarts = command.id == mavlink.MAV_CMD_PREFLIGHT_REBOOT_SHUTDOWN and command.whole(1) == 1
        if command.id in (gimbal.CONFIGURE, gimbal.PITCH_YAW):
            if self.gimbal is None:
                return None
            result = self.gimbal.obey(command)
        elif command.id == mavlink.MAV_CMD_SET_MESSAGE_INTERVAL:
            result = self._set_interval(command)
        elif command.id == mavlink.MAV_CMD_REQUEST_MESSAGE:
            sent = self._send(_message_name(command.whole(1)))
            result = Result.ACCEPTED if sent else Result.DENIED
        elif command.id == mavlink.MAV_CMD_REQUEST_AUTOPILOT_CAPABILITIES:
            self._send("AUTOPILOT_VERSION")
            result = Result.ACCEPTED
        elif command.id == mavlink.MAV_CMD_RUN_PREARM_CHECKS:
            for event in self._reporter.report(self.px4.failed_checks(), self._clock_ms()):
                self._voice.send(event)
            result = Result.ACCEPTED
        elif restarts:
            result = Result.DENIED if self.px4.armed else Result.ACCEPTED
        else:
            if command.id == mavlink.MAV_CMD_DO_SET_MODE:
                self._voice.acknowledge(command, Result.ACCEPTED)  # v1.16 says this first, always
            result = self.flight.obey(command)
        self._voice.acknowledge(command, result)
        if restarts and result is Result.ACCEPTED:
            self.reboot(_REBOOT_S)
        return result

    def _set_interval(self, command: Command) -> Result:
        name = _message_name(command.whole(1))
        if not name:
            return Result.FAILED
        self.streams.set_interval(name, command.given(2) or 0.0)
        return Result.ACCEPTED

    def _answer_about_parameters(self, kind: str, message: Message) -> None:
        """An unknown name, or a value of the wrong type, gets no answer."""
        every = tuple(self.parameters)
        names: tuple[str, ...] = ()
        if kind == "PARAM_REQUEST_LIST":
            names = every
        elif kind == "PARAM_REQUEST_READ" and message.param_index >= 0:
            names = every[message.param_index : message.param_index + 1]
        elif kind == "PARAM_REQUEST_READ" and message.param_id in self.parameters:
            names = (message.param_id,)
        elif kind == "PARAM_SET" and message.param_id in self.parameters:
            names = self._set_parameter(message)
        for name in names:
            self._voice.send(
                mavlink.MAVLink_param_value_message(
                    *(name.encode(), self.parameters.to_wire(name), parameters.wire_type(name)),
                    *(len(every), every.index(name)),
                )
            )

    def _set_parameter(self, message: Message) -> tuple[str, ...]:
        if message.param_type != parameters.wire_type(message.param_id):
            return ()
        try:
            self.parameters.assign_from_wire(message.param_id, message.param_value)
        except ValueError:
            return ()
        if message.param_id == "SIM_GPS_USED":
            self._count_satellites()
        return (message.param_id,)

    def _count_satellites(self) -> None:
        """This is how SITL is made to lose its fix."""
        self.world.gps_lost_at_s = self._now_s if self.parameters["SIM_GPS_USED"] < FEWEST_SATELLITES else None

    def _stow_gimbal(self) -> None:
        """PX4 sends these commands of its own down every link, with or without a gimbal."""
        system, nan = self._setup.system_id, math.nan
        for command, *params in (
            (gimbal.CONFIGURE, system, AUTOPILOT, -1, -1, 0, 0, 0),
            (gimbal.PITCH_YAW, nan, nan, nan, nan, 2, 0, 0),
            (gimbal.CONFIGURE, -3, -3, -1, -1, 0, 0, 0),
        ):
            self._voice.send(mavlink.MAVLink_command_long_message(system, 0, command, 0, *params))
        if self.gimbal is not None:
            self.gimbal.stow()

    def _send(self, name: str) -> bool:
        builder = self._builders.get(name)
        message = None if builder is None else builder()
        if message is not None:
            self._voice.send(message)
        return message is not None

    def _clock_ms(self) -> int:
        return self._telemetry.boot_ms


def _message_name(message_id: int) -> str:
    kind = mavlink.mavlink_map.get(message_id)
    return "" if kind is None else str(kind.msgname)
