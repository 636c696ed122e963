"""Writes the 飛行記録 (様式1) as CSV for Japanese Excel."""

import csv
import io
import math
import unicodedata
from datetime import datetime

from nllm_ros.domain.config import FlightLogConfig
from nllm_ros.logbook.summary import Summary
from nllm_ros.sites.items import printable

COLUMNS = (
    "飛行年月日", "飛行させた者の氏名", "飛行概要", "離陸場所", "着陸場所",
    "離陸時刻", "着陸時刻", "飛行時間", "総飛行時間", "飛行の安全に影響のあった事項",
)  # fmt: skip
_DEFECT_COLUMNS = ("発生年月日", "不具合事項", "処置年月日", "処置その他", "確認者")
_BOM = "\ufeff"  # without it, Japanese Excel reads the file as CP932


class Sheet:
    """A flight that is not listed still counts towards the total."""

    def __init__(self, particulars: FlightLogConfig, number: int, warning: str) -> None:
        self.flights = 0
        self._particulars = particulars
        self._total_minutes = math.ceil(particulars.earlier_minutes)
        self._rows = [["無人航空機の登録記号", particulars.registration, "NR", str(number), warning], list(COLUMNS)]

    def add(self, summary: Summary, *, listed: bool) -> None:
        self.flights += 1
        self._total_minutes += summary.minutes
        if listed:
            self._rows.append(_row(summary, self._particulars, self._total_minutes))

    def as_csv(self) -> str:
        text = io.StringIO()
        for row in (*self._rows, [], ["記事"], _DEFECT_COLUMNS):
            csv.writer(text).writerow([*map(_as_text, row), *[""] * (len(COLUMNS) - len(row))])
        return _BOM + text.getvalue()


def _row(summary: Summary, particulars: FlightLogConfig, total_minutes: int) -> list[str]:
    licence = f"（技能証明書番号 {particulars.licence}）" if particulars.licence else ""
    outline = {"目的": particulars.purpose, "経路": summary.route, "特定飛行": particulars.specified_flight}
    next_day = summary.takeoff and summary.end and summary.end.date() != summary.takeoff.date()
    return [
        f"{summary.takeoff:%Y/%m/%d}" if summary.takeoff else "",
        particulars.pilot + licence,
        " ／ ".join(f"{label}：{text}" for label, text in outline.items() if text),
        summary.takeoff_site if summary.takeoff_seen else "",
        summary.landing_site if summary.landing_seen else "",
        _clock(summary.takeoff) if summary.takeoff_seen else "",
        ("翌" if next_day else "") + _clock(summary.end) if summary.landing_seen else "",
        hours_and_minutes(summary.minutes),
        hours_and_minutes(total_minutes),
        " ／ ".join(summary.remarks),
    ]


def _clock(time: datetime | None) -> str:
    return f"{time:%H:%M}" if time else ""


def hours_and_minutes(minutes: int) -> str:
    return f"{minutes // 60:02}:{minutes % 60:02}"


def _as_text(cell: str) -> str:
    """A spreadsheet runs a cell that begins with one of these, in full width too."""
    cell = printable(cell)
    return f"'{cell}" if unicodedata.normalize("NFKC", cell).startswith(("=", "+", "-", "−", "@")) else cell
