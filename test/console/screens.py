"""What the tests of the page share."""

import io

from PIL import Image, ImageStat

MARKUP = '<img src=x onerror="alert(1)"><b>太</b>&amp;'
SCREENS = {
    "small phone": (320, 568),
    "phone": (390, 844),
    "phone with its keyboard up": (390, 420),
    "phone on its side": (844, 390),
    "small phone on its side": (568, 320),
    "tablet upright": (820, 1180),
    "tablet": (1180, 820),
}
UNCOVERED = """(node) => {
  const { left, top, right, bottom } = node.getBoundingClientRect();
  const corners = [[left + 6, top + 6], [right - 6, top + 6], [left + 6, bottom - 6], [right - 6, bottom - 6]];
  return corners.every((corner) => node.contains(document.elementFromPoint(...corner)));
}"""


def press(page, selector, path):
    with page.expect_response(f"**{path}"):
        page.click(selector)


def colour_at(page, north_m, east_m, place_north_m):
    """On the screen. The scale comes from home and the first place, which lies so far north of it."""
    (x, y), (_, place_y) = (middle(page.locator(selector).first) for selector in ("#home circle", ".place"))
    scale = (y - place_y) / place_north_m
    spot = {"x": x + east_m * scale - 3, "y": y - north_m * scale - 3, "width": 7, "height": 7}
    return tuple(ImageStat.Stat(Image.open(io.BytesIO(page.screenshot(clip=spot))).convert("RGB")).median)


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def until(page, condition):
    """For what is painted on a canvas, which Playwright cannot wait for."""
    for _ in range(300):
        if condition():
            return
        page.wait_for_timeout(200)
    raise AssertionError("the page never showed it")
