// The conversation: each sentence, its answer, and the layer that refused or held it.

import { byId, element, write } from "./dom.js";

const MOST_LINES = 300;
const VERDICTS = { approved: "✓ 受付", held: "承認の依頼", refused: "✕ 実行しません", stop: "■ 緊急停止" };
const NEWS = { done: "✓", refused: "✕ 機体側で拒否", failed: "✕ 中断", cancelled: "中止", notice: "お知らせ", error: "！操作の結果" };
const PROPOSERS = { phrases: "定型文", model: "言語モデル", given: "指定" };
const LAYERS = {
  kill_switch: "停止・操縦権の確認",
  sanitizer: "入力の検査",
  proposer: "文の読み取り",
  schema: "計画の書式",
  validator: "計画の妥当性",
  whitelist: "許可された動作",
  grounding: "文との照合",
  policy: "運用ルール",
  simulation: "経路の事前確認",
  risk: "電池と制動の余裕",
  approval: "人による承認",
};

const list = byId("lines");
const follow = () => list.scrollTo(0, list.scrollHeight);
new ResizeObserver(follow).observe(list);

const ITEMS = { decision, news, unanswered };

export function showLines(lines) {
  for (const line of lines) {
    if (line.kind === "answer") showAnswer(line);
    else if (!(line.verdict === "held" && request(line.id))) list.append(ITEMS[line.kind](line));
  }
  while (list.childElementCount > MOST_LINES) list.firstChild.remove();
  if (lines.length) follow(); // even for someone reading back: news from the vehicle must not arrive out of sight
}

// A request for approval is labelled as waiting only while its card is up.
export function showWaiting(held) {
  for (const box of requests().filter((box) => !box.dataset.answered)) {
    const waiting = held.some((plan) => plan.id === box.dataset.id);
    box.classList.toggle("waiting", waiting);
    write(box.firstChild, waiting ? "！承認待ち" : VERDICTS.held);
  }
}

const requests = () => [...list.querySelectorAll(".held")];
const request = (id) => requests().find((box) => box.dataset.id === id);

function showAnswer({ id, approve, by }) {
  const box = request(id);
  if (!box) return;
  box.dataset.answered = "yes";
  box.classList.remove("waiting");
  write(box.firstChild, `${approve ? "承認" : "却下"}済み（${by || "名前なし"}）`);
}

function unanswered({ text, reply }) {
  const item = element("li");
  if (text) item.append(element("p", "said", text));
  item.append(answer("unanswered", "？返事なし", reply));
  return item;
}

function decision({ id, text, verdict, layer, code, proposer, plan, reply }) {
  const item = element("li");
  const asks = verdict === "refused" && code.startsWith("ask_");
  const box = asks ? answer("question", "？質問", reply) : answer(verdict, VERDICTS[verdict], reply);
  box.dataset.id = id;
  const notes = [layer && !asks && `判定：${LAYERS[layer]}（${layer}）`, plan && `${PROPOSERS[proposer]} → ${plan}`];
  box.append(element("small", "", notes.filter(Boolean).join("　")));
  if (text) item.append(element("p", "said", text));
  item.append(box);
  return item;
}

function news({ state, code, reply }) {
  const item = element("li");
  item.append(code === "stopped" ? answer("stop", VERDICTS.stop, reply) : answer(state, NEWS[state], reply));
  return item;
}

function answer(tone, label, reply) {
  const box = element("p", `answer ${tone}`);
  const repeated = `${label.split(" ").at(-1)}。`; // a refusal may open with its label's word
  box.append(element("b", "", label), reply.startsWith(repeated) ? reply.slice(repeated.length) : reply);
  return box;
}
