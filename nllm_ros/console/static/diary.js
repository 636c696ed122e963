// The 飛行日誌's three forms. No result is ever filled in for the person who inspects.

import { get, post } from "./api.js";
import { byId, element } from "./dom.js";

const UNREACHABLE = "操作卓のサーバーにつながらず、記録できたか分かりません。そのままもう一度押してください。二重には記録されません。";
const NOT_LOADED = "操作卓のサーバーにつながりません。ページを読み込み直してください。";
const forms = [...document.forms];
let view = null;

// By this device's clock. The vehicle's computer may not know the date.
const today = () => new Date(Date.now() + view.utc_offset_h * 3600e3).toISOString().slice(0, 10);
const slashed = (day) => day.replaceAll("-", "/");
const newId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

function announce(text, good = false) {
  Object.assign(byId("notice"), { textContent: text, hidden: !text, className: good ? "good" : "" });
}

function item({ key, name, what }) {
  const row = byId("item").content.firstElementChild.cloneNode(true);
  row.querySelector("b").textContent = name;
  row.querySelector("small").textContent = what;
  for (const radio of row.querySelectorAll("[type=radio]")) radio.name = key;
  const remark = Object.assign(row.querySelector(".remark"), { name: `${key}-remark`, ariaLabel: `${name}の異常の内容` });
  row.addEventListener("change", () => (remark.disabled = !row.querySelector("[value=fault]").checked));
  return row;
}

function crewButton({ name, licence }) {
  const button = Object.assign(element("button", "", name), { type: "button" });
  button.addEventListener("click", () => {
    const fields = byId("pilot").elements;
    [fields.name.value, fields.licence.value] = [name, licence];
  });
  return button;
}

function offer(id, values) {
  byId(id).replaceChildren(...[...new Set(values)].map((value) => new Option(value, value)));
}

function draw() {
  const { inspections, maintenance, pilots } = view;
  const latest = inspections.find(({ day }) => day === today());
  byId("registration").textContent = view.registration;
  byId("today").textContent = `今日の日常点検：${latest?.outcome ?? "まだ記録がありません"}\n操縦者：${pilots[0]?.name ?? "未登録"}`;
  byId("today").classList.toggle("good", Boolean(latest && Object.values(latest.findings).every(({ ok }) => ok)));
  if (!byId("items").children.length) byId("items").append(...view.items.map(item));
  // A default leaves alone what a person has typed.
  for (const input of document.querySelectorAll("[type=date]")) input.defaultValue = today();
  const line = (day, what, by) => element("li", "", `${slashed(day)}　${what}　${by}`);
  byId("past-inspections").replaceChildren(...inspections.map(({ day, outcome, by }) => line(day, outcome, by)));
  byId("past-maintenance").replaceChildren(...maintenance.map(({ day, detail, by }) => line(day, detail, by)));
  byId("crew").replaceChildren(...pilots.map(crewButton));
  offer("places", [...inspections, ...maintenance].map(({ place }) => place));
  offer("people", [...pilots.map(({ name }) => name), ...[...inspections, ...maintenance].map(({ by }) => by)]);
  document.querySelector("main").hidden = document.querySelector("nav").hidden = false;
}

async function load() {
  const { ok, status, body } = await get("/diary", 10000);
  if (ok) {
    view = body;
    draw();
  } else {
    Object.assign(byId("today"), { textContent: status ? body.reply : NOT_LOADED, className: "" });
  }
}

const ENTRIES = {
  inspection: ({ day, place, by, remarks, ...results }) => {
    const finding = ({ key }) => [key, { ok: results[key] === "ok", remark: results[`${key}-remark`] ?? "" }];
    return { day, place, by, remarks, findings: Object.fromEntries(view.items.map(finding)) };
  },
  pilot: (fields) => fields,
  maintenance: ({ hours, minutes, ...fields }) => ({
    ...fields,
    total_minutes: hours || minutes ? Number(hours) * 60 + Number(minutes) : null,
  }),
};

for (const form of forms) {
  let id = newId(); // kept until the server confirms, so that pressing again writes nothing twice
  form.addEventListener("input", () => announce(""));
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const button = form.querySelector(".primary");
    button.disabled = true;
    announce("記録しています…");
    const entry = { kind: form.id, ...ENTRIES[form.id](Object.fromEntries(new FormData(form))) };
    const { ok, status, body } = await post("/diary", { id, entry });
    button.disabled = false;
    announce(status ? body.reply : UNREACHABLE, ok);
    if (!ok) return;
    id = newId();
    form.reset();
    for (const remark of form.querySelectorAll(".remark")) remark.disabled = true;
    await load();
  });
}

const tabs = [...document.querySelectorAll("[data-shows]")];
for (const tab of tabs) {
  tab.addEventListener("click", () => {
    for (const each of tabs) each.setAttribute("aria-pressed", each === tab);
    for (const form of forms) form.hidden = form.id !== tab.dataset.shows;
    document.querySelector("main").scrollTop = 0;
    announce("");
  });
}

byId("back").addEventListener("click", () => location.assign(`/${location.search}`));
byId("stop").addEventListener("click", async () => {
  announce("緊急停止を送っています…");
  announce((await post("/stop")).body.reply);
});
document.addEventListener("visibilitychange", () => document.hidden || load());
load();
