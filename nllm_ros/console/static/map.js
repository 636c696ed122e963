// The map: north up, in metres from the site's anchor, with no tiles. A point is [north, east].

import { byId, shape, write } from "./dom.js";

const PADDING_PX = 38;
const BUTTONS_PX = 60;
const SMALLEST_SPAN_M = 60;
const SMALL_MAP_PX = 400;
const SMALL_ZONE_PX = 32;
const GRID_PX = 110;
const MOST_TRACK_POINTS = 6000;

const map = byId("map");
let site = { places: [], zones: [], fence: [], range_m: 0 };
let state = null;
let track = [];
let lastPose = null;
let chosen = null; // the view that the operator dragged or zoomed to
let view = null;
let drawn = "";

export function showSite(chart) {
  site = chart;
  drawn = "";
  draw();
}

export function showFlight(latest) {
  state = latest;
  track = [...(state.continues ? track : []), ...state.track].slice(-MOST_TRACK_POINTS);
  lastPose = state.vehicle?.pose ?? lastPose;
  draw();
}

function draw() {
  const { clientWidth: width, clientHeight: height } = byId("chart");
  if (!width || !height) return;
  view = { ...(chosen ?? fitted(width, height)), width, height };
  byId("fit").hidden = !chosen;
  if (drawn !== JSON.stringify(view)) drawSite();
  drawn = JSON.stringify(view);

  const home = state?.vehicle?.home;
  const here = lastPose && [lastPose.north_m, lastPose.east_m];
  byId("track").setAttribute("d", line(track));
  byId("planned").setAttribute("d", line(state?.path ?? []));
  byId("proposed").setAttribute("d", (state?.held ?? []).map((plan) => line(plan.path)).join(""));
  const goal = state?.held.at(-1)?.path.at(-1); // a climb has no line to show
  byId("goal").setAttribute("transform", goal ? `translate(${pixel(goal)})` : "scale(0)");
  write(byId("goal").lastChild, goal ? `高度${Math.round(goal[2])}m` : "");
  byId("home").setAttribute("transform", home ? `translate(${pixel([home.north_m, home.east_m])})` : "scale(0)");
  byId("vehicle").setAttribute("transform", here ? `translate(${pixel(here)}) rotate(${lastPose.heading_deg})` : "scale(0)");
  byId("vehicle").classList.toggle("lost", !state?.vehicle?.pose);
}

// Whatever lies out of range is left out, or a city's boundary would shrink the site to a dot.
function fitted(width, height) {
  const landmarks = [...site.places.map((place) => place.at), ...[...site.zones, ...site.fence].flatMap((area) => area.corners)];
  const proposed = state?.held.flatMap((plan) => plan.path) ?? [];
  const closeUp = proposed.length && height < SMALL_MAP_PX; // on a phone, the path to approve gets the whole map
  const points = [
    ...(closeUp ? [] : [[0, 0], ...landmarks.filter((point) => Math.hypot(...point) <= site.range_m * Math.SQRT2)]),
    ...(state?.path ?? []),
    ...proposed,
    ...(lastPose ? [[lastPose.north_m, lastPose.east_m]] : []),
  ];
  // Rounded outwards, so that the view rests while the vehicle drifts.
  const [[south, north], [west, east]] = [0, 1].map((axis) => [
    Math.floor(points.reduce((least, point) => Math.min(least, point[axis] - 3), Infinity) / 10) * 10,
    Math.ceil(points.reduce((most, point) => Math.max(most, point[axis] + 3), -Infinity) / 10) * 10,
  ]);
  const fit = (pixels, metres) => Math.max(pixels - 2 * PADDING_PX, pixels * 0.8) / Math.max(metres, SMALLEST_SPAN_M);
  return { north: (south + north) / 2, east: (west + east) / 2, pxPerM: Math.min(fit(width - BUTTONS_PX, east - west), fit(height, north - south)) };
}

function pixel([north, east]) {
  const x = view.width / 2 + (east - view.east) * view.pxPerM;
  const y = view.height / 2 - (north - view.north) * view.pxPerM;
  return [Math.round(x * 10) / 10, Math.round(y * 10) / 10];
}

const line = (points) => (points.length ? `M${points.map(pixel).join("L")}` : "");
const outline = (area, kind) => shape("path", { class: kind, d: area.rings.map((ring) => `${line(ring)}Z`).join("") });

