"""`nllm-ros flight-log`: the 飛行記録 as CSV, and one flight's report as HTML."""

import argparse
import re
import sys
import unicodedata
from datetime import date, datetime
from pathlib import Path

from nllm_ros.audit.format import files_of
from nllm_ros.audit.reader import in_brief, salvage, unfinished_end, verify
from nllm_ros.cli import options
from nllm_ros.cli.output import add_force, require_free, show, warn, write_output
from nllm_ros.domain.config import Config, FlightLogConfig
from nllm_ros.domain.errors import UserError
from nllm_ros.logbook.flights import Flight, find_flights
from nllm_ros.logbook.report import MADE_BY_US, flight_report_html
from nllm_ros.logbook.settings import as_flown
from nllm_ros.logbook.sheet import Sheet, hours_and_minutes
from nllm_ros.logbook.summary import Summary, summarise
from nllm_ros.logbook.timeline import timeline

_PARTICULARS = {
    "pilot": ("NAME", "飛行させた者の氏名"),
    "licence": ("NUMBER", "the pilot's 技能証明書番号"),
    "registration": ("JU…", "the aircraft's 登録記号"),
    "purpose": ("TEXT", "the purpose of the flights"),
    "specified_flight": ("TEXT", "which 特定飛行 applied"),
}
_DAMAGED = "監査ログに欠落または改変があります（nllm-ros audit verify で確認）"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", nargs="?", type=Path, metavar="STATE_DIR", help="(default: the namespace's)")
    options.add_state_dir(parser)
    options.add_namespace(parser)
    options.add_config(parser)
    parser.add_argument("--output", type=Path, metavar="F.csv", help="the 飛行記録 (default: standard output)")
    parser.add_argument(
        "--report", type=Path, metavar="F.html", help="a page on one flight: track, altitude, decisions"
    )
    parser.add_argument("--flight", type=int, metavar="N", help="the flight to report on (default: the last)")
    parser.add_argument("--since", type=_date, default=date.min, metavar="YYYY-MM-DD", help="the first day to list")
    parser.add_argument("--until", type=_date, default=date.max, metavar="YYYY-MM-DD", help="the last day to list")
    parser.add_argument("--sheet", type=int, default=1, metavar="NR", help="the sheet's number (default: 1)")
    add_force(parser)
    given = parser.add_argument_group("what the log does not hold; these outrank flight_log in --config")
    for key, (metavar, meaning) in _PARTICULARS.items():
        given.add_argument(f"--{key.replace('_', '-')}", metavar=metavar, help=meaning)
    given.add_argument(
        "--earlier-hours",
        dest="earlier_minutes",
        type=_minutes,
        metavar="H:MM",
        help="the aircraft's flying time from manufacture until this log began, as 12:30 or 12.5",
    )


def _date(text: str) -> date:
    try:
        return datetime.strptime(unicodedata.normalize("NFKC", text).replace("/", "-"), "%Y-%m-%d").date()
    except ValueError:
        raise argparse.ArgumentTypeError("expected a date such as 2026-04-01") from None


def _minutes(text: str) -> int:
    if not (found := re.fullmatch(r"(\d{1,6})(?::([0-5]\d)|(\.\d+))?", unicodedata.normalize("NFKC", text))):
        raise argparse.ArgumentTypeError("expected hours, as 12:30 or 12.5")
    return int(found[1]) * 60 + int(found[2] or 0) + round(float(found[3] or 0) * 60)


def run(arguments: argparse.Namespace) -> int:
    _require_sensible(arguments)
    state_dir = arguments.folder or arguments.state_dir or options.default_state_dir(arguments.namespace)
    if not files_of(state_dir, "bridge"):
        raise UserError(f"{state_dir}: the bridge's audit log is not there; give the bridge's state folder")
    config = options.config_from(arguments)
    particulars = _particulars(arguments, config)
    faults = [fault for node in ("bridge", "commander") for fault in verify(state_dir, node)]
    warn(*in_brief(faults), *unfinished_end(files_of(state_dir, "bridge")))
    warning = _DAMAGED if faults else ""

    sheet, config_of = Sheet(particulars, arguments.sheet, warning), as_flown(state_dir, config)
    listing: list[str] = []
    chosen: tuple[Flight, Summary] | None = None
    flights = find_flights(salvage(state_dir, "bridge"), damaged=bool(faults))
    for number, flight in enumerate(flights, 1):
        summary = summarise(flight, config_of(flight))
        listed = summary.takeoff is None or arguments.since <= summary.takeoff.date() <= arguments.until
        sheet.add(summary, listed=listed)
        listing += [_describe(number, summary)] * listed
        if number == arguments.flight or (arguments.flight is None and listed):
            chosen = flight, summary

    files = {arguments.output: sheet.as_csv()} if arguments.output else {}
    if arguments.report:
        if chosen is None:
            raise UserError(f"{state_dir}: no such flight to report on; the log holds {sheet.flights}")
        flight, summary = chosen
        entries = timeline(flight, salvage(state_dir, "commander"))
        flown = config_of(flight)
        files[arguments.report] = flight_report_html(flight, summary, entries, flown, particulars, warning)
    _deliver(files, sheet, listing, arguments)
    warn(*_blanks(particulars))
    return int(bool(faults))


def _require_sensible(arguments: argparse.Namespace) -> None:
    output, report = arguments.output, arguments.report
    if output and output.suffix.lower() in (".html", ".htm", ".xlsx", ".xls"):
        raise UserError(f"--output {output}: the 飛行記録 is CSV, so name it .csv; --report writes the HTML page")
    if output and report and output.resolve() == report.resolve():
        raise UserError("--output and --report name the same file")
    if arguments.flight is not None and not report:
        raise UserError("--flight chooses the flight for --report; give that too")
    if arguments.since > arguments.until:
        raise UserError("--since is after --until")


def _particulars(arguments: argparse.Namespace, config: Config) -> FlightLogConfig:
    given = {key: value for key in FlightLogConfig.model_fields if (value := getattr(arguments, key)) is not None}
    return config.flight_log.model_copy(update=given)


def _describe(number: int, summary: Summary) -> str:
    when = f"{summary.takeoff:%Y-%m-%d %H:%M}" if summary.takeoff else "date unknown"
    return f"flight {number}: {when}, {hours_and_minutes(summary.minutes)} in the air"


def _deliver(files: dict[Path, str], sheet: Sheet, listing: list[str], arguments: argparse.Namespace) -> None:
    """The CSV is never replaced unasked, since its 記事 block is filled in by hand."""
    if not files:
        sys.stdout.buffer.write(sheet.as_csv().encode())
        return
    for path, text in files.items():
        require_free(path, text, arguments.force, MADE_BY_US if path == arguments.report else None)
    for path, text in files.items():
        write_output(path, text)
    show(*listing or ["no flights"], *(f"wrote {path}" for path in files))


def _blanks(particulars: FlightLogConfig) -> list[str]:
    missing = [f"--{key}" for key in ("pilot", "registration") if not getattr(particulars, key)]
    return [f"the form needs {' and '.join(missing)}, or the same under flight_log in --config"] if missing else []
