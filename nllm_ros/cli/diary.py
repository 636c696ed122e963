"""`nllm-ros diary`: writes a change of pilot or a 点検整備 in the 飛行日誌."""

import argparse
import uuid
from datetime import datetime, timezone

from pydantic import ValidationError

from nllm_ros.audit.format import files_of
from nllm_ros.cli import options
from nllm_ros.cli.output import show, warn
from nllm_ros.domain.errors import UserError, describe
from nllm_ros.logbook.diary import Diary
from nllm_ros.logbook.entries import Maintenance, Pilot
from nllm_ros.safety.hours import local_time, trusted


def add_arguments(parser: argparse.ArgumentParser) -> None:
    kinds = parser.add_subparsers(required=True, metavar="ENTRY")
    pilot = kinds.add_parser("pilot", help="name the pilot from the next take-off on")
    pilot.set_defaults(entry=_pilot)
    pilot.add_argument("--name", required=True, help="飛行させた者の氏名")
    pilot.add_argument("--licence", default="", metavar="NUMBER", help="the pilot's 技能証明書番号")

    work = kinds.add_parser("maintenance", help="add a row to the 点検整備記録")
    work.set_defaults(entry=_maintenance)
    add = work.add_argument
    add("--detail", required=True, metavar="TEXT", help="点検、修理、改造及び整備の内容, with any part replaced")
    add("--reason", required=True, metavar="TEXT", help="実施理由")
    add("--place", required=True, metavar="TEXT", help="実施場所")
    add("--by", required=True, metavar="NAME", help="実施者")
    add("--remarks", default="", metavar="TEXT", help="備考")
    add("--date", type=options.day, metavar="YYYY-MM-DD", help="実施年月日 (default: today)")
    add("--total-hours", type=options.minutes, metavar="H:MM", help="総飛行時間 (default: counted from the flights)")
    for each in (pilot, work):
        options.add_state_folder(each)
        options.add_config(each)


def run(arguments: argparse.Namespace) -> int:
    state_dir, now = options.state_folder_from(arguments), datetime.now(timezone.utc)
    if (arguments.folder or arguments.state_dir) and not state_dir.is_dir():
        raise UserError(f"{state_dir}: no such folder; give the bridge's state folder")
    try:
        entry = arguments.entry(arguments, now)
    except ValidationError as error:
        raise UserError(describe(error)) from None
    diary = Diary(state_dir)
    diary.add(entry, uuid.uuid4().hex, now)
    show(f"wrote the {entry.kind} in {diary.folder}")
    if not files_of(state_dir, "bridge"):
        warn(f"no bridge has run in {state_dir}; the entry counts only for flights with this --state-dir")
    return 0


def _pilot(arguments: argparse.Namespace, _: datetime) -> Pilot:
    return Pilot(name=arguments.name, licence=arguments.licence)


def _maintenance(arguments: argparse.Namespace, now: datetime) -> Maintenance:
    if not (arguments.date or trusted(now)):
        raise UserError("the clock is not set; give --date")
    day = arguments.date or local_time(options.config_from(arguments), now).date()
    texts = {key: getattr(arguments, key) for key in ("detail", "reason", "place", "by", "remarks")}
    return Maintenance(day=day, total_minutes=arguments.total_hours, **texts)
