"""Keeps the ledger and the flight's track up to date from telemetry. It commands nothing."""

from nllm_ros.domain.copying import replace
from nllm_ros.domain.site import Site
from nllm_ros.flight import kill_switch, ledger
from nllm_ros.flight.events import KeepLedger
from nllm_ros.flight.ledger import ClockReading, FlightClaim, Ledger
from nllm_ros.flight.link.px4 import Point
from nllm_ros.flight.run import learning, retracing
from nllm_ros.flight.state import State, done, emit, is_due, log
from nllm_ros.flight.watch.view import ground_amsl_m, pose_of, vehicle_of

_TRACK_S = 1.0
_ODOMETER_S = 2.0
_NEW_FRAME_M = 2.0
_TARGETS_KEPT = 16


def update(state: State, before: State) -> State:
    readings = (ClockReading(s.wall, s.now.host_s, s.telemetry.utc_ahead_s is not None) for s in (before, state))
    if (dated := ledger.turn_calendar(state.ledger, state.config, *readings)) is not state.ledger:
        state = replace(state, ledger=dated)
    telemetry = state.telemetry
    position = telemetry.fresh_position(state.now.host_s)
    if position is None or telemetry.footing is None or not state.control.surveyed:
        return state
    state = _anchor(state, position.point)
    mark = state.ledger.flying_at
    if not telemetry.airborne:
        if mark is None:
            return state
        return _note(replace(state, ledger=ledger.land(state.ledger), rules=(), resting_at=None), "landing")
    if state.ledger.anchor is None:
        return state
    if mark is None:
        state = replace(state, telemetry=replace(telemetry, rally_points=None))  # they may have been changed since
        state = retracing.after_take_off(state)
        return _note(replace(state, ledger=ledger.take_off(state.ledger, position.point)), "takeoff")
    flown_s = state.now.vehicle_s - before.now.vehicle_s
    state = replace(state, ledger=ledger.fly(state.ledger, mark, position.point, flown_s))
    return _track(done(state, "track")) if is_due(state, "track", _TRACK_S) else state


def keep(state: State) -> State:
    """Have the ledger written: at once for what a restart depends on, and now and then for the odometer."""
    now, kept = _with_claim(state), state.kept
    if now is kept:
        return state
    state = replace(state, ledger=now)
    if kept and _essence(now) == _essence(kept) and not is_due(state, "ledger", _ODOMETER_S):
        return state
    return emit(replace(done(state, "ledger"), kept=now), KeepLedger(now))


def _essence(book: Ledger) -> tuple[object, ...]:
    camera = book.photos, book.recording_for, book.jobs, book.captures, book.unrecorded
    return book.anchor, book.anchored, book.day, book.tightened, book.claim, camera, book.flying_at is None


def _with_claim(state: State) -> Ledger:
    control, claim = state.control, None
    if not control.surveyed:
        return state.ledger
    if control.who == "us" and control.started and (state.telemetry.armed or control.arming(state.now)):
        modes = tuple(sorted(mode.name for mode in control.modes))
        under_way, targets = _is_under_way(state), state.issued.targets[-_TARGETS_KEPT:]
        system = state.telemetry.heartbeat.system if state.telemetry.heartbeat else 0
        claim = FlightClaim(modes=modes, aims=control.aims, under_way=under_way, targets=targets, system=system)
    return state.ledger if claim == state.ledger.claim else state.ledger.model_copy(update={"claim": claim})


def _is_under_way(state: State) -> bool:
    """A plan that awaits its audit record changes nothing yet, and writing the ledger would hold that record up."""
    if state.braking:
        return True
    if state.run is None:
        return False
    return state.run.recorded or (state.ledger.claim is not None and state.ledger.claim.under_way)


def _anchor(state: State, here: Point) -> State:
    if state.telemetry.airborne and state.ledger.is_anchor_fixed:
        return state
    telemetry, ground_m, was = state.telemetry, ground_amsl_m(state), state.ledger.anchor
    gps = telemetry.fresh_gps(state.now.host_s)
    if telemetry.home is None or ground_m is None or (was and (state.run or not (gps and gps.fixed))):
        return state
    ground = replace(telemetry.home if telemetry.airborne else here, amsl_m=ground_m)
    placed = ledger.place_anchor(state.ledger, state.config, ground, airborne=telemetry.airborne)
    anchor = placed.anchor
    if placed is state.ledger or anchor is None:
        return state
    state = learning.lay_over(replace(state, ledger=placed)) if state.book.taught else replace(state, ledger=placed)
    if was and (was.lat, was.lon) == (anchor.lat, anchor.lon):
        return state
    if was and Point(was.lat, was.lon, ground_m).distance_to(ground) > _NEW_FRAME_M:
        state = replace(state, switch=kill_switch.renew(state.switch))  # plans in the old frame are void
    return replace(state, site=Site(state.config.site, anchor))


def _note(state: State, kind: str, **more: float | None) -> State:
    position, pose = state.telemetry.position, pose_of(state)
    if position is None or pose is None:
        return state
    point = position.point
    return log(
        state, kind, lat=point.lat, lon=point.lon, north_m=round(pose.north_m, 2), east_m=round(pose.east_m, 2), **more
    )


def _track(state: State) -> State:
    vehicle = vehicle_of(state)
    if vehicle.pose is None:
        return state
    altitude_m, heading_deg = round(vehicle.pose.altitude_m, 2), round(vehicle.pose.heading_deg, 1)
    return _note(state, "track", altitude_m=altitude_m, heading_deg=heading_deg, battery_pct=vehicle.battery_pct)
