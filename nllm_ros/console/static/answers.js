// The open question's answers, as buttons.

import { byId, element } from "./dom.js";

const SETTLE_MS = 700;
const NEXT_STATE_MS = 1000;

const group = byId("answers");
let shown = null;

// `send(text, id)` resolves when the server has passed the answer on, or refused it.
export function showAnswers(question, send) {
  if (question?.id !== shown?.id) {
    // A finger already on its way to the last question's button, or to an example, must not answer this one.
    shown = question && { id: question.id, lockedUntil: performance.now() + SETTLE_MS };
    group.replaceChildren(...(question?.answers ?? []).map((text) => button(text, shown, send)));
    group.scrollTo(0, 0);
  }
  for (const each of group.children) each.disabled = performance.now() < shown.lockedUntil;
}

function button(text, question, send) {
  const node = element("button", "", text);
  node.addEventListener("click", async () => {
    if (performance.now() < question.lockedUntil) return;
    question.lockedUntil = Infinity;
    await send(text, question.id);
    question.lockedUntil = performance.now() + NEXT_STATE_MS;
  });
  return node;
}
