"""`nllm-ros captures`: which photograph was taken where, as GeoJSON, CSV or OpenDroneMap's geo.txt."""

import argparse
import re
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from nllm_ros.audit.format import files_of
from nllm_ros.audit.reader import in_brief, salvage, unfinished_end, verify
from nllm_ros.cli import options
from nllm_ros.cli.output import add_force, losing_nothing, show, warn, write_output
from nllm_ros.domain.config import Config
from nllm_ros.domain.errors import UserError
from nllm_ros.domain.names import name_key
from nllm_ros.logbook import capture_files
from nllm_ros.logbook.photographs import LoneNote, Photograph, find_photographs
from nllm_ros.safety.hours import local_time
from nllm_ros.sites.items import some_of

_SUFFIXES = (".geojson", ".json", ".csv", ".txt")
_IMAGES = (".jpg", ".jpeg", ".png", ".tif", ".tiff")


@dataclass(slots=True)
class _Tally:
    listed: int = 0
    confirmed: int = 0
    lone_notes: int = 0
    undated: int = 0
    jobs: dict[str, None] = field(default_factory=dict)  # every title in those days, in order
    faults: list[str] = field(default_factory=list)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_state_folder(parser)
    options.add_config(parser)
    add = parser.add_argument
    add("--output", type=Path, metavar="F", help="F.geojson, F.csv or geo.txt (default: CSV on standard output)")
    options.add_days(parser)
    add("--job", default="", metavar="NAME", help="only the jobs whose title holds this, as 田んぼ or 朝の点検")
    naming = parser.add_mutually_exclusive_group().add_argument
    naming("--images", type=Path, metavar="DIR", help="name the photographs after this folder's pictures, in order")
    naming("--names", type=_pattern, metavar="IMG_####.JPG", help="name them by the camera's index, in place of the #s")
    add_force(parser)


def _pattern(text: str) -> str:
    if len(re.findall("#+", text)) != 1:
        raise argparse.ArgumentTypeError("expected one run of # for the index, as in IMG_####.JPG")
    return text


def run(arguments: argparse.Namespace) -> int:
    output: Path | None = arguments.output
    suffix = output.suffix.lower() if output else ".csv"
    if suffix not in _SUFFIXES:
        raise UserError(f"--output {output}: name it .geojson, .csv, or geo.txt for OpenDroneMap")
    options.require_days_in_order(arguments)
    state_dir, config = options.state_folder_from(arguments), options.config_from(arguments)
    if arguments.images and not arguments.images.is_dir():
        raise UserError(f"--images {arguments.images}: no such folder")
    if not files_of(state_dir, "bridge"):
        raise UserError(f"{state_dir}: the bridge's audit log is not there; give the bridge's state folder")

    tally, left_out = _Tally(faults=verify(state_dir, "bridge")), Counter[str]()
    photographs: Iterable[Photograph] = _chosen(state_dir, arguments, config, tally)
    if arguments.images:
        taken = [each.capture.confirmed for each in _chosen(state_dir, arguments, config, _Tally())]
        photographs = _named_after(arguments.images, photographs, len(taken), sum(taken))
    elif arguments.names:
        _require_one_count(_chosen(state_dir, arguments, config, _Tally()))
        photographs = (_named_by(arguments.names, each) for each in photographs)
    if suffix == ".txt":
        lines = capture_files.geo_txt(photographs, left_out)
    else:
        lines = (capture_files.table if suffix == ".csv" else capture_files.geojson)(photographs, config)

    if output:
        write_output(output, lines if arguments.force else losing_nothing(output, lines, capture_files.GEOJSON_END))
        show(f"photographs: {tally.listed}, of which the camera confirmed {tally.confirmed}", f"wrote {output}")
    else:
        sys.stdout.buffer.writelines(line.encode() for line in lines)
    warn(*in_brief(tally.faults), *unfinished_end(files_of(state_dir, "bridge")))
    warn(*(f"left out {count} of {tally.listed}: {cause}" for cause, count in left_out.items()))
    warn(*_remarks(tally, arguments))
    return int(bool(tally.faults))


def _chosen(state_dir: Path, arguments: argparse.Namespace, config: Config, tally: _Tally) -> Iterator[Photograph]:
    """One with no date is listed whatever the days asked for, as a flight is."""
    job = _titles_holding(arguments.job)
    for each in find_photographs(salvage(state_dir, "bridge"), tally.faults.append):
        if isinstance(each, LoneNote):
            tally.lone_notes += 1
        elif each.time is None or arguments.since <= local_time(config, each.time).date() <= arguments.until:
            tally.jobs[title := each.capture.job or ""] = None
            if job.search(name_key(title)):
                tally.listed += 1
                tally.confirmed += each.capture.confirmed
                tally.undated += each.time is None
                yield each


def _titles_holding(name: str) -> re.Pattern[str]:
    """A number is matched whole, so that 田1 is not 田12."""
    key = name_key(name)
    return re.compile(r"(?<!\d)" * key[:1].isdecimal() + re.escape(key) + r"(?!\d)" * key[-1:].isdecimal())


def _named_after(folder: Path, photographs: Iterable[Photograph], listed: int, confirmed: int) -> Iterator[Photograph]:
    """One picture too many would give every later one a wrong position, so the counts must agree."""
    names = [path.name for path in folder.iterdir() if path.suffix.lower() in _IMAGES and path.name[0] != "."]
    if len(names) not in (listed, confirmed):
        raise UserError(
            f"--images {folder}: it holds {len(names)} pictures, but {listed} photographs are listed and {confirmed}"
            " confirmed; narrow with --since, --until or --job, or take the other pictures out"
        )
    in_order = iter(sorted(names, key=lambda name: re.sub("[0-9]+", lambda digits: digits[0].zfill(20), name)))
    for each in photographs:
        yield each.named(next(in_order, "")) if len(names) == listed or each.capture.confirmed else each


def _require_one_count(photographs: Iterable[Photograph]) -> None:
    """After a battery change the index may start again while the names on the card run on, so that all are wrong."""
    numbers: dict[int, int] = {}
    for capture in (each.capture for each in photographs):
        if capture.camera_index is None:
            continue
        if (first := numbers.setdefault(capture.camera_index, capture.number)) != capture.number:
            raise UserError(
                f"--names: the camera began counting again, so photographs {first} and {capture.number} would have"
                " one name; use --images DIR, or narrow with --since, --until or --job"
            )


def _named_by(pattern: str, photograph: Photograph) -> Photograph:
    if (index := photograph.capture.camera_index) is None:
        return photograph
    return photograph.named(re.sub("#+", lambda run: str(index).zfill(len(run[0])), pattern))


def _remarks(tally: _Tally, arguments: argparse.Namespace) -> Iterator[str]:
    if arguments.job and not tally.listed:
        titles = some_of([title for title in tally.jobs if title]) or "none"
        yield f"no job's title holds {arguments.job}; the jobs with photographs are: {titles}"
    if tally.undated:
        yield f"photographs with no date, since the clock was not set: {tally.undated}"
    if tally.lone_notes:
        yield f"notes in the log that have no photograph: {tally.lone_notes}; `flight-log --report` shows them"
