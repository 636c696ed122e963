"""`nllm-ros flight-log`: the 飛行日誌's three records as CSV, and one flight's report as HTML."""

import argparse
import sys
from datetime import date
from functools import partial
from pathlib import Path

from nllm_ros.audit.format import files_of
from nllm_ros.audit.reader import in_brief, salvage, unfinished_end, verify
from nllm_ros.cli import options
from nllm_ros.cli.output import add_force, require_free, show, warn, write_output
from nllm_ros.domain.config import Config, FlightLogConfig
from nllm_ros.domain.errors import UserError
from nllm_ros.domain.geodesy import distance_m
from nllm_ros.domain.names import name_key
from nllm_ros.domain.overlay import with_taught
from nllm_ros.domain.vehicle import Anchor
from nllm_ros.logbook.album import album_of
from nllm_ros.logbook.diary import Diary
from nllm_ros.logbook.flights import Flight, find_flights
from nllm_ros.logbook.report import MADE_BY_US, flight_report_html
from nllm_ros.logbook.roster import Roster
from nllm_ros.logbook.settings import as_flown, taught_by_the_end
from nllm_ros.logbook.sheet import Sheet, hours_and_minutes
from nllm_ros.logbook.summary import Summary, summarise
from nllm_ros.logbook.timeline import timeline
from nllm_ros.logbook.upkeep import Upkeep
from nllm_ros.sites.items import some_of

_PARTICULARS = {
    "pilot": ("NAME", "飛行させた者の氏名"),
    "licence": ("NUMBER", "the pilot's 技能証明書番号"),
    "registration": ("JU…", "the aircraft's 登録記号"),
    "purpose": ("TEXT", "the purpose of the flights"),
    "specified_flight": ("TEXT", "which 特定飛行 applied"),
}
_RECORDS = {"output": "飛行記録", "inspections": "日常点検記録", "maintenance": "点検整備記録"}
_SAME_SITE_M = 1000
_DIARY_DAMAGED = "日誌の記入に、欠落または読めないものがあります"
_DAMAGED = "監査ログに欠落または改変があります（nllm-ros audit verify で確認）"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_state_folder(parser)
    options.add_config(parser)
    parser.add_argument("--output", type=Path, metavar="F.csv", help="the 飛行記録 (default: standard output)")
    for key in ("inspections", "maintenance"):
        parser.add_argument(
            f"--{key}", type=Path, metavar="F.csv", help=f"the {_RECORDS[key]} (default: beside --output)"
        )
    parser.add_argument(
        "--report", type=Path, metavar="F.html", help="a page on one flight: track, altitude, decisions"
    )
    parser.add_argument("--flight", type=int, metavar="N", help="the flight to report on (default: the last)")
    options.add_days(parser)
    parser.add_argument("--sheet", type=int, default=1, metavar="NR", help="the sheet's number (default: 1)")
    add_force(parser)
    given = parser.add_argument_group("what the log does not hold; these outrank flight_log in --config")
    for key, (metavar, meaning) in _PARTICULARS.items():
        given.add_argument(f"--{key.replace('_', '-')}", metavar=metavar, help=meaning)
    given.add_argument(
        "--earlier-hours",
        dest="earlier_minutes",
        type=options.minutes,
        metavar="H:MM",
        help="the aircraft's flying time from manufacture until this log began, as 12:30 or 12.5",
    )


