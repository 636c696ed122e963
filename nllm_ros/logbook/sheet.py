"""Writes the 飛行記録 (様式1) as CSV for Japanese Excel."""

import math
from datetime import datetime

from nllm_ros.domain.config import FlightLogConfig
from nllm_ros.logbook.excel import Row, csv_lines
from nllm_ros.logbook.summary import Summary

COLUMNS = (
    "飛行年月日", "飛行させた者の氏名", "飛行概要", "離陸場所", "着陸場所",
    "離陸時刻", "着陸時刻", "飛行時間", "総飛行時間", "飛行の安全に影響のあった事項",
)  # fmt: skip
_DEFECT_COLUMNS = ("発生年月日", "不具合事項", "処置年月日", "処置その他", "確認者")


class Sheet:
    """A flight that is not listed still counts towards the total."""

    def __init__(self, particulars: FlightLogConfig, number: int, warning: str) -> None:
        self.flights = 0
        self._total_minutes = math.ceil(particulars.earlier_minutes)
        self._rows = [heading(particulars, number, warning), COLUMNS]

    def add(self, summary: Summary, particulars: FlightLogConfig, *, listed: bool) -> None:
        self.flights += 1
        self._total_minutes += summary.minutes
        if listed:
            self._rows.append(_row(summary, particulars, self._total_minutes))

    def as_csv(self) -> str:
        return "".join(csv_lines((*self._rows, [], ["記事"], _DEFECT_COLUMNS), len(COLUMNS)))


def heading(particulars: FlightLogConfig, number: int, warning: str) -> Row:
    return "無人航空機の登録記号", particulars.registration, "NR", number, warning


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
