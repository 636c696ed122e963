"""Builds SVG as a tree, so that a name can only ever be text."""

import math
from collections.abc import Iterable
from xml.etree.ElementTree import Element, SubElement

from nllm_ros.sites.items import printable

INK = "#1f2933"
FAINT = "#d9dee4"
MUTED = "#52606d"
FONT_PX = 13
FONTS = "'Noto Sans CJK JP', 'Hiragino Sans', 'Yu Gothic', Meiryo, sans-serif"


def canvas(width_px: int, height_px: int, title: str) -> Element:
    root = Element("svg", {"xmlns": "http://www.w3.org/2000/svg", "viewBox": f"0 0 {width_px} {height_px}"})
    root.attrib |= {"role": "img", "font-family": FONTS, "font-size": str(FONT_PX), "fill": INK}
    add(root, "title", title)
    add(root, "rect", width=width_px, height=height_px, fill="white")
    return root


def add(parent: Element, tag: str, text: str = "", **attributes: str | float) -> Element:
    """Underscores in an attribute's name stand for hyphens."""
    written = {
        name.replace("_", "-"): value if isinstance(value, str) else f"{round(value, 2):g}"
        for name, value in attributes.items()
    }
    element = SubElement(parent, tag, written)
    element.text = printable(text) or None
    return element


def path_data(points: Iterable[Iterable[float]]) -> str:
    return "M" + " ".join(f"{x:.1f},{y:.1f}" for x, y in points)


def round_step(at_least: float) -> float:
    """The next of 1, 2, 5, 10, 20…"""
    decade = 10.0 ** math.floor(math.log10(at_least))
    return next(decade * factor for factor in (1, 2, 5, 10) if decade * factor >= at_least)
