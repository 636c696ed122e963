// Wires the page together: asks the server for the state five times a second, and sends what is pressed.

import { showAnswers } from "./answers.js";
import { get, post, setClock } from "./api.js";
import { showCards } from "./cards.js";
import { showExamples, startComposer } from "./composer.js";
import { byId, write } from "./dom.js";
import { showJob, startJob } from "./job.js";
import { showFlight, showSite } from "./map.js";
import { announce, expireNotice, withdraw } from "./notice.js";
import { showPanel } from "./panel.js";
import { assess } from "./situation.js";
import { showLines, showWaiting } from "./talk.js";
import { hush, speak, startVoice, tendVoice } from "./voice.js";

const POLL_MS = 200;
const POLL_PATIENCE_MS = 3000;
const RELOAD_MS = 1000;
const SAME_PRESS_MS = 1000;
const RESEND_STOP_MS = 300;
const RESEND_STOP_FOR_MS = 10000;
const SLOW_ANSWER_S = 15;
const SHORT_SCREEN_PX = 500;
const RESTARTED = "操作卓のサーバーが再起動しました。その間の返事やお知らせは表示されません。機体の状態を確かめてください。";
const RESENDING_STOP = "サーバーにつながらず、緊急停止を送り直しています。待たずに送信機で操作してください。";
const OVERHEARD = "読み上げの声が入力に混ざったかもしれません。文を確かめてから送信してください。";

let state = null;
let askedAt = performance.now(); // for the state that is shown; its answer can only be younger
let status = 0;
let resumingEpoch = null;
let touchedStopAt = -Infinity;

async function poll() {
  const asking = performance.now();
  const response = await get(`/state?cursor=${state?.cursor ?? ""}`, POLL_PATIENCE_MS);
  setTimeout(poll, POLL_MS);
  status = response.status;
  if (!response.ok) return;
  if (state && !response.body.continues) tell("notice", RESTARTED);
  [state, askedAt] = [response.body, asking];
  setClock(state.now, askedAt);
  showLines(state.lines);
  if (state.continues) speak(state.lines, state.now);
  const unanswered = state.lines.findLast((line) => line.kind === "unanswered");
  if (unanswered && state.continues) announce(unanswered.reply, "commander");
  showFlight(state);
  refresh();
  followVehicle(state);
}

function tell(tone, reply) {
  const lines = [{ kind: "news", state: tone, reply }];
  showLines(lines);
  speak(lines);
}

// Fetches `path` whenever its key changes. What fails to load is asked for again after a pause.
// One request at a time: a browser opens only six connections, and the stop must find one free.
function follower(path, show) {
  let loadedFor = null;
  let loading = false;
  return async (key) => {
    if (loading || loadedFor === key) return;
    loading = true;
    const { ok, body } = await get(path);
    if (!ok) await new Promise((resolve) => setTimeout(resolve, RELOAD_MS));
    loading = false;
    if (!ok) return;
    loadedFor = key;
    show(body);
  };
}

const followSite = follower("/map", showSite);
const followExamples = follower("/examples", (body) => showExamples(body.examples));

// The examples are those that work from where the vehicle has come to rest.
function followVehicle({ cursor, vehicle, lessons }) {
  const [session] = cursor.split("-");
  const start = vehicle?.resting_at ?? vehicle?.pose;
  const spot = start && [start.airborne, ...[start.north_m, start.east_m, start.altitude_m].map((m) => Math.round(m / 2))];
  followSite(JSON.stringify([session, vehicle?.anchor, lessons]));
  if (vehicle && !vehicle.busy && vehicle.authority === "us") followExamples(JSON.stringify([session, spot, lessons]));
}

// On a timer too, so that the page goes stale by itself when nothing arrives.
function refresh() {
  const silenceS = (performance.now() - askedAt) / 1000;
  const situation = assess(state, silenceS, status);
  const held = situation.missing.server ? [] : state.held.filter((plan) => plan.left_s > silenceS);
  showPanel(state, situation);
  showJob(state, situation);
  showCards(held, silenceS, (id, approve, by) => act("/approval", { v: 1, id, approve, by }));
  showWaiting(held);
  showAnswers(situation.missing.bridge ? null : state.question, send);
  tendVoice(state?.vehicle && situation.missing.bridge ? situation.headline : "");
  expireNotice(situation.missing);
  if (byId("resume").hidden || resumingEpoch !== state.vehicle.epoch) resumingEpoch = null;
  byId("confirm").hidden = resumingEpoch === null;
  const waitedS = situation.missing.server ? 0 : state.waited_s;
  byId("waiting").hidden = waitedS < 0.7;
  write(byId("waiting"), waitedS < SLOW_ANSWER_S ? "返事を待っています…" : "まだ返事がありません。急ぐときは下のボタンを使ってください。");
}

// What succeeds is told by the conversation. What fails goes there too, since its notice does not last.
async function act(path, body, meanwhile = "", deliver = post) {
  announce(meanwhile);
  const { ok, status, body: answer } = await deliver(path, body);
  withdraw(meanwhile);
  if (!ok) {
    announce(answer.reply, status === 401 ? "server" : (answer.missing ?? "nothing"));
    tell("error", answer.reply);
  }
  return ok;
}

const send = (text, question) => act("/say", { text, question, epoch: state?.vehicle?.epoch });

// Only the stop is sent again, so that one pressed while the console restarts is not lost, and only until it is given up.
async function insist(path) {
  const until = performance.now() + RESEND_STOP_FOR_MS;
  let response = await post(path);
  while (response.status === 0 && performance.now() < until) {
    announce(RESENDING_STOP, "server");
    await new Promise((resolve) => setTimeout(resolve, RESEND_STOP_MS));
    response = await post(path);
  }
  withdraw(RESENDING_STOP);
  return response;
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
  act("/stop", undefined, "緊急停止を送っています…", insist);
  hush();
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
startComposer(send);
startJob(send);
startVoice(() => announce(OVERHEARD, "nothing"));
visualViewport.addEventListener("resize", fitScreen);
visualViewport.addEventListener("scroll", fitScreen);
fitScreen();
setInterval(refresh, POLL_MS);
poll();
