"""One flight's photographs and notes, and the same views from other days, as the report shows them."""

import math
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any, TypeAlias
from xml.etree.ElementTree import Element, SubElement

from nllm_ros.audit.format import AuditRecord
from nllm_ros.domain.config import Config
from nllm_ros.domain.geodesy import to_local
from nllm_ros.domain.vehicle import Anchor
from nllm_ros.logbook.flights import Flight
from nllm_ros.logbook.photographs import LoneNote, Photograph, find_photographs, position_of
from nllm_ros.safety.hours import local_time
from nllm_ros.sites.drawing import Pin
from nllm_ros.sites.svg import add

MOST_DAYS, MOST_MARKS = 7, 200
SAME_SPOT_M = 5
"""A round may be taught again under its old name, and its marks are then other places."""

KEY = "緑は写真、白はカメラの確認がない写真、橙はメモ。線は機首の向き"
_MOST_LABELLED = 15
_LINKABLE = re.compile(r"https?://[!-~]+")

Days: TypeAlias = dict[date, dict[int, list[Photograph]]]  # by day and mark


@dataclass(frozen=True, slots=True)
class Album:
    items: list[tuple[float, Photograph | LoneNote]]  # with the time at which each was logged
    jobs: list[str]  # each one's title, with how far it got
    days: dict[str, Days]  # for each job that was flown on another day too


def album_of(flight: Flight, config: Config, once: Iterable[AuditRecord], again: Iterable[AuditRecord]) -> Album:
    """The bridge's log is read twice, so that no more than a few days of it are ever held."""
    logged_s = flight.camera_records_s
    items = [
        (logged_s[each.record], each) for each in find_photographs(once if logged_s else ()) if each.record in logged_s
    ]
    progress = {str(event.data.get("title")): event.data for event in flight.events if event.kind == "job"}
    jobs = defaultdict[str, list[Photograph]](list, {title: [] for title in progress})
    for _, each in items:
        if isinstance(each, Photograph) and each.capture.job:
            jobs[each.capture.job].append(each)
    takeoff = flight.time_at(flight.first.at_s)
    views = {job: taken for job, taken in jobs.items() if taken and progress.get(job, {}).get("kind") != "survey"}
    days = _same_views(views, local_time(config, takeoff).date(), config, again) if takeoff else {}
    titles = [_describe(job, len(taken), progress.get(job)) for job, taken in jobs.items()]
    return Album(items, titles, {job: found for job, found in days.items() if len(found) > 1})


def _describe(title: str, photographs: int, progress: dict[str, Any] | None) -> str:
    """A job's progress counts its earlier flights too."""
    how_far = []
    match progress:
        case {"done": int(done), "planned": int(planned), "marks": int(marks)} if done == planned < marks:
            how_far = [f"{done}地点で完了", f"ほかの{marks - done}地点は除外かスキップ"]
        case {"done": done, "planned": planned}:
            how_far = [f"{planned}地点すべて完了" if done == planned else f"{planned}地点のうち{done}地点まで"]
    return f"{title}（{'、'.join([*how_far, f'この飛行の写真{photographs}枚'])}）"


def _same_views(
    jobs: dict[str, list[Photograph]], today: date, config: Config, records: Iterable[AuditRecord]
) -> dict[str, Days]:
    marks = {job: {each.capture.mark: each for each in photographs} for job, photographs in jobs.items()}
    found: dict[str, Days] = {job: {} for job in jobs if len(marks[job]) <= MOST_MARKS}
    for each in find_photographs(records if found else ()):
        if isinstance(each, LoneNote) or (job := each.capture.job or "") not in found:
            continue
        mark, time, days = each.capture.mark, each.time, found[job]
        if time and mark is not None and mark in marks[job] and _is_near(each, marks[job][mark]):
            days.setdefault(local_time(config, time).date(), {}).setdefault(mark, []).append(each)
            if len(days) > MOST_DAYS:
                del days[max(days, key=lambda day: abs(day - today))]
    return found


