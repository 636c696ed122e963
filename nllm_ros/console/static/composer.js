// The text box, its history and the example sentences. An example fills the box; only the operator sends.

import { byId, element } from "./dom.js";
import { recollect, remember } from "./memory.js";

const MOST_REMEMBERED = 50;
const IME_KEY_CODE = 229;
const SAME_KEYSTROKE_MS = 50;
const NOTES = { job: "作業", held: "承認の例", refused: "断られる例" };

const box = byId("sentence");
const history = recollect("history", []);
let position = history.length;
let draft = "";
let composing = false;
let composedAt = -Infinity;
let shown = null;

// `send` resolves to whether the sentence was taken; one that was not goes back into the box.
export function startComposer(send) {
  box.addEventListener("compositionstart", () => (composing = true));
  box.addEventListener("compositionend", (event) => {
    composing = false;
    composedAt = event.timeStamp;
  });
  box.addEventListener("keydown", (event) => {
    // Chromium sends the Enter that confirms a conversion before compositionend; Safari sends it after.
    if (composing || event.isComposing) return;
    const confirms = event.keyCode === IME_KEY_CODE || event.timeStamp - composedAt < SAME_KEYSTROKE_MS;
    if (event.key === "Enter") {
      event.preventDefault();
      if (!confirms && !event.repeat) submit(send);
    } else if (!confirms && (event.key === "ArrowUp" || event.key === "ArrowDown")) {
      event.preventDefault();
      recall(position + (event.key === "ArrowUp" ? -1 : 1));
    }
  });
  byId("send").addEventListener("click", () => submit(send));
  byId("recall").addEventListener("click", () => recall(position > 0 ? position - 1 : history.length));
}

export function showExamples(examples) {
  const key = JSON.stringify(examples);
  if (key === shown) return;
  shown = key;
  byId("examples").replaceChildren(...examples.map(chip));
  byId("examples").scrollTo(0, 0);
}

function chip({ text, verdict, job }) {
  const button = element("button", "", text);
  const note = NOTES[job ? "job" : verdict];
  if (note) button.dataset.note = note;
  button.addEventListener("click", () => {
    box.value = text;
    if (matchMedia("(pointer: fine)").matches) box.focus(); // on a tablet the keyboard would cover the map
  });
  return button;
}

async function submit(send) {
  const text = box.value.trim();
  if (!text) return;
  if (history.at(-1) !== text) history.push(text);
  history.splice(0, history.length - MOST_REMEMBERED);
  position = history.length;
  box.value = "";
  remember("history", history);
  if (!(await send(text))) box.value ||= text;
}

function recall(wanted) {
  if (wanted < 0 || wanted > history.length) return;
  if (position === history.length) draft = box.value;
  position = wanted;
  box.value = history[position] ?? draft;
}
