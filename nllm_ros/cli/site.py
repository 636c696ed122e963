"""``nllm-ros site``: import, check and show."""

import argparse
import unicodedata
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import tostring

from nllm_ros.cli import site_world
from nllm_ros.cli.output import add_force, require_free, show, write_output
from nllm_ros.config.load import read_document, slips_in
from nllm_ros.domain.errors import UserError
from nllm_ros.sites.assemble import Choices
from nllm_ros.sites.drawing import draw_site
from nllm_ros.sites.findings import SiteFinding, review
from nllm_ros.sites.importing import import_site
from nllm_ros.sites.items import Meaning, Position, geographic
from nllm_ros.sites.sources import READERS

_AREAS: dict[str, Meaning | None] = {"no-fly": "no_fly", "fence": "fence", "skip": None}
_DRAWN_BY_US = "<!-- Drawn by nllm-ros site show, which replaces this file unasked. -->"
_RESTART = (
    "a running commander and bridge keep the site that they started with, and know nothing of this change: "
    "land, and restart both"
)
_EITHER = "a configuration, or a file that `site import` reads"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(required=True, metavar="ACTION")

    importing = actions.add_parser(
        "import", help="make a configuration from a .plan, GeoJSON, KML, KMZ, WPML or CSV file"
    )
    importing.add_argument("file", type=Path, metavar="FILE")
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
        default="no-fly",
        help="what an area is where the file does not say (default: no-fly)",
    )
    importing.add_argument(
        "--fence", action="append", default=[], metavar="NAME", help="this area is one to stay inside; repeatable"
    )
    importing.add_argument(
        "--route", action="append", default=[], metavar="NAME", help="this line is a route; repeatable"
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


def _import(arguments: argparse.Namespace) -> int:
    output, into = arguments.output, arguments.into
    _refuse_to_replace(arguments.file, output)
    choices = Choices(arguments.home, _AREAS[arguments.areas], arguments.fence, arguments.route)
    imported = import_site(arguments.file, choices, into)
    if not (into and output.exists() and output.samefile(into)):
        require_free(output, imported.text, arguments.force)
    elif not (imported.keeps_comments or arguments.force):
        raise UserError(f"{into}: comments inside {{…}} would be lost; give another --output, or --force")
    may_be_in_use = output.is_file() and output.read_bytes() not in (b"", imported.text.encode())
    write_output(output, imported.text)
    findings = review(imported.document).findings
    show(*imported.account, *findings, f"wrote {output}", *[_RESTART] * may_be_in_use)
    return int(any(finding.severity == "fault" for finding in findings))


def _check(arguments: argparse.Namespace) -> int:
    findings = review(_document(arguments.file)).findings
    if not _is_drawing(arguments.file) and any(finding.severity != "warning" for finding in findings):
        slips, is_all = slips_in(arguments.file)
        findings = [*map(SiteFinding, slips), *([] if is_all else findings)]
    to_fix = sum(finding.severity != "warning" for finding in findings)
    show(*findings, f"{arguments.file}: {to_fix} to put right" if to_fix else f"{arguments.file}: ok")
    return int(to_fix > 0)


def _show(arguments: argparse.Namespace) -> int:
    _refuse_to_replace(arguments.file, arguments.output)
    reviewed = review(_document(arguments.file))
    picture = draw_site(reviewed.layouts, reviewed.range_m, arguments.file.name)
    text = f'<?xml version="1.0" encoding="UTF-8"?>\n{_DRAWN_BY_US}\n{tostring(picture, "unicode")}\n'
    require_free(arguments.output, text, arguments.force, _DRAWN_BY_US)
    write_output(arguments.output, text)
    serious = [finding for finding in reviewed.findings if finding.severity != "warning"]
    show(*serious, f"wrote {arguments.output}")
    return int(any(finding.severity == "fault" for finding in serious))


def _is_drawing(path: Path) -> bool:
    return path.suffix.lower() in READERS.keys() - {".json", ".txt"}  # those two may as well be configurations


def _document(path: Path) -> dict[str, Any]:
    return import_site(path, Choices()).document if _is_drawing(path) else read_document(path)


def _refuse_to_replace(source: Path, output: Path) -> None:
    if source.exists() and output.exists() and output.samefile(source):
        raise UserError(f"--output {output} is the file being read; give another name")
