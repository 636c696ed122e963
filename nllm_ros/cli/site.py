"""``nllm-ros site``: import, check, show and height."""

import argparse
import math
import unicodedata
from contextlib import suppress
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import tostring

from pydantic import ValidationError

from nllm_ros.cli import site_world
from nllm_ros.cli.output import add_force, require_free, show, write_output
from nllm_ros.config.load import load_config, read_document, slips_in
from nllm_ros.config.terrain_file import read_terrain
from nllm_ros.console.background.painter import check_background
from nllm_ros.domain.config.terrain import TerrainConfig
from nllm_ros.domain.errors import UserError
from nllm_ros.domain.geodesy import to_local
from nllm_ros.domain.terrain import Terrain
from nllm_ros.domain.vehicle import Anchor
from nllm_ros.sites.assemble import Choices
from nllm_ros.sites.attributes import metres
from nllm_ros.sites.drawing import draw_site
from nllm_ros.sites.elevation.files import is_elevation
from nllm_ros.sites.elevation.ground import elevation_in
from nllm_ros.sites.findings import SiteFinding, review
from nllm_ros.sites.importing import Imported, import_site
from nllm_ros.sites.items import Meaning, Position, geographic
from nllm_ros.sites.sources import READERS

_AREAS: dict[str, Meaning | None] = {"no-fly": "no_fly", "fence": "fence", "survey": "areas", "skip": None}
_DRAWN_BY_US = "<!-- Drawn by nllm-ros site show, which replaces this file unasked. -->"
_RESTART = (
    "a running commander and bridge keep the site that they started with, and know nothing of this change: "
    "land, and restart both"
)
_EITHER = "a configuration, or a file that `site import` reads"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(required=True, metavar="ACTION")

    importing = actions.add_parser(
        "import",
        help="make a configuration from a .plan, GeoJSON, KML, KMZ, WPML or CSV file, and from elevation files",
    )
    importing.add_argument(
        "files",
        type=Path,
        nargs="+",
        metavar="FILE",
        help="site files; and 基盤地図情報 DEMs, 標高タイル or GeoTIFF, or folders of them",
    )
    importing.add_argument("--output", type=Path, required=True, metavar="F", help="the configuration to write")
    importing.add_argument(
        "--into", type=Path, metavar="F", help="add to this configuration; may be the same as --output"
    )
    importing.add_argument(
        "--home", type=_home, metavar="LAT,LON", help="the site's home; south of the equator, --home=-35.3,149.1"
    )
    importing.add_argument(
        "--areas",
        choices=_AREAS,
        help="what an area is where the file does not say (default: no-fly)",
    )
    importing.add_argument(
        "--structures",
        action="store_true",
        help="an outline with a height is an obstacle, which may be inspected and flown over (default: a no-fly zone)",
    )
    importing.add_argument(
        "--fence", action="append", default=[], metavar="NAME", help="this area is one to stay inside; repeatable"
    )
    importing.add_argument(
        "--route", action="append", default=[], metavar="NAME", help="this line is a route; repeatable"
    )
    importing.add_argument(
        "--survey", action="append", default=[], metavar="NAME", help="this area is one to survey; repeatable"
    )
    importing.add_argument(
        "--accuracy",
        type=_accuracy,
        metavar="M",
        help="the standard deviation of the elevation files' heights, in metres",
    )
    add_force(importing)
    importing.set_defaults(site_action=_import)

    checking = actions.add_parser(
        "check", help="find swapped coordinates, crossed polygons, places in zones and colliding names"
    )
    checking.add_argument("file", type=Path, metavar="F", help=_EITHER)
    checking.set_defaults(site_action=_check)

    showing = actions.add_parser("show", help="draw the site as SVG")
    showing.add_argument("file", type=Path, metavar="F", help=_EITHER)
    showing.add_argument("--output", type=Path, required=True, metavar="F.svg", help="the picture to write")
    add_force(showing)
    showing.set_defaults(site_action=_show)

    height = actions.add_parser("height", help="read off the ground's elevation")
    height.add_argument("file", type=Path, metavar="F", help="a configuration with terrain, or an elevation file")
    height.add_argument("points", type=_home, nargs="+", metavar="LAT,LON")
    height.set_defaults(site_action=_height)

    site_world.add_arguments(actions.add_parser("world", help="make a Gazebo world of the site, to rehearse in"))


def run(arguments: argparse.Namespace) -> int:
    return int(arguments.site_action(arguments))


def _home(text: str) -> Position:
    try:
        lat, lon = map(float, unicodedata.normalize("NFKC", text).split(","))
        return geographic(lat, lon)
    except ValueError:
        raise argparse.ArgumentTypeError("expected LAT,LON in degrees, such as 35.68,139.77") from None
    except UserError as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def _accuracy(text: str) -> float:
    with suppress(UserError):
        if 0 < (sigma_m := metres(text)) <= 100:
            return sigma_m
    raise argparse.ArgumentTypeError("expected metres, more than 0 and at most 100, such as 0.3")


