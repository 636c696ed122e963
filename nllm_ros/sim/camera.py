"""A camera that speaks MAVLink's camera protocol as component 100. PX4 only forwards to it."""

from collections.abc import Callable

from nllm_ros.sim.modes import Result
from nllm_ros.sim.wire import Command, Message, Voice, mavlink

_TAKES_PHOTOS_AND_VIDEO = 0b11


class Camera:
    """Its pictures are only counted. A subclass that has real ones overrides ``expose``."""

    def __init__(self, voice: Voice, clock_ms: Callable[[], int]) -> None:
        self._voice = voice
        self._clock_ms = clock_ms
        self._last_capture = 0
        self.photos = 0
        self.recording = False
        self.knows_repeats = True
        """MAVLink asks this of a camera, and one built on MAVSDK's server does not do it."""

    def expose(self, index: int) -> None:
        self.report_capture(index, "")

    def report_capture(self, index: int, file: str | None) -> None:
        """``file`` is None for a picture that failed."""
        place, attitude, url = (0, 0, 0, 0), [1, 0, 0, 0], (file or "").encode()[-205:]
        self._voice.send(
            mavlink.MAVLink_camera_image_captured_message(
                self._clock_ms(), 0, 0, *place, attitude, index, int(file is not None), url
            )
        )

    def beat(self) -> None:
        self._voice.send(mavlink.MAVLink_heartbeat_message(30, 8, 0, 0, 4, 3))

    def obey(self, command: Command) -> Result | None:
        report: Message | None = None
        result = Result.ACCEPTED
        if command.id == mavlink.MAV_CMD_IMAGE_START_CAPTURE:
            self._voice.acknowledge(command, result)
            self._capture(command.whole(4))
            return result
        if command.id == mavlink.MAV_CMD_VIDEO_START_CAPTURE:
            self.recording = True
        elif command.id == mavlink.MAV_CMD_VIDEO_STOP_CAPTURE:
            self.recording = False
        elif command.id == mavlink.MAV_CMD_REQUEST_MESSAGE and command.component != 0:
            report = self._report(command.whole(1))
            result = Result.DENIED if report is None else result
        elif command.id not in (mavlink.MAV_CMD_IMAGE_STOP_CAPTURE, mavlink.MAV_CMD_SET_CAMERA_MODE):
            if command.component == 0:
                return None
            result = Result.UNSUPPORTED
        self._voice.acknowledge(command, result)
        if report is not None:
            self._voice.send(report)
        return result

    def _capture(self, sequence: int) -> None:
        """A repeated sequence number marks a retransmission, which takes no second photo."""
        if not (self.knows_repeats and sequence and sequence == self._last_capture):
            self._last_capture = sequence
            self.photos += 1
            self.expose(self.photos - 1)

    def _report(self, message_id: int) -> Message | None:
        if message_id == mavlink.MAVLINK_MSG_ID_CAMERA_CAPTURE_STATUS:
            return mavlink.MAVLink_camera_capture_status_message(
                self._clock_ms(), 0, int(self.recording), 0, 0, 1024, self.photos
            )
        if message_id == mavlink.MAVLINK_MSG_ID_CAMERA_INFORMATION:
            name = list(b"stand-in".ljust(32, b"\0"))
            return mavlink.MAVLink_camera_information_message(
                *(self._clock_ms(), name, name, 1, 4.5, 6.2, 4.6, 4000, 3000),
                *(0, _TAKES_PHOTOS_AND_VIDEO, 0, b""),
            )
        return None
