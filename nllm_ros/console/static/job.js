// The job in hand: how far it has got, and a button that sends the sentence for going on.

import { byId, write } from "./dom.js";

const SETTLE_MS = 700;
const NEXT_STATE_MS = 1500;

let sentence = null;
let lockedUntil = 0;

export function showJob(state, { missing }) {
  const job = state?.job;
  byId("job").hidden = !job;
  if (!job) return;
  const { title, kind, done, planned, minutes, running, go_on } = job;
  const { busy, latched, authority } = state.vehicle;
  write(byId("job-title"), `${title}${running ? "" : go_on ? "（中断中）" : "（完了）"}`);
  const count = `${done} / ${planned}${["survey", "inspection"].includes(kind) ? "枚" : "か所"}`;
  write(byId("job-left"), minutes === null ? count : `${count}　あと約${minutes}分`);
  byId("job-done").value = planned ? done / planned : 1;
  const offered = go_on && !busy && !latched && authority === "us" && !state.held.length && !missing.bridge && !missing.commander;
  // A finger already on its way to something else must not press a button that has just appeared.
  if (offered && !sentence) lockedUntil = performance.now() + SETTLE_MS;
  sentence = offered ? go_on : null;
  write(byId("go-on"), sentence ?? "");
  Object.assign(byId("go-on"), { hidden: !offered, disabled: performance.now() < lockedUntil });
}

export function startJob(send) {
  byId("go-on").addEventListener("click", () => {
    if (performance.now() < lockedUntil) return;
    lockedUntil = performance.now() + NEXT_STATE_MS;
    send(sentence);
  });
}
