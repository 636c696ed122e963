"""Puts the commander's decisions and the bridge's events of one flight in order.

The two may run on different hosts, so their clocks are not compared where a plan's id links them.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from nllm_ros.audit.format import AuditRecord
from nllm_ros.logbook.flights import Flight, FlightEvent
from nllm_ros.logbook.summary import incident_in
from nllm_ros.safety.hours import trusted

BEFORE_S, AFTER_S = 600, 60
_VERDICTS = {"approved": "実行", "held": "承認待ち", "refused": "拒否", "stop": "緊急停止"}
_ENDINGS = {"refused": "拒否", "failed": "失敗", "cancelled": "中断"}
_SERVICES = {"hold": "ホールド", "land": "着陸", "return_home": "帰還"}


@dataclass(frozen=True, slots=True)
class TimelineRow:
    at_s: float
    outcome: str
    tone: str  # a verdict, or "event"
    said: str = ""
    plan: str = ""
    layer: str = ""
    reply: str = ""


def timeline(flight: Flight, commander: Iterable[AuditRecord]) -> list[TimelineRow]:
    received_s = flight.plans_s
    entries = [entry for run in _runs(commander) for entry in _decisions(flight, received_s, run)]
    entries += _events(flight)
    from_s, until_s = max(flight.first.at_s - BEFORE_S, flight.from_s), min(flight.last.at_s + AFTER_S, flight.until_s)
    return sorted((entry for entry in entries if from_s <= entry.at_s <= until_s), key=lambda entry: entry.at_s)


def _runs(records: Iterable[AuditRecord]) -> Iterator[list[AuditRecord]]:
    """The decisions and approvals of each life of the commander, which share one monotonic clock."""
    run: list[AuditRecord] = []
    for record in records:
        if record.kind == "start":
            yield run
            run = []
        elif record.kind == "decision" or (record.kind == "approval" and record.data.get("pending")):
            run.append(record)
    yield run


def _decision_of(record: AuditRecord) -> dict[str, Any]:
    decision = record.data.get("decision")
    return decision if isinstance(decision, dict) else {}


def _decisions(flight: Flight, received_s: dict[str, float], run: list[AuditRecord]) -> Iterator[TimelineRow]:
    links_s = (
        received_s[decision["id"]] - record.monotonic
        for record in run
        if (decision := _decision_of(record)).get("verdict") == "approved" and decision.get("id") in received_s
    )
    offset_s = min(links_s, default=None)  # the least, so that no decision is shown after its plan arrived
    for record in run:
        if offset_s is not None:
            yield _of_record(record, record.monotonic + offset_s)
        elif flight.zero and trusted(record.wall):
            yield _of_record(record, (record.wall - flight.zero).total_seconds())


def _of_record(record: AuditRecord, at_s: float) -> TimelineRow:
    if record.kind == "approval":
        return TimelineRow(
            at_s, "承認" if record.data.get("approve") else "却下", "event", said=str(record.data.get("by") or "")
        )
    verdict, said, plan, layer, reply = (
        str(_decision_of(record).get(key) or "") for key in ("verdict", "text", "plan", "layer", "reply")
    )
    return TimelineRow(at_s, _VERDICTS.get(verdict, verdict), verdict, said, plan, layer, reply)


def _events(flight: Flight) -> Iterator[TimelineRow]:
    """An incident also ends its plan, in the same instant and the same words, and is shown once."""
    incidents = [
        TimelineRow(event.at_s, "異常", "stop", reply=text)
        for event in flight.events
        if event.kind != "stop" and (text := incident_in(event, flight))
    ]
    yield from incidents
    told_s = {incident.at_s for incident in incidents}
    yield from filter(None, (_of_event(event) for event in flight.events if event.at_s not in told_s))


def _of_event(event: FlightEvent) -> TimelineRow | None:
    reply = str(event.data.get("reply") or "")
    match event.kind, event.data:
        case "resume", _:
            return TimelineRow(event.at_s, "停止解除", "event")
        case "service", {"name": str(name), "ok": True} if name in _SERVICES:
            return TimelineRow(event.at_s, "実行", "approved", said=f"［{_SERVICES[name]}］")
        case "progress", {"code": "stopped"}:
            return TimelineRow(event.at_s, "緊急停止", "stop", layer="bridge", reply=reply)
        case "progress", {"state": str(state)} if state in _ENDINGS:
            return TimelineRow(event.at_s, _ENDINGS[state], "refused", layer="bridge", reply=reply)
    return None