def _import(arguments: argparse.Namespace) -> int:
    output, into = arguments.output, arguments.into
    for file in arguments.files:
        _refuse_to_replace(file, output)
    if arguments.accuracy and not any(map(is_elevation, arguments.files)):
        raise UserError("--accuracy is about elevation files, and none is given")
    choices = Choices(
        arguments.home,
        _AREAS[arguments.areas or "no-fly"],
        arguments.fence,
        arguments.route,
        arguments.survey,
        insists=arguments.areas is not None,
        takes_structures=arguments.structures,
        accuracy_m=arguments.accuracy,
    )
    imported = import_site(arguments.files, choices, into, output)
    if not (into and output.exists() and output.samefile(into)):
        require_free(output, imported.text, arguments.force)
    elif not (imported.keeps_comments or arguments.force):
        raise UserError(f"{into}: comments inside {{…}} would be lost; give another --output, or --force")
    may_be_in_use = output.is_file() and output.read_bytes() not in (b"", imported.text.encode())
    written = _write(imported, output)
    findings = review(imported.document, imported.terrain.ground if imported.terrain else None).findings
    show(*imported.account, *findings, *(f"wrote {path}" for path in written), *[_RESTART] * may_be_in_use)
    return int(any(finding.severity == "fault" for finding in findings))


def _write(imported: Imported, output: Path) -> list[Path]:
    """The terrain goes first, so that no configuration ever points at a file that is not there."""
    if (terrain := imported.terrain) is None:
        write_output(output, imported.text)
        return [output]
    if output.exists() and not output.is_file():
        raise UserError(f"--output {output} is not a plain file, so the terrain cannot be kept beside it")
    path, is_intact = output.parent / terrain.file, False
    with suppress(UserError):
        is_intact = bool(read_terrain(terrain, path))
    if not is_intact:
        write_output(path, terrain.data)
    write_output(output, imported.text)
    return [output] if is_intact else [path, output]


def _check(arguments: argparse.Namespace) -> int:
    document = _document(arguments.file)
    terrain, faults = _terrain(document, arguments.file)
    findings = review(document, terrain).findings
    if not _is_drawing(arguments.file) and any(finding.severity != "warning" for finding in findings):
        slips, is_all = slips_in(arguments.file)
        findings = [*map(SiteFinding, slips), *([] if is_all else findings)]
    findings += faults
    if "map" in document and all(finding.severity == "warning" for finding in findings):
        check_background(load_config(arguments.file))
    to_fix = sum(finding.severity != "warning" for finding in findings)
    show(*findings, f"{arguments.file}: {to_fix} to put right" if to_fix else f"{arguments.file}: ok")
    return int(to_fix > 0)


def _show(arguments: argparse.Namespace) -> int:
    _refuse_to_replace(arguments.file, arguments.output)
    document = _document(arguments.file)
    terrain, faults = _terrain(document, arguments.file)
    reviewed = review(document, terrain)
    picture = draw_site(reviewed.layouts, reviewed.range_m, arguments.file.name, terrain)
    text = f'<?xml version="1.0" encoding="UTF-8"?>\n{_DRAWN_BY_US}\n{tostring(picture, "unicode")}\n'
    require_free(arguments.output, text, arguments.force, _DRAWN_BY_US)
    write_output(arguments.output, text)
    serious = [finding for finding in reviewed.findings + faults if finding.severity != "warning"]
    show(*serious, f"wrote {arguments.output}")
    return int(any(finding.severity == "fault" for finding in serious))


def _height(arguments: argparse.Namespace) -> int:
    path, points = arguments.file, [Anchor(lat=point["lat"], lon=point["lon"]) for point in arguments.points]
    if is_elevation(path):
        show(*(f"{point.lat},{point.lon}: {elevation_in([path], point):.2f} m" for point in points))
        return 0
    site = load_config(path).site
    if not (site.terrain and site.home):
        raise UserError(f"{path} has no site.terrain; `nllm-ros site import` adds it from elevation files")
    ground, places = site.terrain.ground.seen_from(site.home), [to_local(site.home, at.lat, at.lon) for at in points]
    elevations_m = ground.elevations_m(places)
    for point, elevation_m, rise_m in zip(points, elevations_m, ground.rises_m(places), strict=True):
        height = "unknown" if math.isnan(elevation_m) else f"{elevation_m:.2f} m, {rise_m:+.2f} m from home"
        show(f"{point.lat},{point.lon}: {height}")
    return int(any(map(math.isnan, elevations_m)))


def _terrain(document: dict[str, Any], path: Path) -> tuple[Terrain | None, list[SiteFinding]]:
    """The heights that a document names, or why they cannot be had. A malformed entry is left to the review."""
    site = document.get("site")
    try:
        given = TerrainConfig.model_validate(site.get("terrain") if isinstance(site, dict) else None)
        return read_terrain(given, path.parent / given.file).ground, []
    except ValidationError:
        return None, []
    except UserError as fault:
        return None, [SiteFinding(f"site.terrain: {fault}")]


def _is_drawing(path: Path) -> bool:
    return path.suffix.lower() in READERS.keys() - {".json", ".txt"}  # those two may as well be configurations


def _document(path: Path) -> dict[str, Any]:
    if is_elevation(path) and path.is_file():
        raise UserError(f"{path} is an elevation file; import it with --home LAT,LON, and give the configuration")
    return import_site(path, Choices()).document if _is_drawing(path) else read_document(path)


def _refuse_to_replace(source: Path, output: Path) -> None:
    if source.exists() and output.exists() and output.samefile(source):
        raise UserError(f"--output {output} is the file being read; give another name")
