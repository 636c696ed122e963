"""Situations for the safety chain, and a way to put any proposal to it."""

from datetime import datetime, timedelta, timezone
from unittest.mock import patch

from nllm_ros.domain.config import Config
from nllm_ros.domain.facts import Facts
from nllm_ros.domain.reading import Understood
from nllm_ros.domain.result import Ok
from nllm_ros.domain.site import Site
from nllm_ros.domain.vehicle import Autopilot, Home, Pose, Vehicle
from nllm_ros.safety import chain
from nllm_ros.safety.situation import Situation

JST = timezone(timedelta(hours=9))
NOON = datetime(2026, 6, 1, 12, tzinfo=JST)


def at(north_m, east_m, **more):
    return {"north_m": north_m, "east_m": east_m, **more}


def box(south, west, north, east):
    return [at(south, west), at(north, west), at(north, east), at(south, east)]


_USUAL = {
    "limits": {"max_speed_mps": 20, "max_range_m": 500},
    "budget": {"hours": "any"},
    "risk": {"endurance_s": 1500, "reserve_pct": 15},
    "approval": {"above_altitude_m": None, "beyond_range_m": None, "new_coordinates": False},
    "site": {
        "home": {"lat": 35, "lon": 135},
        "places": {
            "畑": at(60, 0, aliases=["はたけ"]),
            "小屋": at(60, 80),
            "煙突": at(-100, 0, height_m=40, radius_m=10),
            "丘": at(300, 0),
        },
        "routes": {"見回り": ["はたけ", "小屋"]},
        "no_fly": {"公園": box(150, -40, 200, 40)},
    },
}


def config(**sections):
    """A farm with a chimney to the south and a park to the north. Each section given is laid over the usual one."""
    merged = {name: {**_USUAL[name], **given} if name in _USUAL else given for name, given in sections.items()}
    return Config.model_validate({"version": 1, **_USUAL, **merged})


USUAL = config()


def vehicle(north_m=0, east_m=0, altitude_m=20, heading_deg=0, **fields):
    """Hovering, or at altitude 0 on the ground, with nothing wrong."""
    pose = Pose(
        north_m=north_m, east_m=east_m, altitude_m=altitude_m, heading_deg=heading_deg, airborne=altitude_m != 0
    )
    healthy = {"epoch": "one", "connected": True, "armed": pose.airborne, "pose": pose, "battery_pct": 80, "gps": True}
    return Vehicle(**{**healthy, "home": Home(), "autopilot": Autopilot(low_battery_action=3), **fields})


def situation(policy=USUAL, wall=NOON, **state):
    return Situation(policy, Site(policy.site, policy.site.home), vehicle(**state), wall)


def judge(proposal, policy=USUAL, known=(), guess=None, **state):
    """The chain's judgement, had the sentence said exactly this."""
    with patch.object(chain, "ground", return_value=Ok(guess)):
        return chain.judge(proposal, Understood(()), Facts(""), known, situation(policy, **state))


def outcome(proposal, policy=USUAL, **state):
    """ "approved", or the layer and the code."""
    judgement = judge(proposal, policy, **state)
    return f"{judgement.layer}:{judgement.reasons[0].code.value}" if judgement.reasons else judgement.verdict


def refusal(proposal, policy=USUAL, **state):
    """The value, the limit and the name that the reply will give."""
    (reason,) = judge(proposal, policy, **state).reasons
    return reason.value if reason.value is None else round(reason.value, 2), reason.limit, reason.name
