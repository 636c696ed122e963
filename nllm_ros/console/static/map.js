// The map: the site and the flight, drawn over the background and the captures. A point is [north, east].

import { showBackground } from "./background.js";
import { followCaptures, noteLabels, pickCapture, showCaptures } from "./captures.js";
import { byId, set, shape, write } from "./dom.js";
import { besidePoint, drawLabels, inArea, onLine } from "./labels.js";
import { pixel, sameView, settleView, startGestures } from "./viewport.js";

const SMALL_MAP_PX = 400;
const GRID_PX = 110;
const MOST_TRACK_POINTS = 6000;
const GOAL_NAME_PX = 55;
const CIRCLE_POINTS = 180;

let site = { places: [], structures: [], areas: [], zones: [], fence: [], sights: [[0, 0]], range_m: 0 };
let state = null;
let track = [];
let lastPose = null;
let picked = null;
let view = null;

export function showSite(chart) {
  site = chart;
  view = null;
  draw();
}

export function showFlight(latest) {
  state = latest;
  track = [...(state.continues ? track : []), ...state.track].slice(-MOST_TRACK_POINTS);
  lastPose = state.vehicle?.pose ?? lastPose;
  draw();
  followCaptures(state, drawNames);
}

function draw() {
  const here = lastPose && [lastPose.north_m, lastPose.east_m];
  const [planned, held] = [state?.path ?? [], state?.held ?? []];
  const proposed = held.flatMap((plan) => plan.path);
  // A job gets the whole map, and so on a phone does a path to approve.
  const closeUp = proposed.length ? byId("chart").clientHeight < SMALL_MAP_PX : state?.job?.running && planned.length;
  const was = view;
  view = settleView([...(closeUp ? [] : site.sights), ...planned, ...proposed, ...(here ? [here] : [])], here);
  if (!view) return;
  if (!sameView(view, was)) drawSite();

  const home = state?.vehicle?.home;
  const goal = proposed.at(-1); // a climb has no line to show
  for (const [id, paths] of Object.entries({ track: [track], planned: [planned], proposed: held.map((plan) => plan.path) })) {
    set(byId(id), "d", paths.map(line).join(""));
    explain(id, paths.some((path) => path.length > 1));
  }
  place("goal", goal);
  write(byId("goal").lastChild, goal ? (held.at(-1).lands ? "着陸" : `高度${Math.round(goal[2])}m`) : "");
  if (goal) set(byId("goal").lastChild, "y", pixel(goal)[1] > view.height - GOAL_NAME_PX ? -19 : 31);
  place("home", home && [home.north_m, home.east_m]);
  place("ring", picked);
  place("vehicle", here, lastPose?.heading_deg);
  byId("vehicle").classList.toggle("lost", !state?.vehicle?.pose);
}

const place = (id, at, turn = 0) => set(byId(id), "transform", at ? `translate(${pixel(at)}) rotate(${turn})` : "scale(0)");
const explain = (kind, isThere) => (byId("legend").querySelector(`.${kind}`).hidden = !isThere);
const line = (points) => (points.length ? `M${points.map((point) => pixel(point)).join("L")}` : "");
const outline = (area, kind) => shape("path", { class: kind, d: area.rings.map((ring) => `${line(ring)}Z`).join("") });

function circle(at, radiusPx, kind) {
  const [cx, cy] = pixel(at);
  return shape("circle", { class: kind, cx, cy, r: radiusPx });
}

function inView({ corners }) {
  const [[left, bottom], [right, top]] = corners.map((corner) => pixel(corner));
  return right >= 0 && left <= view.width && bottom >= 0 && top <= view.height;
}

// A white casing keeps a line legible over a photograph.
function drawSite() {
  if (site.background) showBackground(view);
  showCaptures(view);
  drawGrid();
  const cased = (draw, kind) => [draw("casing"), draw(kind)];
  const outlines = (areas, kind) => areas.filter(inView).flatMap((area) => cased((as) => outline(area, as), kind));
  byId("site").replaceChildren(
    ...outlines(site.areas, "area"),
    ...outlines(site.zones, "zone"),
    ...cased((as) => circle([0, 0], site.range_m * view.pxPerM, as), "range"),
    ...outlines(site.fence, "fence"),
    ...outlines(site.structures, "obstacle"),
    ...site.places.map(({ at }) => circle(at, 6, "place")),
  );
  for (const [kind, areas] of Object.entries({ area: site.areas, zone: site.zones, fence: site.fence })) explain(kind, areas.length);
  drawNames();
}

function drawNames() {
  if (!view) return;
  const named = (areas, kind) => areas.filter(inView).map((area) => ({ text: area.name, kind, spots: () => inArea(area, view) }));
  const beside = (at, text, kind) => ({ text, kind, spots: () => besidePoint(at, view) });
  const range = Array.from({ length: CIRCLE_POINTS + 1 }, (_, index) =>
    [Math.cos, Math.sin].map((part) => site.range_m * part((2 * Math.PI * index) / CIRCLE_POINTS)),
  );
  const notes = noteLabels();
  byId("noted").setAttribute("d", notes.map(({ at }) => `M${pixel(at)}m-6 -6h12v12h-12z`).join(""));
  const labels = [
    ...site.places.map(({ name, at, height_m }) => beside(at, height_m ? `${name}（高さ${height_m}m）` : name, "place-name")),
    ...named(site.zones, "zone-name"),
    { text: "フェンス", kind: "fence-name", spots: () => onLine(site.fence.flatMap((area) => area.rings), view) },
    { text: `距離の上限${site.range_m}m`, kind: "range-name", spots: () => (site.range_m ? onLine([range], view) : []) },
    ...notes.map(({ at, text }) => beside(at, text, "note")),
    ...named(site.areas, "area-name"),
  ];
  drawLabels(labels, view, [pixel([0, 0])]);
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

startGestures(draw, (spot) => {
  picked = pickCapture(spot);
  draw();
});
for (const id of ["captions", "zoom"]) new ResizeObserver(drawNames).observe(byId(id));
