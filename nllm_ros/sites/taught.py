"""What was taught in flight, written as a configuration or as GeoJSON."""

from collections.abc import Mapping
from typing import Any

from nllm_ros.domain.config import Config
from nllm_ros.domain.overlay import with_taught, written
from nllm_ros.domain.taught import Lesson, Stop, Taught, TaughtJob, TaughtPlace
from nllm_ros.domain.vehicle import Anchor
from nllm_ros.sites.yaml_text import merged, to_yaml


def as_configuration(
    taught: Taught, anchor: Anchor | None, config: Config | None = None, document: dict[str, Any] | None = None
) -> str:
    """Laid over ``config``, which was read from ``document``. Alone, it takes ``anchor`` for its home."""
    site: dict[str, Any] = {"home": anchor.model_dump(include={"lat", "lon"})} if anchor and config is None else {}
    config = config or Config(version=1)
    home = config.site.home
    was, now = config.site, with_taught(config, taught, home if home and home.amsl_m is not None else anchor).site
    site["places"] = _added(was.places, now.places)
    site["no_fly"] = _added(was.no_fly, now.no_fly)
    site["jobs"] = {name: lines for name, lines in now.jobs.items() if name not in was.jobs}
    return to_yaml(merged(document or {"version": 1}, {"site": {key: part for key, part in site.items() if part}}))


def as_geojson(taught: Taught) -> dict[str, Any]:
    return {"type": "FeatureCollection", "features": [_feature(lesson) for lesson in taught.lessons]}


def _added(was: Mapping[str, Any], now: Mapping[str, Any]) -> dict[str, Any]:
    return {name: entry.model_dump(exclude_defaults=True) for name, entry in now.items() if name not in was}


def _feature(lesson: Lesson) -> dict[str, Any]:
    """A zone is its centre, with a radius. A job of fewer than two stops has no line."""
    geometry: dict[str, Any] | None
    if isinstance(lesson, TaughtJob):
        points = [[line.lon, line.lat] for line in lesson.lines if isinstance(line, Stop)]
        geometry = {"type": "LineString", "coordinates": points} if len(points) > 1 else None
        properties = {"kind": "job", "name": lesson.name, "lines": [*map(written, lesson.lines)]}
    else:
        geometry = {"type": "Point", "coordinates": [lesson.lon, lesson.lat]}
        given = lesson.model_dump(exclude={"lat", "lon", "datum"}, exclude_none=True)
        properties = {"kind": "place" if isinstance(lesson, TaughtPlace) else "no_fly", **given}
    return {"type": "Feature", "geometry": geometry, "properties": properties}
