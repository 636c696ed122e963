// Wires the page together: asks the server for the state five times a second, and sends what is pressed.

import { get, post } from "./api.js";
import { showCards } from "./cards.js";
import { showExamples, startComposer } from "./composer.js";
import { byId, write } from "./dom.js";
import { showFlight, showSite } from "./map.js";
import { showPanel } from "./panel.js";
import { showLines } from "./talk.js";

const POLL_MS = 200;
const POLL_PATIENCE_MS = 3000;
const SAME_PRESS_MS = 1000;
const SLOW_ANSWER_S = 15;
const SHORT_SCREEN_PX = 500;

let state = null;
let askedAt = performance.now(); // for the state that is shown; its answer can only be younger
let status = 0;
let chart = null;
let sentAt = null;
let resumingEpoch = null;
let touchedStopAt = -Infinity;

async function poll() {
  const asking = performance.now();
  const response = await get(`/state?cursor=${state?.cursor ?? ""}`, POLL_PATIENCE_MS);
  setTimeout(poll, POLL_MS);
  status = response.status;
  if (!response.ok) return;
  [state, askedAt] = [response.body, asking];
  if (state.lines.some((line) => line.kind === "decision")) sentAt = null;
  showLines(state.lines, state.continues);
  showFlight(state);
  refresh();
  followVehicle(state);
}

// Fetches `path` whenever its key changes. What fails to load is asked for again at the next poll.
// One request at a time: a browser opens only six connections, and the stop must find one free.
function follower(path, show) {
  let loadedFor = null;
  let loading = false;
  return async (key) => {
    if (loading || loadedFor === key) return;
    loading = true;
    const { ok, body } = await get(path);
    loading = false;
    if (!ok) return;
    loadedFor = key;
    show(body);
  };
}

const followSite = follower("/map", (body) => showSite((chart = body)));
const followExamples = follower("/examples", (body) => showExamples(body.examples));

// The examples are those that work from where the vehicle has come to rest.
function followVehicle({ cursor, vehicle }) {
  const [session] = cursor.split("-");
  const start = vehicle?.resting_at ?? vehicle?.pose;
  const spot = start && [start.airborne, ...[start.north_m, start.east_m, start.altitude_m].map((m) => Math.round(m / 2))];
  followSite(JSON.stringify([session, vehicle?.anchor]));
  if (vehicle && !vehicle.busy && vehicle.authority === "us") followExamples(JSON.stringify([session, spot]));
}

// On a timer too, so that the page goes stale by itself when nothing arrives.
function refresh() {
  const silenceS = (performance.now() - askedAt) / 1000;
  showPanel(state, silenceS, status, chart?.low_battery_pct ?? 0);
  showCards(state?.held ?? [], silenceS, (id, approve, by) => act("/approval", { v: 1, id, approve, by }));
  if (byId("resume").hidden || resumingEpoch !== state.vehicle.epoch) resumingEpoch = null;
  byId("confirm").hidden = resumingEpoch === null;
  const waitedS = sentAt === null ? 0 : (performance.now() - sentAt) / 1000;
  byId("waiting").hidden = waitedS < 0.7;
  write(byId("waiting"), waitedS < SLOW_ANSWER_S ? "指示を確認しています…" : "まだ返事がありません。急ぐときは下のボタンを使ってください。");
}

function notify(text, failed = false) {
  Object.assign(byId("notice"), { textContent: text, className: failed ? "failed" : "", hidden: !text });
}

// A failure stays on screen until the next action. What succeeds is told by the conversation.
async function act(path, body, meanwhile = "") {
  notify(meanwhile);
  const { ok, body: answer } = await post(path, body);
  if (!ok) notify(answer.reply, true);
  else if (byId("notice").textContent === meanwhile) notify("");
  return ok;
}

function askToResume(epoch) {
  resumingEpoch = epoch;
  refresh();
}

// A phone's keyboard covers the foot of the page, and the stop with it, unless the page shrinks to what is left.
function fitScreen() {
  const { height, offsetTop, scale } = visualViewport;
  const app = byId("app");
  app.style.setProperty("--height", `${height * scale}px`);
  app.style.setProperty("--top", `${scale > 1.01 ? 0 : offsetTop}px`);
  app.classList.toggle("short", height * scale < SHORT_SCREEN_PX);
}

function stop() {
  act("/stop", undefined, "緊急停止を送っています…");
  askToResume(null);
}

// On touching, since a thumb that slips or stays down makes no click. A keyboard makes only a click.
byId("stop").addEventListener("pointerdown", (event) => {
  touchedStopAt = event.timeStamp;
  stop();
});
byId("stop").addEventListener("click", (event) => event.timeStamp - touchedStopAt > SAME_PRESS_MS && stop());
for (const button of document.querySelectorAll("[data-service]")) {
  button.addEventListener("click", () => act(`/${button.dataset.service}`, undefined, `${button.textContent}を送っています…`));
}
byId("resume").addEventListener("click", () => askToResume(state.vehicle.epoch));
byId("keep-stopped").addEventListener("click", () => askToResume(null));
byId("really-resume").addEventListener("click", () => {
  act("/resume", { epoch: resumingEpoch });
  askToResume(null);
});
startComposer(async (text) => {
  sentAt = performance.now();
  const taken = await act("/say", { text, epoch: state?.vehicle?.epoch });
  if (!taken || !state?.commander) sentAt = null;
  return taken;
});
visualViewport.addEventListener("resize", fitScreen);
visualViewport.addEventListener("scroll", fitScreen);
fitScreen();
setInterval(refresh, POLL_MS);
poll();
