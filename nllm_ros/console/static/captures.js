// Each photograph and note, and the ground that the photographs cover. There may be thousands, so they go on canvases,
// a few milliseconds at a time, and a new one is only added: a page that is busy drawing is slow to send a stop.

import { get } from "./api.js";
import { byId, write } from "./dom.js";
import { Sheet, atRest } from "./sheet.js";
import { pixel } from "./viewport.js";

const MOST_KEPT = 20000;
const AT_A_TIME = 100;
const TOUCH_PX = 24;
const LONGEST_LABEL = 12;

const [covered, dots] = ["covered", "dots"].map((id) => new Sheet(byId(id)));
const repaintSoon = atRest(repaint);
const photographs = new Map();
let notes = [];
let [loadedFor, reached, loading] = [null, 0, false];
let [redone, unfinished] = [[], []];
let view = null;
let unpainted = [];
let painting = false;

const isShown = ({ at, old, job, plan_id }) => at && (!old || (unfinished.includes(job) && !redone.includes(plan_id)));

// Fetches what the page lacks, a batch at a time. `changed` is told when there is something new to name.
export async function followCaptures(state, changed) {
  const jobs = (state.vehicle?.jobs ?? []).filter((job) => job.done < job.planned).map((job) => job.title);
  if (JSON.stringify([state.redone, jobs]) !== JSON.stringify([redone, unfinished])) repaintSoon();
  [redone, unfinished] = [state.redone, jobs];
  if (loading) return;
  const key = JSON.stringify([state.cursor.split("-")[0], state.vehicle?.anchor?.lat, state.vehicle?.anchor?.lon]);
  if (key !== loadedFor) [loadedFor, reached] = [key, 0];
  if (reached >= state.captures) return;
  loading = true;
  const { ok, body } = await get(`/captures?after=${reached}`);
  loading = false;
  if (!ok) return;
  reached = body.reached;
  const notesBefore = notes.length;
  body.captures.forEach(keep);
  paintSome();
  if (notes.length !== notesBefore) changed();
}

function keep(item) {
  if (item.kind === "note") {
    notes = [...notes.filter((note) => note.utc_s !== item.utc_s || note.text !== item.text), item].slice(-MOST_KEPT);
    return;
  }
  if (photographs.has(item.number)) repaintSoon();
  photographs.set(item.number, item);
  if (photographs.size > MOST_KEPT) photographs.delete(photographs.keys().next().value);
  unpainted.push(item);
}

export function showCaptures(latest) {
  view = latest;
  for (const sheet of [covered, dots]) sheet.slideTo(view);
  repaintSoon();
}

function repaint() {
  if (!view || !photographs.size) return;
  for (const sheet of [covered, dots]) {
    sheet.clear(view);
    sheet.slideTo(view);
  }
  for (const kind of ["shot", "unconfirmed", "covered"]) byId("legend").querySelector(`.${kind}`).hidden = true;
  unpainted = [...photographs.values()];
  paintSome();
}

async function paintSome() {
  if (!dots.paintedFor) return repaint();
  if (painting) return;
  painting = true;
  while (unpainted.length) {
    unpainted.splice(0, AT_A_TIME).filter(isShown).forEach(paint);
    await new Promise(requestAnimationFrame);
  }
  painting = false;
}

function paint({ at, confirmed, footprint, plan_id }) {
  const [x, y] = pixel(at, dots.paintedFor);
  const explain = (kind) => (byId("legend").querySelector(`.${kind}`).hidden &&= false);
  if (footprint && !redone.includes(plan_id)) {
    const [{ pen }, [width, length]] = [covered, footprint.map((metres) => metres * covered.paintedFor.pxPerM)];
    pen.save();
    pen.translate(x, y);
    pen.rotate((footprint[2] * Math.PI) / 180);
    pen.fillStyle = "#00b7c3";
    pen.fillRect(-width / 2, -length / 2, width, length);
    pen.restore();
    explain("covered");
  }
  const { pen } = dots;
  const size = Math.min(Math.max(dots.paintedFor.pxPerM * 1.5, 2.5), 5);
  pen.beginPath();
  if (confirmed) pen.arc(x, y, size, 0, 2 * Math.PI);
  else [[0, -2], [1.9, 1.3], [-1.9, 1.3]].forEach(([right, down]) => pen.lineTo(x + right * size, y + down * size));
  pen.closePath();
  Object.assign(pen, { fillStyle: confirmed ? "#fff" : "#ffc933", strokeStyle: "#0b0f14", lineWidth: size / 2.5 });
  pen.fill();
  pen.stroke();
  explain(confirmed ? "shot" : "unconfirmed");
}

const spotOf = (note) => photographs.get(note.number)?.at ?? note.at;

// The latest first, since an earlier label keeps its room.
export function noteLabels() {
  const brief = (letters) => (letters.length > LONGEST_LABEL ? `${letters.slice(0, LONGEST_LABEL).join("")}…` : letters.join(""));
  return notes.filter(spotOf).map((note) => ({ at: spotOf(note), text: `メモ：${brief([...note.text])}` })).reverse();
}

// Tells of the photograph or the lone note nearest to a pixel, and returns where that is.
export function pickCapture([x, y]) {
  const lone = notes.filter((note) => !photographs.get(note.number)?.at);
  let [picked, nearestPx] = [null, TOUCH_PX];
  for (const item of [...photographs.values(), ...lone].filter(isShown)) {
    const [itsX, itsY] = pixel(item.at);
    if (Math.hypot(itsX - x, itsY - y) <= nearestPx) [picked, nearestPx] = [item, Math.hypot(itsX - x, itsY - y)];
  }
  write(byId("picked"), picked ? describe(picked) : "");
  return picked?.at;
}

function describe({ kind, number, utc_s, altitude_m, confirmed, job, text }) {
  const isNote = kind === "note";
  return [
    !isNote && `写真${number}${confirmed ? "" : "（カメラの応答なし）"}`,
    new Date(utc_s * 1000).toLocaleString("ja-JP", { month: "numeric", day: "numeric", hour: "numeric", minute: "2-digit", second: "2-digit" }),
    altitude_m !== null && `高度${Math.round(altitude_m)}m`,
    job,
    ...(isNote ? [{ text }] : notes.filter((note) => note.number === number)).map((note) => `メモ：${note.text}`),
  ].filter(Boolean).join("　");
}
