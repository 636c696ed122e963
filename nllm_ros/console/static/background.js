// The picture under the map, which the server paints for each view, and its credit.

import { get } from "./api.js";
import { byId, write } from "./dom.js";
import { Sheet, atRest, sharpness } from "./sheet.js";
import { sameView } from "./viewport.js";

const RETRY_MS = 3000;

const sheet = new Sheet(byId("background"));
const loadSoon = atRest(load);
let wanted = null;
let loading = false;

export function showBackground(view) {
  wanted = view;
  sheet.slideTo(view);
  loadSoon();
}

// One request at a time: a browser opens only six connections, and the stop must find one free.
async function load() {
  if (loading) return;
  loading = true;
  const view = wanted;
  const [width, height] = [view.width, view.height].map((side) => Math.max(Math.floor(side * sharpness(view)), 1));
  const asked = { north_m: view.north, east_m: view.east, pixel_m: view.width / view.pxPerM / width, width, height };
  const { ok, body } = await get(`/background?${new URLSearchParams(asked)}`);
  const bytes = ok && body.jpeg && Uint8Array.from(atob(body.jpeg), (letter) => letter.charCodeAt(0));
  const picture = bytes && (await createImageBitmap(new Blob([bytes])).catch(() => null));
  loading = false;
  if (!ok) return setTimeout(loadSoon, RETRY_MS);
  sheet.clear(view);
  if (picture) sheet.pen.drawImage(picture, 0, 0, view.width, view.height);
  sheet.slideTo(wanted);
  write(byId("credit"), body.credits.join("　"));
  write(byId("map-fault"), body.fault);
  byId("chart").classList.toggle("pictured", Boolean(picture));
  if (!sameView(view, wanted)) loadSoon();
}