function circle(at, radiusPx, kind) {
  const [cx, cy] = pixel(at);
  return shape("circle", { class: kind, cx, cy, r: radiusPx });
}

function drawSite() {
  drawGrid();
  const obstacles = site.places.filter((place) => place.radius_m);
  byId("site").replaceChildren(
    circle([0, 0], site.range_m * view.pxPerM, "limit"),
    ...site.fence.map((area) => outline(area, "limit")),
    ...site.zones.map((area) => outline(area, "zone")),
    ...obstacles.map((place) => circle(place.at, place.radius_m * view.pxPerM, "obstacle")),
    ...site.places.map((place) => circle(place.at, 6, "place")),
  );
  drawLabels([
    ...site.places.map(({ name, at, height_m }) => [height_m ? `${name}（高さ${height_m}m）` : name, at, -14, "place-name"]),
    ...site.zones.filter(outgrowsItsName).map(({ name, at }) => [name, at, 5, "zone-name"]),
  ]);
}

// A name must not hide the zone that it names.
function outgrowsItsName({ corners: [[south, west], [north, east]] }) {
  return Math.min(north - south, east - west) * view.pxPerM >= SMALL_ZONE_PX;
}

// A name that would cover an earlier one waits until the operator zooms in.
function drawLabels(labels) {
  const placed = [];
  for (const [text, at, liftPx, kind] of labels) {
    const [x, y] = pixel(at);
    const halfPx = text.length * 7;
    if (x < 0 || x > view.width || y < 0 || y > view.height) continue;
    if (placed.some((other) => Math.abs(other.x - x) < other.halfPx + halfPx && Math.abs(other.y - y - liftPx) < 16)) continue;
    placed.push({ x, y: y + liftPx, halfPx, text, kind });
  }
  byId("labels").replaceChildren(...placed.map(({ x, y, text, kind }) => shape("text", { class: kind, x, y }, text)));
}

function drawGrid() {
  const mostM = GRID_PX / view.pxPerM;
  const decade = 10 ** Math.floor(Math.log10(mostM));
  const stepM = [5, 2, 1].map((factor) => factor * decade).find((metres) => metres <= mostM) ?? decade;
  const stepPx = stepM * view.pxPerM;
  const [x0, y0] = pixel([0, 0]);
  let d = "";
  for (let x = x0 % stepPx; x < view.width; x += stepPx) d += `M${x} 0V${view.height}`;
  for (let y = y0 % stepPx; y < view.height; y += stepPx) d += `M0 ${y}H${view.width}`;
  byId("grid").setAttribute("d", d);
  write(byId("scale"), `↑北　1マス ${stepM}m`);
}

function choose(change) {
  chosen = change && { north: view.north, east: view.east, pxPerM: view.pxPerM, ...change };
  draw();
}

const zoom = (factor) => choose({ pxPerM: Math.min(Math.max(view.pxPerM * factor, 0.002), 40) });
const fingers = new Map();

map.addEventListener("pointerdown", (event) => {
  map.setPointerCapture(event.pointerId);
  fingers.set(event.pointerId, [event.clientX, event.clientY]);
});
map.addEventListener("lostpointercapture", (event) => fingers.delete(event.pointerId));
map.addEventListener("pointermove", ({ pointerId, clientX, clientY }) => {
  if (!fingers.has(pointerId)) return;
  const [x, y] = fingers.get(pointerId);
  const other = [...fingers].find(([id]) => id !== pointerId)?.[1];
  fingers.set(pointerId, [clientX, clientY]);
  if (other) zoom((Math.hypot(clientX - other[0], clientY - other[1]) || 1) / (Math.hypot(x - other[0], y - other[1]) || 1));
  else choose({ north: view.north + (clientY - y) / view.pxPerM, east: view.east - (clientX - x) / view.pxPerM });
});
map.addEventListener("wheel", (event) => zoom(event.deltaY < 0 ? 1.2 : 1 / 1.2), { passive: true });
byId("zoom-in").addEventListener("click", () => zoom(1.6));
byId("zoom-out").addEventListener("click", () => zoom(1 / 1.6));
byId("fit").addEventListener("click", () => choose(null));
new ResizeObserver(draw).observe(byId("chart"));
