// Reads what is new aloud. A newer reply cuts an older one short, but only a warning cuts a warning.
//
// The tablet's dictation hears its own speaker. So the voice gives way to whoever fills the text box, unless it has a warning.

import { byId, write } from "./dom.js";
import { recollect, remember } from "./memory.js";
import { pronounce } from "./pronounce.js";

const FRESH_S = 5; // older news, as after a gap in the wireless link, is only shown
const WORTH_SAYING_MS = 15000;
const DICTATION_PAUSE_MS = 1500;
const OUTAGE_MS = 2000;
const WARNINGS = ["notice", "refused", "failed", "error"];
const LABELS = { off: "オフ", on: "オン", absent: "音声なし", asleep: "触れて再開", broken: "再生不可" };

const synthesis = window.speechSynthesis;
const toggle = byId("voice");
let wanted = recollect("voice", false, "localStorage") === true;
let trouble = null;
let saying = null;
let waiting = null;
let enteredAt = -Infinity;
let outage = null;

// Any other voice sends the text to its maker's servers, and is silent in the field.
function localVoice() {
  const voices = (synthesis?.getVoices() ?? []).filter((voice) => voice.localService && /^ja(?![a-z])/i.test(voice.lang));
  return voices.find((voice) => voice.default) ?? voices[0];
}

const isStop = (line) => line.verdict === "stop" || line.code === "stopped";
const isWarning = (line) => isStop(line) || line.kind === "unanswered" || WARNINGS.includes(line.state) || takesOver(line);
const takesOver = (line) => line.code?.endsWith("_has_control") && line.kind === "news";
const audible = () => Boolean(saying) && (synthesis.speaking || synthesis.pending);

// Lines that arrive together are said together, the warnings first. `nowS` is the server's clock; the page's own lines have no time.
export function speak(lines, nowS) {
  const fresh = lines.filter((line) => line.reply && !(nowS - line.at > FRESH_S));
  if (!wanted || !fresh.length) return;
  const text = (some) => some.map((line) => line.reply).join("");
  const warnings = fresh.filter(isWarning);
  const replies = fresh.slice(fresh.findLastIndex(isStop) + 1).filter((line) => !isWarning(line));
  if (warnings.length) say(text(warnings), true);
  waiting = replies.length ? { text: text(replies), since: performance.now() } : null;
  sayWhatWaits();
}

// Called several times a second. `lost` says why there is no news of the vehicle, since silence would pass for all being well.
export function tendVoice(lost) {
  outage = lost && !document.hidden ? (outage ?? { since: performance.now(), told: false }) : null;
  if (outage && !outage.told && performance.now() - outage.since > OUTAGE_MS) {
    outage.told = true;
    speak([{ state: "error", reply: `${lost}。` }]);
  }
  sayWhatWaits();
  showSwitch();
}

export function hush() {
  if (saying) synthesis.cancel();
  saying = waiting = null;
}

// `overheard` is called when a phrase, and not a keystroke, enters the box while the voice is on the air.
export function startVoice(overheard) {
  const box = byId("sentence");
  let lengthBefore = 0;
  box.addEventListener("pointerdown", giveWay);
  box.addEventListener("beforeinput", () => (lengthBefore = box.value.length));
  box.addEventListener("input", () => {
    if (audible() && box.value.length > lengthBefore + 1) overheard();
    enteredAt = performance.now();
    giveWay();
  });
  toggle.addEventListener("click", () => {
    if (trouble === "asleep") return;
    wanted = !wanted;
    remember("voice", wanted, "localStorage");
    hush();
    greet();
  });
  // A browser lets no page speak until it has been touched.
  document.addEventListener("click", () => trouble === "asleep" && greet());
  synthesis?.addEventListener("voiceschanged", () => saying || greet());
  addEventListener("pagehide", hush);
  greet();
}

// It also finds out, before anything depends on it, whether the voice works.
function greet() {
  trouble = null;
  if (wanted) say("読み上げはオンです。", false);
  showSwitch();
}

function giveWay() {
  if (audible() && !saying.warning) synthesis.cancel();
}

function sayWhatWaits() {
  if (!waiting) return;
  const dictating = byId("sentence").value && performance.now() - enteredAt < DICTATION_PAUSE_MS;
  if (dictating || (audible() && saying.warning)) return;
  if (performance.now() - waiting.since < WORTH_SAYING_MS) say(waiting.text, false);
  waiting = null;
}

function say(text, warning) {
  const voice = localVoice();
  if (!voice) return;
  const utterance = Object.assign(new SpeechSynthesisUtterance(pronounce(text)), { voice, lang: "ja-JP" });
  utterance.addEventListener("start", () => (trouble = null));
  utterance.addEventListener("error", ({ error }) => {
    if (error !== "canceled" && error !== "interrupted") trouble = error === "not-allowed" ? "asleep" : "broken";
  });
  synthesis.cancel();
  saying = { utterance, warning }; // a browser may drop the events of an utterance that nothing refers to
  synthesis.speak(utterance);
}

function showSwitch() {
  const state = localVoice() ? (wanted ? (trouble ?? "on") : "off") : "absent";
  toggle.dataset.state = state;
  toggle.disabled = state === "absent";
  toggle.setAttribute("aria-checked", wanted && !toggle.disabled);
  write(toggle.lastElementChild, LABELS[state]);
}
