// One card for each held plan.

import { byId, write } from "./dom.js";
import { recollect, remember } from "./memory.js";
import { showSide } from "./side.js";

const SETTLE_MS = 700;
const NEXT_STATE_MS = 1000;
const cards = new Map();

// `answer(id, approve, by)` resolves when the server has passed the answer on, or refused it.
export function showCards(held, silenceS, answer) {
  for (const [id, card] of cards) {
    if (held.some((plan) => plan.id === id)) continue;
    card.remove();
    cards.delete(id);
  }
  for (const plan of held) {
    if (!cards.has(plan.id)) cards.set(plan.id, byId("cards").appendChild(newCard(plan, answer)));
    const card = cards.get(plan.id);
    const locked = plan.answering || performance.now() < card.lockedUntil;
    for (const button of card.querySelectorAll("button")) button.disabled = locked;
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

// A guess or a job needs no approver, and so no name.
function askWhoeverSpoke(card, { guess }) {
  card.querySelector("h2").firstChild.textContent = guess ? "この解釈でよいですか " : "この作業を始めますか ";
  card.querySelector(".approver").hidden = true;
  card.querySelector(".approve").textContent = "はい";
  card.querySelector(".decline").textContent = "いいえ";
}

function newCard(plan, answer) {
  const card = byId("card").content.firstElementChild.cloneNode(true);
  const name = card.querySelector(".approver");
  card.querySelector(".read-back").textContent = plan.reply;
  card.querySelector(".course").textContent = course(plan.path);
  if (plan.path.length) showSide(card, plan.id);
  if (plan.read_back) askWhoeverSpoke(card, plan);
  if (plan.unused.length) card.querySelector(".unused").textContent = `読み取れていない言葉：${plan.unused.join("／")}`;
  name.value = recollect("approver", "");
  name.addEventListener("input", () => remember("approver", name.value.trim()));
  for (const [selector, approve] of [[".approve", true], [".decline", false]]) {
    card.querySelector(selector).addEventListener("click", async () => {
      const by = plan.read_back ? "" : name.value.trim();
      const nameless = approve && !by && !plan.read_back; // nothing stands in the way of declining
      card.querySelector(".nameless").hidden = !nameless;
      if (nameless) return name.focus();
      if (performance.now() < card.lockedUntil) return;
      card.lockedUntil = Infinity;
      await answer(plan.id, approve, by);
      card.lockedUntil = performance.now() + NEXT_STATE_MS;
    });
  }
  // A finger already on its way to something else must not approve a card that has just appeared.
  card.lockedUntil = performance.now() + SETTLE_MS;
  return card;
}
