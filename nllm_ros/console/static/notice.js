// The notice above the buttons: what is being sent, or what has just failed.

import { byId, write } from "./dom.js";

const READ_MS = 5000;

const notice = byId("notice");
let failure = null;

// A failure names what was missing: the server, the bridge, the commander, or nothing.
export function announce(text, missing = null) {
  write(notice, text);
  Object.assign(notice, { className: missing ? "failed" : "", hidden: !text });
  failure = missing && { missing, at: performance.now() };
}

export function withdraw(text) {
  if (notice.textContent === text) announce("");
}

// A failure goes when it has been up long enough to read, and what was missing is back.
export function expireNotice(missing) {
  if (failure && !missing[failure.missing] && performance.now() - failure.at > READ_MS) announce("");
}
