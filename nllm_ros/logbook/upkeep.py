"""Writes the 日常点検記録 (様式2) and the 点検整備記録 (様式3) as CSV for Japanese Excel."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date

from nllm_ros.audit.format import AuditRecord
from nllm_ros.domain.config import FlightLogConfig
from nllm_ros.logbook.diary import Written
from nllm_ros.logbook.entries import ITEMS, Inspection, Maintenance
from nllm_ros.logbook.excel import Row, csv_lines
from nllm_ros.logbook.flights import Flight
from nllm_ros.logbook.roster import Roster
from nllm_ros.logbook.sheet import heading, hours_and_minutes
from nllm_ros.logbook.summary import Summary

_WORK_COLUMNS = ("実施年月日", "総飛行時間", "点検、修理、改造及び整備の内容", "実施理由", "実施場所", "実施者", "備考")


@dataclass(frozen=True, slots=True)
class _Flown:
    began: AuditRecord
    day: date | None
    minutes: int


class Upkeep:
    """Told of every flight, listed or not, since each counts towards the 総飛行時間."""

    def __init__(
        self, entries: Sequence[Written], roster: Roster, particulars: FlightLogConfig, listed: Callable[[date], bool]
    ) -> None:
        self._roster, self._particulars, self._listed = roster, particulars, listed
        self._inspections = [each.entry for each in entries if isinstance(each.entry, Inspection)]
        self._work = [(each, each.entry) for each in entries if isinstance(each.entry, Maintenance)]
        self._flown: list[_Flown] = []

    def add(self, flight: Flight, summary: Summary) -> None:
        day = summary.takeoff.date() if summary.takeoff else None
        self._flown.append(_Flown(flight.legs[0].began, day, summary.minutes))

    def days_not_inspected(self) -> list[date]:
        flown = {each.day for each in self._flown if each.day and self._listed(each.day)}
        return sorted(flown - {each.day for each in self._inspections})

    def inspections_on(self, day: date) -> list[Inspection]:
        return [each for each in self._inspections if each.day == day]

    def inspections_csv(self, warning: str) -> str:
        return "".join(csv_lines(self._inspection_rows(warning), 5))

    def maintenance_csv(self, number: int, warning: str) -> str:
        rows: list[Row] = [heading(self._particulars, number, warning), _WORK_COLUMNS]
        for written, work in sorted(self._work, key=lambda each: each[1].day):
            if self._listed(work.day):
                total = hours_and_minutes(self._total_minutes(written, work))
                rows.append(
                    [f"{work.day:%Y/%m/%d}", total, work.detail, work.reason, work.place, work.by, work.remarks]
                )
        return "".join(csv_lines(rows, len(_WORK_COLUMNS)))

    def _inspection_rows(self, warning: str) -> Iterator[Row]:
        """The form is one sheet for each inspection. They are numbered as they were written, so no NR ever changes."""
        sheets = [(number, each) for number, each in enumerate(self._inspections, 1) if self._listed(each.day)]
        for number, each in sheets:
            yield heading(self._particulars, number, warning)
            yield "点検項目", "", "結果", "備考"
            for key, (name, what) in ITEMS.items():
                yield name, what, "異常なし" if each.findings[key].ok else "異常あり", each.findings[key].remark
            yield "特記事項", each.remarks
            yield "実施場所", "実施年月日", "実施者"
            yield each.place, f"{each.day:%Y/%m/%d}", each.by
            yield ()
        if not sheets:
            yield "日常点検の記録はありません", warning
        for day in self.days_not_inspected():
            yield "日常点検の記録がない飛行日", f"{day:%Y/%m/%d}"

    def _total_minutes(self, written: Written, work: Maintenance) -> int:
        """The flights of earlier days count, and those of that day which came before the entry was written."""
        if work.total_minutes is not None:
            return work.total_minutes
        return math.ceil(self._particulars.earlier_minutes) + sum(
            each.minutes
            for each in self._flown
            if (
                each.day < work.day
                if each.day and each.day != work.day
                else not self._roster.precedes(written, each.began)
            )
        )
