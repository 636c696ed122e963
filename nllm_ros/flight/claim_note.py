"""A claim in few enough characters for a file's name, as ``moving_HOLD_35.5001000,134.2000000,31.50,0.30``.

After the modes come the aims, which end with their slack, and the targets, which have none.
"""

from nllm_ros.domain.units import Amsl
from nllm_ros.flight.ledger import FlightClaim
from nllm_ros.flight.link.px4 import Point
from nllm_ros.flight.watch.authority import Aim

_MOST_AIMS, _MOST_TARGETS = 3, 2  # the latest, as many as fit in 255 bytes


def note_of(claim: FlightClaim | None) -> str:
    if claim is None:
        return "none"
    aims = [f"{_text(aim.point)},{aim.slack_m:.2f}" for aim in claim.aims[-_MOST_AIMS:]]
    targets = map(_text, claim.targets[-_MOST_TARGETS:])
    modes = "+".join(claim.modes).replace("_", "-")
    return "_".join(["moving" if claim.under_way else "resting", modes, *aims, *targets])


def claim_in(note: str) -> FlightClaim | None:
    """A note that cannot be read claims nothing."""
    try:
        motion, modes, *rest = note.split("_")
        points = [_point_and_slack(text) for text in rest]
    except ValueError:
        return None
    return FlightClaim(
        modes=tuple(modes.replace("-", "_").split("+")),
        aims=tuple(Aim(point, slack_m) for point, slack_m in points if slack_m is not None),
        under_way=motion == "moving",
        targets=tuple(point for point, slack_m in points if slack_m is None),
    )


def _text(point: Point) -> str:
    return f"{point.lat:.7f},{point.lon:.7f},{point.amsl_m:.2f}"


def _point_and_slack(text: str) -> tuple[Point, float | None]:
    lat, lon, amsl_m, *slack_m = map(float, text.split(","))
    return Point(lat, lon, Amsl(amsl_m)), next(iter(slack_m), None)
