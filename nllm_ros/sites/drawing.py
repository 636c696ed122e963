"""Draws a site, north up, with a flown track if there is one. It fetches no map."""

import math
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any
from xml.etree.ElementTree import Element

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from nllm_ros.domain.terrain import Terrain
from nllm_ros.sites.contours import contours
from nllm_ros.sites.layout import SiteLayout
from nllm_ros.sites.svg import FAINT, FONT_PX, INK, MUTED, add, canvas, path_data, round_step

WIDTH_PX, MAP_PX, FOOT_PX = 900, 640, 56
_PADDING_PX = 50
_SMALL_PX = 50  # a label would hide an area of this size
_BESIDE_TRACK_M = 15  # so that an obstacle which the vehicle stopped short of is in view
_LEAST_SPAN_M = 60.0
_LONGEST_LABEL = 24
_HALO: dict[str, Any] = {"stroke": "white", "stroke_width": 3, "paint_order": "stroke"}
_STYLES: dict[str, dict[str, Any]] = {
    "飛行範囲": {"stroke": "#147d4b", "stroke_width": 2.5, "fill": "#147d4b", "fill_opacity": 0.07},
    "飛行禁止": {"stroke": "#c81e1e", "stroke_width": 1.5, "fill": "#c81e1e", "fill_opacity": 0.2},
    "作業区域": {"stroke": "#0e7490", "stroke_width": 1.5, "fill": "#22d3ee", "fill_opacity": 0.15},
    "障害物": {"stroke": "#b45309", "stroke_width": 1.5, "fill": "#f59e0b", "fill_opacity": 0.45},
    "距離の上限": {"stroke": MUTED, "stroke_dasharray": "2 4", "fill": "none"},
    "ルート": {"stroke": "#7c3aed", "stroke_width": 1.5, "stroke_dasharray": "7 4", "fill": "none"},
    "等高線": {"stroke": "#a8906c", "stroke_width": 0.7, "fill": "none"},
    "標高不明": {"stroke": "none", "fill": MUTED, "fill_opacity": 0.25},
    "航跡": {"stroke": "#0b63ce", "stroke_width": 2.5, "stroke_linejoin": "round", "fill": "none"},
}


@dataclass(frozen=True, slots=True)
class _View:
    north_m: float
    east_m: float
    px_per_m: float

    @staticmethod
    def round(geometries: Sequence[BaseGeometry]) -> "_View":
        south, west, north, east = shapely.total_bounds(geometries)
        across = (WIDTH_PX - 2 * _PADDING_PX) / max(east - west, _LEAST_SPAN_M)
        down = (MAP_PX - 2 * _PADDING_PX) / max(north - south, _LEAST_SPAN_M)
        return _View((south + north) / 2, (west + east) / 2, min(across, down))

    def on_page(self, geometry: BaseGeometry) -> BaseGeometry:
        scale, centre = (self.px_per_m, -self.px_per_m), (WIDTH_PX / 2, MAP_PX / 2)
        return shapely.transform(geometry, lambda rows: (rows[:, ::-1] - (self.east_m, self.north_m)) * scale + centre)


def draw_site(layouts: Sequence[SiteLayout], range_m: float, title: str, terrain: Terrain | None = None) -> Element:
    """One map a layout; and before it a close-up of home, where far boundaries would shrink that to a dot."""
    maps: list[tuple[SiteLayout, _View]] = []
    for layout in layouts:
        home = [shapely.Point(0, 0)] if layout.origin_is_home else []
        spots = [spot.shape or spot.point.buffer(1) for spot in layout.places.values()]
        everything = [*home, *spots, *layout.no_fly.values(), *layout.fence.values(), *layout.areas.values()]
        everything += [home[0].buffer(range_m)] if home and terrain else []
        whole = _View.round(everything)
        near = _View.round([home[0].buffer(range_m)] if home else spots or everything)
        maps += [(layout, near), (layout, whole)] if near.px_per_m > 5 * whole.px_per_m else [(layout, whole)]
    root = canvas(WIDTH_PX, (MAP_PX + FOOT_PX) * len(maps), title)
    for index, (layout, view) in enumerate(maps):
        sheet = _Sheet(add(root, "g", transform=f"translate(0 {index * (MAP_PX + FOOT_PX)})"), view)
        if terrain and layout.anchor:
            sheet.draw_terrain(terrain.seen_from(layout.anchor))
        sheet.draw_areas(layout, range_m)
        sheet.draw_places(layout)
        sheet.finish(layout)
    return root


