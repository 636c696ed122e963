// One card for each held plan.

import { byId, write } from "./dom.js";
import { recollect, remember } from "./memory.js";

const SETTLE_MS = 700;
const cards = new Map();

// `answer(id, approve, by)` resolves to whether the answer was passed on.
export function showCards(held, silenceS, answer) {
  const live = held.filter((plan) => plan.left_s > silenceS);
  for (const [id, card] of cards) {
    if (live.some((plan) => plan.id === id)) continue;
    card.remove();
    cards.delete(id);
  }
  for (const plan of live) {
    if (!cards.has(plan.id)) cards.set(plan.id, byId("cards").appendChild(newCard(plan, answer)));
    const card = cards.get(plan.id);
    card.querySelector("progress").value = (plan.left_s - silenceS) / plan.expires_s;
    write(card.querySelector(".countdown"), `残り${Math.ceil(plan.left_s - silenceS)}秒`);
  }
}

function course(path) {
  if (!path.length) return "";
  const lengthM = path.slice(1).reduce((sum, [north, east], i) => sum + Math.hypot(north - path[i][0], east - path[i][1]), 0);
  const highestM = path.reduce((most, point) => Math.max(most, point[2]), 0);
  if (lengthM < 0.5) return `水平には動きません。最高高度${Math.round(highestM)}m`;
  return `地図の点線：水平に${Math.round(lengthM)}m、最高高度${Math.round(highestM)}m`;
}

function newCard(plan, answer) {
  const card = byId("card").content.firstElementChild.cloneNode(true);
  const name = card.querySelector(".approver");
  const enable = (enabled) => card.querySelectorAll("button").forEach((button) => (button.disabled = !enabled));
  card.querySelector(".read-back").textContent = plan.reply;
  card.querySelector(".course").textContent = course(plan.path);
  name.value = recollect("approver", "");
  for (const [selector, approve] of [[".approve", true], [".decline", false]]) {
    card.querySelector(selector).addEventListener("click", async () => {
      enable(false);
      remember("approver", name.value.trim());
      enable(!(await answer(plan.id, approve, name.value.trim() || "操作卓")));
    });
  }
  // A finger already on its way to something else must not approve a card that has just appeared.
  enable(false);
  setTimeout(enable, SETTLE_MS, true);
  return card;
}
