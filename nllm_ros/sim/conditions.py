"""What the world is doing to one vehicle. Faults write these; the autopilot reads them."""

from dataclasses import dataclass, field

from nllm_ros.sim.geo import ZERO, Vector

FEWEST_SATELLITES = 4


@dataclass(slots=True)
class Conditions:
    battery_pct: float = 100.0
    battery_known: bool = True
    gps_lost_at_s: float | None = None
    sensors_healthy: bool = True
    wind: Vector = ZERO
    wind_estimate: Vector | None = None
    drift: Vector = ZERO
    drifted: Vector = ZERO
    stuck: bool = False
    noise_mps: float = 0.1
    radio_heard_at_s: float | None = None
    """When the pilot's sticks were last heard; infinity for a radio that is never lost."""
    station_heard_at_s: float | None = None
    rally_points: list[Vector] = field(default_factory=list)
    utc_s: float | None = None
    """The time that GPS gives. Whoever runs the stand-in keeps it; None is a receiver that gives none."""
    utc_ahead_s: float = 0.0
