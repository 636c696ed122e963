// Names on the map. Each stays whole inside it and clear of its buttons; one with no room waits for a closer view.

import { byId, shape } from "./dom.js";
import { pixel } from "./viewport.js";

const LINE_PX = 18;
const EDGE_PX = 4;
const MOST_LABELS = 60;
const SMALLEST_NAMED_PX = 16;
const SMALLEST_WRITTEN_ON_PX = 48;
const TRIES = 7; // across an area, each way

const ruler = document.createElement("canvas").getContext("2d");
const inside = ([x, y], view) => x >= 0 && x <= view.width && y >= 0 && y <= view.height;

// A label has a `text`, a `kind`, and `spots()`: the pixels at which its middle may go, the best first.
export function drawLabels(labels, view, markers) {
  const { fontWeight, fontSize, fontFamily } = getComputedStyle(byId("labels"));
  ruler.font = `${fontWeight} ${fontSize} ${fontFamily}`;
  const taken = [...furniture(), ...markers.map(([x, y]) => ({ x, y, halfWidth: 10, halfHeight: 4 }))];
  const drawn = [];
  for (const { text, kind, spots } of labels) {
    if (drawn.length >= MOST_LABELS) break;
    const candidates = spots();
    if (!candidates.length) continue;
    const fitting = shortened(text, view.width - 2 * EDGE_PX);
    const [halfWidth, halfHeight] = [ruler.measureText(fitting).width / 2, LINE_PX / 2];
    const within = (value, half, size) => Math.min(Math.max(value, half + EDGE_PX), size - half - EDGE_PX);
    const box = candidates
      .map(([x, y]) => ({ x: within(x, halfWidth, view.width), y: within(y, halfHeight, view.height), halfWidth, halfHeight }))
      .find((one) => !taken.some((other) => overlap(one, other)));
    if (!box) continue;
    taken.push(box);
    drawn.push(shape("text", { class: kind, x: box.x, y: box.y + 5 }, fitting));
  }
  byId("labels").replaceChildren(...drawn);
}

const overlap = (one, other) =>
  Math.abs(one.x - other.x) < one.halfWidth + other.halfWidth && Math.abs(one.y - other.y) < one.halfHeight + other.halfHeight;

function furniture() {
  const map = byId("map").getBoundingClientRect();
  return [...byId("chart").querySelectorAll("button, p, ul")]
    .map((node) => node.getBoundingClientRect())
    .filter(({ width }) => width)
    .map(({ left, top, width, height }) => ({ x: left - map.left + width / 2, y: top - map.top + height / 2, halfWidth: width / 2, halfHeight: height / 2 }));
}

function shortened(text, mostPx) {
  const letters = [...text];
  while (letters.length > 2 && ruler.measureText(letters.join("")).width > mostPx) letters.splice(-2, 2, "…");
  return letters.join("");
}

export function besidePoint(at, view) {
  const [x, y] = pixel(at);
  return inside([x, y], view) ? [[x, y - 19], [x, y + 19]] : [];
}

// In the part of the area that is in view, or beside an area that its name would hide.
export function inArea({ at, corners, rings }, view) {
  const [[left, bottom], [right, top]] = corners.map((corner) => pixel(corner));
  const sizePx = Math.min(right - left, bottom - top);
  if (sizePx < SMALLEST_WRITTEN_ON_PX) {
    const middle = (left + right) / 2;
    return sizePx >= SMALLEST_NAMED_PX && inside(pixel(at), view) ? [[middle, top - 11], [middle, bottom + 11]] : [];
  }
  const outline = new Path2D(rings.map((ring) => `M${ring.map((point) => pixel(point)).join("L")}Z`).join(""));
  const across = (from, to) => Array.from({ length: TRIES }, (_, index) => from + ((to - from) * (index + 0.5)) / TRIES);
  const spots = across(Math.max(left, 0), Math.min(right, view.width))
    .flatMap((x) => across(Math.max(top, 0), Math.min(bottom, view.height)).map((y) => [x, y]))
    .filter((spot) => inside(spot, view) && ruler.isPointInPath(outline, ...spot, "evenodd"));
  return middleFirst(spots);
}

// On the stretch of a line that is in view.
export function onLine(rings, view) {
  const spots = rings.flatMap((ring) =>
    ring.slice(1).flatMap((end, index) => {
      const [[x0, y0], [x1, y1]] = [pixel(ring[index]), pixel(end)];
      const count = Math.min(Math.ceil(Math.hypot(x1 - x0, y1 - y0) / 30), 200);
      return Array.from({ length: count }, (_, step) => [x0 + ((x1 - x0) * step) / count, y0 + ((y1 - y0) * step) / count]);
    }),
  );
  return middleFirst(spots.filter((spot) => inside(spot, view)));
}

function middleFirst(spots) {
  const [x, y] = [0, 1].map((axis) => spots.reduce((sum, spot) => sum + spot[axis], 0) / spots.length);
  return spots.sort((one, other) => Math.hypot(one[0] - x, one[1] - y) - Math.hypot(other[0] - x, other[1] - y));
}