def _is_near(one: Photograph, other: Photograph) -> bool:
    if not (one.position and other.position):
        return True
    north_m, east_m = to_local(Anchor(lat=one.position[0], lon=one.position[1]), *other.position)
    return math.hypot(north_m, east_m) <= SAME_SPOT_M


def pins(album: Album, anchor: Anchor) -> list[Pin]:
    """Notes come last, so that they lie on top."""
    photographs: list[Pin] = []
    notes: list[Pin] = []
    for _, each in album.items:
        if isinstance(each, LoneNote):
            if position := position_of(each.note):
                notes.append(Pin(*to_local(anchor, *position), each.note.text, "#f59e0b", None, labelled=True))
        elif each.position:
            name = " ".join([f"#{each.capture.number}", *each.notes])
            fill = "#f59e0b" if each.notes else "#147d4b" if each.capture.confirmed else "white"
            labelled = bool(each.notes) or len(album.items) <= _MOST_LABELLED
            pin = Pin(*to_local(anchor, *each.position), name, fill, each.capture.heading_deg, labelled)
            (notes if each.notes else photographs).append(pin)
    return [*photographs, *notes]


def add_table(parent: Element, columns: Sequence[str], kind: str = "") -> Element:
    """Return its body."""
    table = SubElement(parent, "table", {"class": kind} if kind else {})
    heading = SubElement(SubElement(table, "thead"), "tr")
    for column in columns:
        add(heading, "th", column)
    return SubElement(table, "tbody")


def add_photographs(body: Element, album: Album, times: Sequence[str]) -> None:
    add(body, "h2", "写真とメモ")
    rows = add_table(body, ("番号", "時刻", "作業", "位置", "ファイル", "メモ"), "photographs")
    for (_, each), time in zip(album.items, times, strict=True):
        row = SubElement(rows, "tr")
        if isinstance(each, LoneNote):
            lost = "" if each.note.number is None else f"写真 #{each.note.number} の記録なし"
            for text in ("メモ", time, "", _degrees(position_of(each.note)), lost, each.note.text):
                add(row, "td", text)
            continue
        capture = each.capture
        add(row, "td", f"#{capture.number}")
        add(row, "td", time)
        add(add(row, "td", capture.job or ""), "small", "" if capture.mark is None else f"地点 {capture.mark + 1}")
        figures = (
            ("高度", capture.altitude_m, "m"),
            ("方位", capture.heading_deg, "°"),
            ("ジンバル", capture.pitch_deg, "°"),
        )
        stance = " ".join(f"{name}{round(value)}{unit}" for name, value, unit in figures if value is not None)
        add(add(row, "td", _degrees(each.position)), "small", stance)
        _add_file(SubElement(row, "td"), each)
        add(row, "td", " ／ ".join(each.notes))


def add_days(body: Element, job: str, days: Days) -> None:
    add(body, "h2", f"{job}：日ごとの写真")
    rows = add_table(body, ["地点", *(f"{day:%Y/%m/%d}" for day in sorted(days))], "days")
    for mark in sorted({mark for marks in days.values() for mark in marks}):
        row = SubElement(rows, "tr")
        add(row, "th", str(mark + 1))
        for day in sorted(days):
            cell = add(row, "td", "" if mark in days[day] else "—")
            for each in days[day].get(mark, ()):
                line = SubElement(cell, "div")
                add(line, "small", f"#{each.capture.number}")
                _add_file(line, each)
                for note in each.notes:
                    add(line, "mark", note)


def _add_file(parent: Element, photograph: Photograph) -> None:
    """The camera chooses this text, so only a web address becomes a link."""
    file, index = photograph.capture.file or "", photograph.capture.camera_index
    if _LINKABLE.fullmatch(file):
        add(parent, "a", photograph.file_name or file, href=file, rel="noreferrer")
    else:
        add(parent, "span", photograph.file_name or ("" if index is None else f"カメラの番号 {index}"))
    if not photograph.capture.confirmed:
        add(parent, "strong", photograph.standing)


def _degrees(position: tuple[float, float] | None) -> str:
    return f"{position[0]:.6f}, {position[1]:.6f}" if position else "不明"