def run(arguments: argparse.Namespace) -> int:
    state_dir = options.state_folder_from(arguments)
    written, diary_faults = Diary(state_dir).read()
    paths = _paths(arguments, has_diary=bool(written or diary_faults))
    if not (files_of(state_dir, "bridge") or written):
        raise UserError(f"{state_dir}: the bridge's audit log is not there; give the bridge's state folder")
    config = options.config_from(arguments)
    particulars = _particulars(arguments, config)
    faults = [fault for node in ("bridge", "commander") for fault in verify(state_dir, node)]
    warn(*in_brief(faults), *unfinished_end(files_of(state_dir, "bridge")), *diary_faults)
    warning = " ／ ".join([_DAMAGED] * bool(faults) + [_DIARY_DAMAGED] * bool(diary_faults))

    def is_listed(day: date) -> bool:
        return bool(arguments.since <= day <= arguments.until)

    bridge, config_of = partial(salvage, state_dir, "bridge"), as_flown(state_dir, config)
    roster = Roster(written, bridge(), particulars)
    sheet, upkeep = Sheet(particulars, arguments.sheet, warning), Upkeep(written, roster, particulars, is_listed)
    listing: list[str] = []
    chosen: tuple[Flight, Summary, FlightLogConfig] | None = None
    lacks_pilot = False
    sites: list[Anchor] = []
    for number, flight in enumerate(find_flights(bridge(), roster.pilot_at, damaged=bool(faults)), 1):
        summary = summarise(flight, config_of(flight))
        listed = summary.takeoff is None or is_listed(summary.takeoff.date())
        crew = {} if arguments.pilot is not None else dict(zip(("pilot", "licence"), flight.pilot, strict=True))
        flown_by = particulars.model_copy(update=crew)
        sheet.add(summary, flown_by, listed=listed)
        upkeep.add(flight, summary)
        listing += [_describe(number, summary)] * listed
        sites += [summary.anchor] * listed
        lacks_pilot |= listed and not flown_by.pilot
        if number == arguments.flight or (arguments.flight is None and listed):
            chosen = flight, summary, flown_by

    texts = {
        "output": sheet.as_csv(),
        "inspections": upkeep.inspections_csv(warning),
        "maintenance": upkeep.maintenance_csv(arguments.sheet, warning),
    }
    if arguments.report:
        if chosen is None:
            raise UserError(f"{state_dir}: no such flight to report on; the log holds {sheet.flights}")
        flight, summary, flown_by = chosen
        commander = partial(salvage, state_dir, "commander")
        flown = with_taught(config_of(flight), taught_by_the_end(flight, commander()), summary.anchor)
        entries = timeline(flight, commander())
        album = album_of(flight, flown, bridge(), bridge())
        inspections = upkeep.inspections_on(summary.takeoff.date()) if summary.takeoff else []
        texts["report"] = flight_report_html(flight, summary, entries, album, inspections, flown, flown_by, warning)
    _deliver(paths, texts, listing, upkeep.days_not_inspected(), arguments.force)
    warn(*_blanks(lacks_pilot or not (listing or particulars.pilot or roster.has_changes), particulars))
    if _are_apart(sites) and (particulars.purpose or particulars.specified_flight):
        warn(
            "these flights are at more than one site, and all are given one purpose and 特定飛行; narrow with --since and --until"
        )
    if arguments.pilot is not None and roster.has_changes:
        warn("--pilot outranks the diary's changes of pilot, and stands in every row")
    return int(bool(faults or diary_faults))


def _paths(arguments: argparse.Namespace, *, has_diary: bool) -> dict[str, Path]:
    """The files to write, by option. Once a diary is kept, its two records go beside the 飛行記録."""
    paths = {key: path for key in (*_RECORDS, "report") if (path := getattr(arguments, key))}
    for key, path in paths.items():
        if key in _RECORDS and path.suffix.lower() in (".html", ".htm", ".xlsx", ".xls"):
            raise UserError(
                f"--{key} {path}: the {_RECORDS[key]} is CSV, so name it .csv; --report writes the HTML page"
            )
    if has_diary and (output := arguments.output) and output.suffix.lower() == ".csv":
        for key in ("inspections", "maintenance"):
            paths.setdefault(key, output.with_stem(f"{output.stem}-{_RECORDS[key]}"))
    options_by_file: dict[Path, str] = {}
    for key, path in paths.items():
        if (first := options_by_file.setdefault(path.resolve(), key)) != key:
            raise UserError(f"--{first} and --{key} name the same file")
    if arguments.flight is not None and not arguments.report:
        raise UserError("--flight chooses the flight for --report; give that too")
    options.require_days_in_order(arguments)
    return paths


def _particulars(arguments: argparse.Namespace, config: Config) -> FlightLogConfig:
    given = {key: value for key in FlightLogConfig.model_fields if (value := getattr(arguments, key)) is not None}
    usual = config.flight_log.pilot
    if usual and name_key(given.get("pilot", usual)) != name_key(usual):
        given.setdefault("licence", "")  # the configuration's is another person's
    return config.flight_log.model_copy(update=given)


def _are_apart(sites: list[Anchor]) -> bool:
    return any(distance_m(sites[0], site.lat, site.lon) > _SAME_SITE_M for site in sites)


def _describe(number: int, summary: Summary) -> str:
    when = f"{summary.takeoff:%Y-%m-%d %H:%M}" if summary.takeoff else "date unknown"
    return f"flight {number}: {when}, {hours_and_minutes(summary.minutes)} in the air"


def _deliver(
    paths: dict[str, Path], texts: dict[str, str], listing: list[str], unchecked: list[date], force: bool
) -> None:
    """A CSV is never replaced unasked, since it may have been added to by hand."""
    notes = [f"days flown with no 日常点検: {some_of([str(day) for day in unchecked])}"] * bool(unchecked)
    if not paths:
        sys.stdout.buffer.write(texts["output"].encode())
        warn(*notes)
        return
    for key, path in paths.items():
        require_free(path, texts[key], force, MADE_BY_US if key == "report" else None)
    for key, path in paths.items():
        write_output(path, texts[key])
    show(*listing or ["no flights"], *notes, *(f"wrote {path}" for path in paths.values()))


def _blanks(lacks_pilot: bool, particulars: FlightLogConfig) -> list[str]:
    missing = ["--pilot"] * lacks_pilot + ["--registration"] * (not particulars.registration)
    return [f"the form needs {' and '.join(missing)}, or the same under flight_log in --config"] if missing else []
