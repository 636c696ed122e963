"""`nllm-ros taught`: list, export or forget what was taught in flight."""

import argparse
import json
import time
from contextlib import closing
from datetime import datetime, timezone
from pathlib import Path

from nllm_ros.audit.log import AuditLog
from nllm_ros.cli import options
from nllm_ros.cli.output import add_force, require_free, show, write_output
from nllm_ros.config.load import load_config, read_document
from nllm_ros.domain.errors import UserError
from nllm_ros.domain.taught import Lesson, Stop, Taught, TaughtJob, TaughtPlace
from nllm_ros.flight.store import Store
from nllm_ros.flight.taught_file import TaughtFile, read_taught
from nllm_ros.sites.taught import as_configuration, as_geojson


def add_arguments(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(required=True, metavar="ACTION")
    listing = actions.add_parser("list", help="print the places, jobs and no-fly zones")
    exporting = actions.add_parser("export", help="write them as a configuration, or as GeoJSON")
    forgetting = actions.add_parser("forget", help="remove some by name, while no bridge is running")
    for each, action in ((listing, _list), (exporting, _export), (forgetting, _forget)):
        each.add_argument("state_dir", type=Path, metavar="STATE_DIR", help="the bridge's state folder")
        each.set_defaults(taught_action=action)
    exporting.add_argument("--output", type=Path, metavar="F", help="F.yaml or F.geojson (default: print the YAML)")
    options.add_config(exporting)
    add_force(exporting)
    forgetting.add_argument("names", nargs="+", metavar="NAME", help="as `list` gives it")


def run(arguments: argparse.Namespace) -> int:
    arguments.taught_action(arguments)
    return 0


def _list(arguments: argparse.Namespace) -> None:
    taught, _ = read_taught(arguments.state_dir)
    show(*map(_described, taught.lessons) if taught else ["nothing has been taught"])


def _export(arguments: argparse.Namespace) -> None:
    taught, anchor = read_taught(arguments.state_dir)
    taught, output = taught or Taught(), arguments.output
    suffix = output.suffix.lower() if output else ""
    if suffix not in ("", ".yaml", ".yml", ".geojson", ".json"):
        raise UserError(f"--output {output}: name it .yaml or .geojson")
    if suffix in (".geojson", ".json"):
        text = json.dumps(as_geojson(taught), ensure_ascii=False) + "\n"
    elif arguments.config:
        text = as_configuration(taught, anchor, load_config(arguments.config), read_document(arguments.config))
    else:
        text = as_configuration(taught, anchor)
    if output is None:
        print(text, end="")
        return
    require_free(output, text, arguments.force)
    write_output(output, text)
    show(f"wrote {output}")


def _forget(arguments: argparse.Namespace) -> None:
    """To forget a zone loosens the policy, so it is recorded first, and never done under a running bridge."""
    folder = arguments.state_dir
    read_taught(folder)  # so that a mistyped folder is not made
    with closing(_lock(folder)), closing(AuditLog(folder, "bridge")) as audit:
        taught = read_taught(folder)[0] or Taught()
        gone = list(dict.fromkeys(_named(taught, name) for name in arguments.names))
        audit.append(
            "forgotten", Taught.of(*gone).model_dump(mode="json"), datetime.now(timezone.utc), time.monotonic()
        )
        TaughtFile(folder).keep(Taught.of(*(lesson for lesson in taught.lessons if lesson not in gone)))
    show(*(f"forgot {_described(lesson)}" for lesson in gone))


def _lock(folder: Path) -> Store:
    try:
        return Store(folder)
    except UserError as error:
        if isinstance(error.__context__, BlockingIOError):
            raise UserError(f"{folder}: a bridge is running; land and end it first. Nothing was forgotten") from None
        raise


def _named(taught: Taught, name: str) -> Lesson:
    if (lesson := taught.named(name)) is None:
        raise UserError(f"{name} has not been taught, so nothing was forgotten; see `nllm-ros taught list`")
    return lesson


def _described(lesson: Lesson) -> str:
    if isinstance(lesson, TaughtJob):
        stops = [line for line in lesson.lines if isinstance(line, Stop)]
        pictures = sum("'photo'" in call for stop in stops for call in stop.calls)
        whole = [line for line in lesson.lines if isinstance(line, str)]
        return f"job {lesson.name}: {'; '.join(whole) or f'{len(stops)} stops, {pictures} pictures'}"
    position = f"{lesson.lat:.7f}, {lesson.lon:.7f}"
    if not isinstance(lesson, TaughtPlace):
        return f"zone {lesson.name}: {position}, radius {lesson.radius_m:g} m"
    stance = {
        "altitude {:g} m": lesson.altitude_m,
        "heading {:g}°": lesson.heading_deg,
        "gimbal {:g}°": lesson.pitch_deg,
    }
    known = (form.format(value) for form, value in stance.items() if value is not None)
    return f"place {lesson.name}: {', '.join((position, *known))}"
