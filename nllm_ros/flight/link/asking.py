"""What we keep asking of the vehicle: its streams, its settings, and signs of life. None of it moves anything."""

from nllm_ros.domain.codes.flight import FlightCode
from nllm_ros.domain.copying import replace
from nllm_ros.flight.events import Send
from nllm_ros.flight.link import helm, px4
from nllm_ros.flight.link.px4 import RETRY_S
from nllm_ros.flight.link.sender import AckStatus, Channel
from nllm_ros.flight.state import State, done, emit, is_due, tell

_HEARTBEAT_S = 1.0
_HEARTBEAT_LATE_S = 1.5
_PING_S = 0.4
_SETTINGS_S = 2.0
_STREAMS_S = _RECORDING_S = 3.0
_DEAF_S = 5.0


def keep_in_touch(state: State) -> State:
    """Our heartbeat comes from the executor, so it ends if the executor does."""
    if is_due(state, "heartbeat", _HEARTBEAT_S):
        state = emit(done(state, "heartbeat"), Send(px4.OurHeartbeat()))
    heard, now = state.telemetry, state.now.host_s
    if heard.heartbeat and is_due(state, "ping", _PING_S):
        state = emit(done(state, "ping"), Send(px4.Ping(now)))
    if not heard.connected(now):
        return state
    if heard.camera and heard.recording is not False and is_due(state, "recording", _RECORDING_S):
        state = emit(done(state, "recording"), Send(px4.ask_recording(heard.camera)))  # a full card ends one unasked
    return _ask_for_streams(_ask_for_settings(_mention_signing(state)))


def ask_what_is_unread(state: State) -> State:
    heard = state.telemetry
    questions: list[px4.Packet] = [px4.ReadParameter(name) for name in px4.PARAMETERS if name not in heard.parameters]
    questions += [px4.CountRallyPoints()] * (heard.rally_points is None)
    return emit(done(state, "unread"), *map(Send, questions)) if questions else state


def _ask_for_settings(state: State) -> State:
    heard = state.telemetry
    if is_due(state, "unread", _SETTINGS_S if heard.armed and not state.run else RETRY_S):
        state = ask_what_is_unread(state)
    if heard.armed or not is_due(state, "parameters", _SETTINGS_S):
        return state
    # On the ground they are read again and again, since the cure for a refusal is to change one.
    return emit(done(state, "parameters"), *(Send(px4.ReadParameter(name)) for name in heard.parameters))


def _ask_for_streams(state: State) -> State:
    heard, now = state.telemetry, state.now.host_s
    if helm.outcome(state, Channel.SET_UP) is AckStatus.PENDING:
        return state
    streaming = heard.fresh_position(now) and heard.fresh_footing(now) and heard.fresh_health(now) and heard.home
    if not (streaming and heard.fresh_gps(now)) and is_due(state, "streams", _STREAMS_S):
        state = replace(state, streams_asked=0)  # a quick reboot shows in nothing else
    if state.streams_asked < len(px4.STREAMS):
        state = helm.command(done(state, "streams"), Channel.SET_UP, px4.STREAMS[state.streams_asked])
        return replace(state, streams_asked=state.streams_asked + 1)
    late = heard.age_s(heard.heartbeat_at, now) > _HEARTBEAT_LATE_S
    return helm.ask_for_heartbeat(state) if state.run and late else state


def _mention_signing(state: State) -> State:
    """Once it has a key, PX4 signs what it sends and drops what we send, so it seems connected and obeys nothing."""
    heard = state.telemetry
    if not (heard.heartbeat and heard.heartbeat.signed) or heard.echo or "said_signing" in state.chores:
        return state
    if "seen_signing" not in state.chores:
        return done(state, "seen_signing")
    if not is_due(state, "seen_signing", _DEAF_S):
        return state
    return tell(done(state, "said_signing"), None, "notice", FlightCode.LINK_NEEDS_SIGNING)
