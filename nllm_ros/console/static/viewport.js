// Which part of the site is in view: north up, in metres from the anchor. A point is [north, east].
// The view shows the whole site until the operator drags it, zooms it, or asks it to follow the vehicle.

import { byId, set } from "./dom.js";

const PADDING_PX = 38;
const BUTTONS_PX = 60;
const CAPTIONS_PX = 24;
const SMALLEST_SPAN_M = 60;
const FOLLOW_WITHIN = 0.25; // of the map's size, from its middle
const TAP_PX = 8;

const map = byId("map");
const fingers = new Map();
let chosen = null;
let following = false;
let view = null;
let draggedPx = 0;

export function pixel([north, east], { width, height, pxPerM, ...middle } = view) {
  const x = width / 2 + (east - middle.east) * pxPerM;
  const y = height / 2 - (north - middle.north) * pxPerM;
  return [Math.round(x * 10) / 10, Math.round(y * 10) / 10];
}

export const sameView = (one, other) => JSON.stringify(one) === JSON.stringify(other);

// The view for now, or null while the map has no room. Unless the operator has chosen one, it holds all of `sights`.
export function settleView(sights, vehicle) {
  const { clientWidth: width, clientHeight: height } = byId("chart");
  if (!width || !height) return null;
  view = { ...(chosen ?? fitted(sights, width, height)), width, height };
  if (following && vehicle && (following === "anew" || strays(vehicle))) {
    chosen = { north: vehicle[0], east: vehicle[1], pxPerM: view.pxPerM };
    view = { ...chosen, width, height };
    following = true;
  }
  byId("fit").hidden = !chosen;
  byId("follow").hidden = !chosen || !vehicle;
  set(byId("follow"), "aria-pressed", Boolean(following));
  return view;
}

function strays(vehicle) {
  const [x, y] = pixel(vehicle);
  return Math.max(Math.abs(x / view.width - 0.5), Math.abs(y / view.height - 0.5)) > FOLLOW_WITHIN;
}

// Rounded outwards, so that the view rests while the vehicle drifts.
function fitted(points, width, height) {
  const [[south, north], [west, east]] = [0, 1].map((axis) => [
    Math.floor(points.reduce((least, point) => Math.min(least, point[axis] - 3), Infinity) / 10) * 10,
    Math.ceil(points.reduce((most, point) => Math.max(most, point[axis] + 3), -Infinity) / 10) * 10,
  ]);
  const fit = (pixels, metres) => Math.max(pixels - 2 * PADDING_PX, pixels * 0.8) / Math.max(metres, SMALLEST_SPAN_M);
  const pxPerM = Math.min(fit(width - BUTTONS_PX, east - west), fit(height - Math.min(CAPTIONS_PX, height / 4), north - south));
  return { north: (south + north) / 2 - CAPTIONS_PX / 4 / pxPerM, east: (west + east) / 2 + BUTTONS_PX / 3 / pxPerM, pxPerM };
}

// `tap` is given a pixel of the map.
export function startGestures(redraw, tap) {
  // What lay under the pixel `from` goes to the pixel `to`.
  function move(factor, from = [view.width / 2, view.height / 2], to = from) {
    const pxPerM = Math.min(Math.max(view.pxPerM * factor, 0.002), 40);
    const shift = (axis, half) => (from[axis] - half) / view.pxPerM - (to[axis] - half) / pxPerM;
    chosen = { north: view.north - shift(1, view.height / 2), east: view.east + shift(0, view.width / 2), pxPerM };
    redraw();
  }

  function spot({ clientX, clientY }) {
    const { left, top } = map.getBoundingClientRect();
    return [clientX - left, clientY - top];
  }

  map.addEventListener("pointerdown", (event) => {
    map.setPointerCapture(event.pointerId);
    draggedPx = fingers.size ? Infinity : 0;
    fingers.set(event.pointerId, spot(event));
  });
  map.addEventListener("pointerup", (event) => draggedPx < TAP_PX && tap(spot(event)));
  map.addEventListener("lostpointercapture", (event) => fingers.delete(event.pointerId));
  map.addEventListener("pointermove", (event) => {
    if (!fingers.has(event.pointerId)) return;
    const [was, now] = [fingers.get(event.pointerId), spot(event)];
    const other = [...fingers].find(([id]) => id !== event.pointerId)?.[1];
    const apart = (one, two) => Math.hypot(one[0] - two[0], one[1] - two[1]) || 1;
    const between = (one) => one.map((value, axis) => (value + other[axis]) / 2);
    fingers.set(event.pointerId, now);
    draggedPx += apart(was, now);
    if (draggedPx < TAP_PX) return;
    following &&= Boolean(other);
    if (other) move(apart(now, other) / apart(was, other), between(was), between(now));
    else move(1, was, now);
  });
  map.addEventListener("wheel", (event) => move(event.deltaY < 0 ? 1.2 : 1 / 1.2, following ? undefined : spot(event)), { passive: true });
  byId("zoom-in").addEventListener("click", () => move(1.6));
  byId("zoom-out").addEventListener("click", () => move(1 / 1.6));
  byId("fit").addEventListener("click", () => {
    [chosen, following] = [null, false];
    redraw();
  });
  byId("follow").addEventListener("click", () => {
    following = !following && "anew";
    redraw();
  });
  new ResizeObserver(redraw).observe(byId("chart"));
}
