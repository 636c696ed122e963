"""What the tests of the page share."""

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
