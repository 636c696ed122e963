"""Finds the waypoints in DJI's WPML, which is KML with elements of its own.

A mission is ``template.kml``, which is what was drawn, and ``waylines.wpml``, which is what is flown. Either may hold
the waypoints. Each ``Folder`` is one wayline.
"""

from collections.abc import Iterator, Sequence
from itertools import count
from xml.etree.ElementTree import Element

from nllm_ros.domain.errors import UserError
from nllm_ros.sites.items import Item, LeftOut, LineItem, PlaceItem, Position

Wayline = list[tuple[str, Position]]
"""Each waypoint's name, if it has one, and its position."""


def waylines_in(root: Element, *, is_wpml: bool) -> list[list[Element]]:
    """The placemarks of each wayline, in the order in which they are flown."""
    waylines = []
    for parent in root.iter():
        placemarks = [each for each in parent.iterfind("Placemark") if _is_waypoint(each, is_wpml)]
        if all(each.find("index") is not None for each in placemarks):
            placemarks.sort(key=_index)
        waylines += [placemarks] * bool(placemarks)
    return waylines


def surveyed_in(root: Element) -> set[Element]:
    """The placemarks that outline ground to be flown over."""
    folders = [folder for folder in root.iter() if folder.findtext("templateType", "waypoint").strip() != "waypoint"]
    return {placemark for folder in folders for placemark in folder.iterfind("Placemark")}


def missions(waylines: Sequence[Wayline]) -> Iterator[Item]:
    numbers = count(1)
    for number, wayline in enumerate(waylines, 1):
        stops = tuple(
            PlaceItem(name or f"ウェイポイント{n}", at) for (name, at), n in zip(wayline, numbers, strict=False)
        )
        yield LineItem("ミッション" + str(number) * (len(waylines) > 1), stops, is_route=True)
    if waylines:
        yield LeftOut("the waypoints' altitudes and actions", "a route is flown at the height that the vehicle has")


def _is_waypoint(placemark: Element, is_wpml: bool) -> bool:
    has_point = placemark.find("Point") is not None
    if placemark.find("index") is not None:
        return has_point or is_wpml
    return has_point and is_wpml


def _index(placemark: Element) -> int:
    text = placemark.findtext("index", "").strip()
    if not (text.isdecimal() and len(text) < 10):
        raise UserError(f"line {placemark.get('line')}: {text[:40]} is not a waypoint's index")
    return int(text)