@dataclass(frozen=True, slots=True)
class Pin:
    """A photograph or a note on a track."""

    north_m: float
    east_m: float
    name: str
    fill: str
    heading_deg: float | None
    labelled: bool


def draw_track(
    layout: SiteLayout, legs: Sequence[Sequence[tuple[float, float]]], ending: str, pins: Sequence[Pin] = ()
) -> Element:
    """Each leg is the north and east of a track from a take-off to a landing."""
    lines = [shapely.LineString([*leg, leg[-1]]) for leg in legs]
    root = canvas(WIDTH_PX, MAP_PX + FOOT_PX, "航跡")
    sheet = _Sheet(root, _View.round([line.envelope.buffer(_BESIDE_TRACK_M) for line in lines]))
    sheet.draw_areas(layout, None)
    for line in lines:
        sheet.draw_shape("航跡", "航跡", line)
    for name, end in (("離陸", legs[0][0]), (ending, legs[-1][-1])):
        sheet.draw_point(name, shapely.Point(end), _STYLES["航跡"]["stroke"])
    sheet.draw_places(layout)
    for pin in pins:
        sheet.draw_pin(pin)
    sheet.finish(layout)
    return root


class _Sheet:
    """One map. Labels are placed last, each where no mark or earlier label lies."""

    def __init__(self, parent: Element, view: _View) -> None:
        self._parent, self._view = parent, view
        self._map = add(parent, "svg", width=WIDTH_PX, height=MAP_PX)
        self._frame = shapely.box(0, 0, WIDTH_PX, MAP_PX)
        self._taken = np.zeros((WIDTH_PX, MAP_PX), dtype=bool)
        self._point_labels: list[tuple[str, float, float, str]] = []
        self._area_labels: list[tuple[str, float, float, str]] = []
        self._level_labels: list[tuple[str, float, float, str]] = []
        self._kinds: set[str] = set()
        self._about_terrain: list[str] = []
        self._grid_m = round_step(70 / view.px_per_m)
        self._draw_grid()

    def _draw_grid(self) -> None:
        step_px = self._grid_m * self._view.px_per_m
        origin_x, origin_y = shapely.get_coordinates(self._view.on_page(shapely.Point(0, 0)))[0]
        lines = [f"M{x:.1f},0V{MAP_PX}" for x in np.arange(origin_x % step_px, WIDTH_PX, step_px)]
        lines += [f"M0,{y:.1f}H{WIDTH_PX}" for y in np.arange(origin_y % step_px, MAP_PX, step_px)]
        add(self._map, "path", d="".join(lines), stroke=FAINT, stroke_width=0.7)

    def draw_terrain(self, terrain: Terrain) -> None:
        step_m, levels, unknown = contours(terrain)
        for part in unknown:
            self.draw_shape("標高不明", "標高不明", part)
        for rise_m, lines in levels.items():
            if seen := [line for line in shapely.get_parts(self._view.on_page(lines)) if self._frame.intersects(line)]:
                data = "".join(path_data(_thinned(line)) for line in seen)
                add(add(self._map, "path", d=data, **_STYLES["等高線"]), "title", f"ホームから{rise_m:+g}m")
                on = self._frame.intersection(max(seen, key=lambda line: line.length)).representative_point()
                self._level_labels.append((f"{rise_m:+g}", on.x, on.y, _STYLES["等高線"]["stroke"]))
                self._kinds.add("等高線")
        self._about_terrain = [f"等高線はホームとの標高差、{step_m:g} mごと", terrain.credit[:60]]

    def draw_areas(self, layout: SiteLayout, range_m: float | None) -> None:
        for kind, areas in (("飛行範囲", layout.fence), ("作業区域", layout.areas), ("飛行禁止", layout.no_fly)):
            for name, area in areas.items():
                if (seen := self.draw_shape(kind, name, area)) is not None:
                    inside, (left, top, right, bottom) = seen.point_on_surface(), seen.bounds
                    y = top - FONT_PX if max(right - left, bottom - top) < _SMALL_PX else inside.y
                    self._area_labels.append((name, inside.x, y, _STYLES[kind]["stroke"]))
        if layout.origin_is_home and range_m:
            self.draw_shape("距離の上限", f"{range_m:g} m", shapely.Point(0, 0).buffer(range_m, 32).exterior)
        for name, stops in layout.routes.items():
            if len(stops) > 1:
                line = shapely.LineString([layout.places[stop].point for stop in stops])
                if (seen := self.draw_shape("ルート", name, line)) is not None:
                    middle = (
                        seen.interpolate(0.4, normalized=True) if seen.geom_type.endswith("String") else seen.centroid
                    )
                    self._area_labels.append((name, middle.x, middle.y, _STYLES["ルート"]["stroke"]))

    def draw_shape(self, kind: str, name: str, geometry: BaseGeometry) -> BaseGeometry | None:
        """Return the part of it that is in view, on the page."""
        on_page = self._view.on_page(geometry)
        seen = self._frame.intersection(on_page if on_page.is_valid else on_page.convex_hull)
        if seen.is_empty:
            return None
        closed = isinstance(on_page, shapely.Polygon)
        lines = shapely.get_rings(on_page) if closed else [on_page]
        data = "".join(path_data(_thinned(line)) + "Z" * closed for line in lines)
        add(add(self._map, "path", d=data, fill_rule="evenodd", **_STYLES[kind]), "title", name)
        self._kinds.add(kind)
        return seen

    def draw_places(self, layout: SiteLayout) -> None:
        if layout.origin_is_home:
            self.draw_point("ホーム", shapely.Point(0, 0), "white")
        for name, spot in layout.places.items():
            if (shape := spot.shape) is not None:
                self.draw_shape("障害物", name, shape)
            if spot.heading_deg is not None:
                x, y = shapely.get_coordinates(self._view.on_page(spot.point))[0]
                turned = f"translate({x:.1f} {y:.1f}) rotate({spot.heading_deg:g})"
                add(self._map, "path", d="M0,0V-16m-3,5l3,-5l3,5", transform=turned, stroke=INK, fill="none")
            sizes = [f"高さ{spot.height_m:g}m"] if spot.height_m else []
            sizes += [] if spot.altitude_m is None else [f"高度{spot.altitude_m:g}m"]
            self.draw_point(f"{name}（{'、'.join(sizes)}）" if sizes else name, spot.point, INK)

    def draw_point(self, name: str, point: shapely.Point, fill: str) -> None:
        x, y = shapely.get_coordinates(self._view.on_page(point))[0]
        if 0 <= x < WIDTH_PX and 0 <= y < MAP_PX:
            add(add(self._map, "circle", cx=x, cy=y, r=4, fill=fill, stroke=INK, stroke_width=1.5), "title", name)
            self._taken[max(int(x) - 5, 0) : int(x) + 5, max(int(y) - 5, 0) : int(y) + 5] = True
            self._point_labels.append((name, x, y, INK))

    def draw_pin(self, pin: Pin) -> None:
        """The last one drawn lies on top, and has the first choice of a place for its label."""
        x, y = shapely.get_coordinates(self._view.on_page(shapely.Point(pin.north_m, pin.east_m)))[0]
        if pin.heading_deg is not None:
            angle = math.radians(pin.heading_deg)
            add(
                self._map,
                "path",
                d=path_data([(x, y), (x + 12 * math.sin(angle), y - 12 * math.cos(angle))]),
                stroke=INK,
            )
        add(add(self._map, "circle", cx=x, cy=y, r=4.5, fill=pin.fill, stroke=INK), "title", pin.name)
        if 0 <= x < WIDTH_PX and 0 <= y < MAP_PX:
            self._taken[max(int(x) - 5, 0) : int(x) + 5, max(int(y) - 5, 0) : int(y) + 5] = True
            if pin.labelled:
                self._point_labels.insert(0, (pin.name, x, y, INK))

    def finish(self, layout: SiteLayout) -> None:
        crowded = sum(not self._draw_label(*label, centred=False) for label in self._point_labels)
        crowded += sum(not self._draw_label(*label, centred=True) for label in self._area_labels)
        for label in self._level_labels:
            self._draw_label(*label, centred=True)
        if self._about_terrain:
            add(self._map, "text", " ／ ".join(filter(None, self._about_terrain)), x=8, y=MAP_PX - 8, **_HALO)
        add(self._map, "rect", width=WIDTH_PX, height=MAP_PX, fill="none", stroke=MUTED)
        for index, kind in enumerate(kind for kind in _STYLES if kind in self._kinds):
            x = 12 + 110 * index
            outline = "h26" if _STYLES[kind]["fill"] == "none" else "m0,-6h26v12h-26z"
            add(self._parent, "path", d=f"M{x},{MAP_PX + 17}{outline}", **_STYLES[kind])
            add(self._parent, "text", kind, x=x + 32, y=MAP_PX + 22)
        add(self._parent, "text", self._caption(layout, crowded), x=12, y=MAP_PX + 44, fill=MUTED)

    def _caption(self, layout: SiteLayout, crowded: int) -> str:
        grid = f"{self._grid_m / 1000:g} km" if self._grid_m >= 1000 else f"{self._grid_m:g} m"
        if layout.anchor is None:
            origin = "ホームは最初の離陸地点"
        else:
            where = f"{layout.anchor.lat:.5f}, {layout.anchor.lon:.5f}"
            origin = f"ホーム {where}" if layout.origin_is_home else f"{where} 付近（ホーム未設定）"
        hidden = [f"重なる名前{crowded}件はカーソルを合わせると表示"] if crowded else []
        return " ／ ".join(["上が北", f"1マス {grid}", origin, *hidden])

    def _draw_label(self, name: str, x: float, y: float, colour: str, centred: bool) -> bool:
        text = name if len(name) <= _LONGEST_LABEL else name[: _LONGEST_LABEL - 1] + "…"
        width = sum(FONT_PX if unicodedata.east_asian_width(c) in "WFA" else FONT_PX * 0.6 for c in text)
        height = FONT_PX + 2
        beside = [(left, rise) for rise in (0, -13, 13, -26, 26) for left in (8, -8 - width)]
        over = [(-width / 2, rise) for rise in (0, -15, 15)]
        for left, rise in over + beside if centred else beside[:2] + over[1:] + beside[2:]:
            x0, y0 = int(x + left), int(y + rise - height / 2)
            box = self._taken[max(x0, 0) : max(x0 + int(width), 0), max(y0, 0) : max(y0 + height, 0)]
            if box.shape == (int(width), height) and not box.any():
                box[:] = True
                add(self._map, "text", text, x=x0, y=y0 + FONT_PX - 1, fill=colour, **_HALO)
                return True
        return False


def _thinned(line: Any) -> Any:
    """The line's corners, less those that no screen could show."""
    return shapely.get_coordinates(
        shapely.LineString(shapely.get_coordinates(line)).simplify(0.2, preserve_topology=False)
    )
