"""A claim in few enough characters for a file's name, as ``moving_HOLD_35.50010000,134.20000000,31.50,0.30``."""

from nllm_ros.domain.units import Amsl
from nllm_ros.flight.authority import Aim
from nllm_ros.flight.ledger import Claim
from nllm_ros.flight.px4 import Point

_MOST_AIMS = 4  # the latest; PX4 has long left the others


def note_of(claim: Claim | None) -> str:
    if claim is None:
        return "none"
    aims = [f"{a.point.lat:.8f},{a.point.lon:.8f},{a.point.amsl_m:.2f},{a.slack_m:.2f}" for a in claim.aims]
    return "_".join(
        ["moving" if claim.under_way else "resting", "+".join(claim.modes).replace("_", "-"), *aims[-_MOST_AIMS:]]
    )


def claim_in(note: str) -> Claim | None:
    """A note that cannot be read claims nothing."""
    try:
        motion, modes, *aims = note.split("_")
        return Claim(
            modes=tuple(modes.replace("-", "_").split("+")), aims=tuple(map(_aim, aims)), under_way=motion == "moving"
        )
    except ValueError:
        return None


def _aim(text: str) -> Aim:
    lat, lon, amsl_m, slack_m = map(float, text.split(","))
    return Aim(Point(lat, lon, Amsl(amsl_m)), slack_m)
