"""A site for jobs: a field, a tower, a hall and a zone, with a 1-inch camera."""

from nllm_ros.domain.config import Config
from support.judging import at, box

CAMERA = {
    "sensor_width_mm": 13.2, "sensor_height_mm": 8.8, "focal_length_mm": 8.8,
    "width_px": 5472, "height_px": 3648, "min_interval_s": 1,
}  # fmt: skip
SITE = {
    "home": {"lat": 36.2, "lon": 138.1},
    "areas": {"田んぼ": box(-85, 25, -25, 105), "畑": box(-45, -45, -25, -15)},
    "places": {
        "給水塔": at(55, 0, height_m=30, radius_m=4),
        "管理棟": {"height_m": 12, "outline": box(-8, -75, 12, -45)},
        "A地点": at(20, 30),
        "B地点": at(-10, 50),
        "正門": at(105, 0),
    },
    "routes": {"外周": ["A地点", "B地点", "正門"]},
    "no_fly": {"民家": at(70, 80, radius_m=25)},
    "jobs": {
        "朝の見回り": [
            "GOTO(place='A地点', altitude=12); CAMERA(action='photo')",
            "INSPECT(place='給水塔', face='east')",
        ]
    },
}


def works(site=None, **sections):
    """``site`` is laid over the usual one, and any other section replaces its default."""
    usual = {"budget": {"hours": "any", "cooldown_s": 0}, "risk": {"endurance_s": 1500, "reserve_pct": 15}}
    return Config.model_validate({"version": 1, **usual, "camera": CAMERA, "site": SITE | (site or {}), **sections})
