"""One flight as one HTML page that needs nothing else. It is built as a tree, so users' text stays text."""

import math
from collections.abc import Sequence
from datetime import timedelta
from itertools import pairwise
from xml.etree.ElementTree import Element, SubElement, tostring

from nllm_ros.domain.config import Config, FlightLogConfig
from nllm_ros.logbook.album import KEY, Album, add_days, add_photographs, add_table, pins
from nllm_ros.logbook.entries import Inspection
from nllm_ros.logbook.flights import Flight
from nllm_ros.logbook.photographs import LoneNote, Photograph
from nllm_ros.logbook.summary import SILENCE_S, Summary, layout_at
from nllm_ros.logbook.timeline import TimelineRow
from nllm_ros.sites.drawing import WIDTH_PX, draw_track
from nllm_ros.sites.svg import FAINT, FONTS, INK, MUTED, add, canvas, round_step

MADE_BY_US = "<!-- Made by nllm-ros flight-log, which replaces this file unasked. -->"
_TONES = {"approved": "#147d4b", "held": "#b45309", "refused": "#c81e1e", "stop": "#c81e1e"}
_STYLE = f"""
@page {{ size: A4; margin: 12mm }}
body {{ font: 14px/1.5 {FONTS}; color: {INK}; background: white; max-width: 900px; margin: auto; padding: 12px }}
h1 {{ font-size: 1.5em; margin: 0 0 .4em }}
h2 {{ font-size: 1.1em; margin: 1em 0 .3em; break-after: avoid }}
dl {{ display: grid; grid-template-columns: max-content 1fr max-content 1fr; gap: .15em 1em; margin: 0 }}
dt, small, code, th {{ color: {MUTED} }}
dd {{ margin: 0; overflow-wrap: anywhere }}
dt.wide {{ grid-column: 1 }}
dd.wide {{ grid-column: 2 / -1 }}
body > svg {{ display: block; width: 100% }}
table {{ width: 100%; border-collapse: collapse }}
th, td {{ padding: .25em .5em; border-bottom: 1px solid {FAINT}; text-align: left; vertical-align: top }}
th {{ white-space: nowrap }}
td {{ overflow-wrap: anywhere }}
table:not(.days) td:nth-child(-n+2) {{ white-space: nowrap; width: 1% }}
table:not([class]) td:nth-child(3) {{ width: 36% }}
.days {{ table-layout: fixed }}
.days th:first-child {{ width: 3em }}
td strong, td mark {{ display: block }}
td strong {{ color: {_TONES["held"]} }}
h2 small {{ font-weight: normal }}
tr {{ break-inside: avoid }}
small, code {{ display: block; font-size: .85em }}
@media (max-width: 600px) {{ dl {{ grid-template-columns: max-content 1fr }} }}
@media print {{
  body {{ font-size: 9px; line-height: 1.35; padding: 0 }}
  dl {{ float: left; width: 40%; margin: 1em 2% 0 0; grid-template-columns: max-content 1fr }}
  body > svg:first-of-type {{ width: 58% }}
  body > svg:last-of-type {{ max-height: 36mm }}
  body > svg + h2 {{ clear: left }}
  small, code {{ display: inline; margin-left: .7em }}
  th, td {{ padding: .15em .5em }}
}}
"""
_LOGGED_WITHIN_S = 60
_PLOT_PX, _LEFT_PX, _RIGHT_PX, _TOP_PX, _BOTTOM_PX = 200, 56, 24, 26, 26


def flight_report_html(
    flight: Flight,
    summary: Summary,
    entries: Sequence[TimelineRow],
    album: Album,
    inspections: Sequence[Inspection],
    config: Config,
    particulars: FlightLogConfig,
    warning: str,
) -> str:
    title = f"飛行報告 {summary.takeoff:%Y/%m/%d %H:%M}" if summary.takeoff else "飛行報告（日時不明）"
    page = Element("html", lang="ja")
    head, body = SubElement(page, "head"), SubElement(page, "body")
    add(head, "meta", charset="utf-8")
    add(head, "meta", name="viewport", content="width=device-width, initial-scale=1")
    add(head, "meta", http_equiv="Content-Security-Policy", content="default-src 'none'; style-src 'unsafe-inline'")
    add(head, "title", title)
    SubElement(head, "style").text = _STYLE
    add(body, "h1", title)
    if warning:
        add(body, "p", warning, style=f"color: {_TONES['refused']}")
    facts = SubElement(body, "dl")
    _add_facts(facts, flight, summary, particulars)
    for term, values in (("作業", album.jobs), ("日常点検", (f"{each.outcome} {each.by}" for each in inspections))):
        _add_wide_fact(facts, term, " ／ ".join(values))
    add(add(body, "h2", "航跡"), "small", KEY if album.items else "")
    layout = layout_at(summary.anchor, config, "places", "no_fly", "fence", "areas")
    ending = "着陸" if summary.landing_seen else "最後の記録"
    body.append(draw_track(layout, summary.tracks, ending, pins(album, summary.anchor)))
    add(body, "h2", "高度（離陸地点から）")
    body.append(_altitude_plot(flight, summary, entries))
    add(body, "h2", "指示と判断")
    _add_entries(add_table(body, ("時刻", "判断", "指示", "応答")), flight, summary, entries)
    if album.items:
        add_photographs(body, album, [_time(flight, summary, _taken_s(flight, *item)) for item in album.items])
    for job, days in album.days.items():
        add_days(body, job, days)
    return f"<!DOCTYPE html>\n{MADE_BY_US}\n{tostring(page, 'unicode', method='html')}\n"


