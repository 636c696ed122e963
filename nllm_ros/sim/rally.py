"""Rally points, as MAVLink's mission protocol stores and counts them. The stand-in keeps no other kind of mission."""

from nllm_ros.sim.geo import Origin, Vector
from nllm_ros.sim.wire import Message, mavlink

_RALLY = mavlink.MAV_MISSION_TYPE_RALLY


class RallyStore:
    def __init__(self, points: list[Vector], origin: Origin) -> None:
        self._points, self._origin = points, origin
        self._coming: list[Vector] = []
        self._promised = 0

    def answer(self, message: Message) -> Message | None:
        asker, kind = (message.get_srcSystem(), message.get_srcComponent()), message.get_type()
        is_rally = getattr(message, "mission_type", None) == _RALLY
        if kind == "MISSION_REQUEST_LIST":
            return mavlink.MAVLink_mission_count_message(*asker, len(self._points) * is_rally, message.mission_type)
        if is_rally and kind in ("MISSION_COUNT", "MISSION_CLEAR_ALL"):
            self._coming, self._promised = [], getattr(message, "count", 0)
        elif is_rally and kind == "MISSION_ITEM_INT" and message.seq == len(self._coming) < self._promised:
            self._coming.append(Vector(*self._origin.to_local(message.x / 1e7, message.y / 1e7)))
        else:
            return None
        if len(self._coming) < self._promised:
            return mavlink.MAVLink_mission_request_int_message(*asker, len(self._coming), _RALLY)
        self._points[:] = self._coming
        return mavlink.MAVLink_mission_ack_message(*asker, mavlink.MAV_MISSION_ACCEPTED, _RALLY)
