"""The state as others see it: the ``vehicle`` record, in the site's frame. What is stale is left out."""

import math

from nllm_ros.domain import geodesy
from nllm_ros.domain.overlay import may_be_drift
from nllm_ros.domain.units import Amsl, shortest_turn
from nllm_ros.domain.vehicle import Home, LastMotion, Pose, Vehicle
from nllm_ros.flight.clock import Instant
from nllm_ros.flight.ledger import above_anchor_m
from nllm_ros.flight.link.px4 import Point
from nllm_ros.flight.state import State
from nllm_ros.flight.watch import wind
from nllm_ros.safety.situation import Situation

_RESTING_M = 1.5
_RESTING_DEG = 10.0
_UNECHOED_S = 5.0
_CAMERA_SHOWS_S, _CAMERA_STALE_S = 5.0, 10.0


def is_connected(state: State) -> bool:
    return state.control.surveyed and state.telemetry.connected(state.now.host_s)


def reaches_vehicle(state: State) -> bool:
    """Telemetry can go on coming down a link that carries nothing up, but then our pings get no echo."""
    heard = state.telemetry
    return is_connected(state) and (heard.echo is None or state.now.host_s - heard.echo_at <= _UNECHOED_S)


def elapsed_s(state: State, since: Instant) -> float:
    """On the vehicle's clock, which comes with its position; without one, on ours."""
    if state.telemetry.fresh_position(state.now.host_s) is None:
        return state.now.host_s - since.host_s
    return state.now.vehicle_s - since.vehicle_s


def pose_of(state: State) -> Pose | None:
    telemetry, now, anchor = state.telemetry, state.now.host_s, state.ledger.anchor
    position = telemetry.fresh_position(now)
    if not (position and anchor and telemetry.fresh_footing(now) and is_connected(state)):
        return None
    north_m, east_m = geodesy.to_local(anchor, position.point.lat, position.point.lon)
    return Pose(
        north_m=north_m,
        east_m=east_m,
        altitude_m=position.above_home_m if telemetry.airborne else 0,
        heading_deg=position.heading_deg,
        airborne=telemetry.airborne,
    )


def ground_amsl_m(state: State) -> Amsl | None:
    """Altitude zero. It is read off the position, since HOME_POSITION may be seconds behind an arming."""
    position = state.telemetry.position
    if position is None:
        return None
    return Amsl(position.point.amsl_m - (position.above_home_m if state.telemetry.airborne else 0))


def point_of(state: State, pose: Pose) -> Point | None:
    anchor, ground_m = state.ledger.anchor, ground_amsl_m(state)
    if anchor is None or ground_m is None:
        return None
    return Point(*geodesy.to_global(anchor, pose.north_m, pose.east_m), Amsl(ground_m + pose.altitude_m))


def headline(state: State) -> tuple[object, ...]:
    """When any of this changes, ``vehicle`` is published at once.

    A plan is news once it is on the disk. Publishing sooner would hold up the thread that writes it there.
    """
    run_id = state.run.id if state.run and state.run.recorded else None
    return (
        state.switch,
        state.control.who,
        run_id,
        state.link,
        state.rules,
        state.ledger.tightened,
        state.book.taught,
        state.book.trail.summary,
        state.telemetry.airborne,
        state.telemetry.overturned,
        state.telemetry.recording,
        state.interval and state.interval.period_s,
        state.ledger.jobs,
    )


def vehicle_of(state: State) -> Vehicle:
    telemetry, now, last = state.telemetry, state.now.host_s, state.last_motion
    pose, gps, health = pose_of(state), telemetry.fresh_gps(now), telemetry.fresh_health(now)
    position = telemetry.position if pose else None
    return Vehicle(
        epoch=state.switch.epoch,
        stamp=now,
        utc_s=None if telemetry.utc_ahead_s is None else now + telemetry.utc_ahead_s,
        connected=is_connected(state),
        deaf=is_connected(state) and not reaches_vehicle(state),
        latched=state.switch.latched,
        authority=state.control.who,
        mode=telemetry.heartbeat.mode.name.lower() if telemetry.heartbeat else "",
        armed=telemetry.armed,
        overturned=telemetry.overturned,
        recording=bool(telemetry.recording),
        camera=_has_camera(state),
        interval_s=state.interval.period_s if state.interval else None,
        gimbal_pitch_deg=telemetry.fresh_gimbal_deg(now),
        busy=state.run.id if state.run else None,
        at_work=state.run is not None and state.run.has_marks_left,
        pose=pose,
        resting_at=_resting_at(state, pose),
        north_mps=position.north_mps if position else 0,
        east_mps=position.east_mps if position else 0,
        climb_mps=position.climb_mps if position else 0,
        lat=position.point.lat if position else None,
        lon=position.point.lon if position else None,
        amsl_m=position.point.amsl_m if position else None,
        battery_pct=health.battery_pct if health else None,
        drain_pct_per_s=telemetry.drain.pct_per_s if telemetry.drain and telemetry.airborne else None,
        wind=wind.steady(telemetry.winds, telemetry.clock_s) if pose and pose.airborne else None,
        gps=gps is not None and gps.fixed,
        satellites=gps.satellites if gps else None,
        anchor=state.ledger.anchor,
        home=_home(state),
        tightened=state.ledger.tightened,
        taught=state.book.taught,
        just_flown=state.book.trail.summary,
        rules=state.rules,
        totals=state.ledger.totals,
        autopilot=telemetry.autopilot,
        last_motion=LastMotion(plan=last[0], age_s=now - last[1]) if last else None,
        jobs=state.ledger.jobs,
    )


def start_of(state: State) -> Pose | None:
    """``Vehicle.start``, without the rest of the record."""
    pose = pose_of(state)
    return _resting_at(state, pose) or pose


def situation_of(state: State) -> Situation:
    return Situation(state.config, state.site, vehicle_of(state), state.wall)


def _has_camera(state: State) -> bool | None:
    """By its heartbeat or, if it has never sent one, by its having answered us."""
    heard = state.telemetry
    if (
        state.roll.has_answered
        if heard.camera is None
        else heard.age_s(heard.camera_at, state.now.host_s) <= _CAMERA_STALE_S
    ):
        return True
    return False if is_connected(state) and state.now.after(state.linked, _CAMERA_SHOWS_S) else None


def _resting_at(state: State, pose: Pose | None) -> Pose | None:
    target = state.resting_at
    if not (target and pose and pose.airborne) or pose.distance_to(target) > _RESTING_M:
        return None
    return target if abs(shortest_turn(pose.heading_deg, target.heading_deg)) <= _RESTING_DEG else None


def _home(state: State) -> Home | None:
    home, anchor, ground_m = state.telemetry.home, state.ledger.anchor, ground_amsl_m(state)
    if home is None or anchor is None or ground_m is None:
        return None
    north_m, east_m = geodesy.to_local(anchor, home.lat, home.lon)
    pose, terrain = None if state.telemetry.airborne else pose_of(state), state.site.terrain
    spot = (pose.north_m, pose.east_m) if pose else (north_m, east_m)
    rise_m = terrain.elevation_m(*spot) - terrain.origin_m if terrain else math.nan
    if math.isnan(rise_m):
        rise_m = above_anchor_m(anchor, ground_m)
        if rise_m > 0 and may_be_drift(math.hypot(*spot), rise_m):
            return Home(north_m=north_m, east_m=east_m, doubtful_m=rise_m)
    return Home(north_m=north_m, east_m=east_m, above_anchor_m=rise_m)