def _add_facts(facts: Element, flight: Flight, summary: Summary, particulars: FlightLogConfig) -> None:
    battery = [fix.battery_pct for fix in flight.fixes if fix.battery_pct is not None]
    takeoff, end = (_time(flight, summary, at_s) for at_s in flight.span_s)
    seconds = round(sum(leg.seconds for leg in flight.legs))
    pairs = {
        "登録記号": particulars.registration,
        "操縦者": particulars.pilot,
        "離陸" if summary.takeoff_seen else "最初の記録": f"{takeoff} {summary.takeoff_site}",
        "着陸" if summary.landing_seen else "最後の記録": f"{end} {summary.landing_site}",
        "飛行時間": f"{seconds // 60}分{seconds % 60:02}秒（離陸{len(flight.legs)}回）",
        "水平距離": f"{summary.distance_m:,.0f}m",
        "バッテリー": f"{battery[0]:.0f}% → {battery[-1]:.0f}%" if battery else "",
        "目的": particulars.purpose,
    }
    for term, value in pairs.items():
        add(facts, "dt", term)
        add(facts, "dd", value or "—")
    for term, value in (("経路", summary.route), ("安全上の事項", " ／ ".join(summary.remarks))):
        _add_wide_fact(facts, term, value)


def _add_wide_fact(facts: Element, term: str, value: str) -> None:
    add(facts, "dt", term).set("class", "wide")
    add(facts, "dd", value or "記録なし").set("class", "wide")


def _taken_s(flight: Flight, logged_s: float, item: Photograph | LoneNote) -> float:
    """A photograph is logged once the camera has answered. Its own time is better, unless the clock has jumped."""
    if isinstance(item, Photograph) and item.time and flight.zero:
        taken_s = (item.time - flight.zero).total_seconds()
        return taken_s if abs(taken_s - logged_s) < _LOGGED_WITHIN_S else logged_s
    return logged_s


def _time(flight: Flight, summary: Summary, at_s: float) -> str:
    since_s = at_s - flight.first.at_s
    return f"{summary.takeoff + timedelta(seconds=since_s):%H:%M:%S}" if summary.takeoff else f"{since_s:+.0f}秒"


def _altitude_plot(flight: Flight, summary: Summary, entries: Sequence[TimelineRow]) -> Element:
    """A mark along the top shows each decision, in its verdict's colour."""
    span_s = max(flight.last.at_s - flight.first.at_s, 1)
    lowest_m = min(0, *(fix.altitude_m or 0 for fix in flight.fixes))
    step_m = round_step(max(summary.highest_m - lowest_m, 4) / 5)
    levels = range(round(lowest_m / step_m), math.floor(summary.highest_m / step_m) + 2)

    def x_of(at_s: float) -> float:
        return _LEFT_PX + (WIDTH_PX - _LEFT_PX - _RIGHT_PX) * min(max((at_s - flight.first.at_s) / span_s, 0), 1)

    def y_of(altitude_m: float) -> float:
        return _TOP_PX + (_PLOT_PX - _TOP_PX - _BOTTOM_PX) * (levels[-1] - altitude_m / step_m) / (len(levels) - 1)

    plot = canvas(WIDTH_PX, _PLOT_PX, "高度")
    for level in levels:
        y = y_of(level * step_m)
        add(plot, "path", d=f"M{_LEFT_PX},{y:.1f}H{WIDTH_PX - _RIGHT_PX}", stroke=FAINT)
        add(plot, "text", f"{level * step_m:g}m", x=_LEFT_PX - 8, y=y + 4, text_anchor="end", fill=MUTED)
    for fifth in range(6):
        at_s, side = flight.first.at_s + span_s * fifth / 5, {0: "start", 5: "end"}.get(fifth, "middle")
        add(plot, "text", _time(flight, summary, at_s), x=x_of(at_s), y=_PLOT_PX - 4, text_anchor=side, fill=MUTED)
    for leg in flight.legs:
        known = [(fix.at_s, fix.altitude_m) for fix in leg.fixes if fix.altitude_m is not None]
        # An outage stays a gap: nobody knows how high the vehicle was.
        strokes = (
            f"{'M' if at_s - before_s > SILENCE_S else 'L'}{x_of(at_s):.1f},{y_of(altitude_m):.1f}"
            for (before_s, _), (at_s, altitude_m) in pairwise([(-math.inf, 0), *known])
        )
        add(plot, "path", d="".join(strokes), fill="none", stroke="#0b63ce", stroke_width=2)
    for entry in entries:
        mark = add(plot, "path", d=f"M{x_of(entry.at_s):.1f},18l-5,-10h10z", fill=_TONES.get(entry.tone, MUTED))
        add(mark, "title", f"{entry.outcome} {entry.said}")
    return plot


def _add_entries(rows: Element, flight: Flight, summary: Summary, entries: Sequence[TimelineRow]) -> None:
    for entry in entries:
        row = SubElement(rows, "tr")
        add(row, "td", _time(flight, summary, entry.at_s))
        add(add(row, "td", entry.outcome, style=f"color: {_TONES.get(entry.tone, INK)}"), "small", entry.layer)
        add(add(row, "td", entry.said), "code", entry.plan)
        add(row, "td", entry.reply)
