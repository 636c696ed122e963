// The status bar, the gauges, and what stands until the vehicle lands: rules, tightened limits and a recording.

import { byId, element, write } from "./dom.js";

const AUTHORITIES = { us: "本システム", pilot: "送信機", ground_station: "地上局", failsafe: "自動保護" };
const MODES = {
  hold: "ホールド", takeoff: "離陸", land: "着陸", return: "帰還", mission: "ミッション", orbit: "周回", offboard: "外部制御",
  position: "位置制御", slow: "低速", altitude: "高度制御", stabilized: "姿勢制御", manual: "手動", acro: "アクロ", other: "その他",
};
const SENSORS = { battery: ["バッテリー", "%"], altitude: ["高度", "m"], speed: ["速度", "m/s"], heading: ["機首方位", "度"] };
const WHEN = { "<": "未満", "<=": "以下", ">": "超", ">=": "以上" };
const THEN = { HOVER: "停止", RTH: "帰還", LAND: "着陸" };
const LIMITS = { max_altitude_m: ["高度", "m"], max_speed_mps: ["速度", "m/s"], max_range_m: ["距離", "m"] };

let standingShown = "";

export function showPanel(state, { says, tone, headline, action, advice, cautions, buttons, missing }) {
  const vehicle = state?.vehicle;
  const fresh = !missing.bridge;
  Object.assign(byId("status").dataset, { tone, says });
  write(byId("headline"), headline);
  write(byId("action"), action);
  write(byId("advice"), advice);
  write(byId("cautions"), cautions.join(""));
  write(byId("dead"), buttons?.warning ?? "");
  byId("dead").hidden = !buttons;
  byId("dead").classList.toggle("surely", Boolean(buttons?.dead));
  byId("app").classList.toggle("stale", !fresh || !vehicle.connected);
  byId("resume").hidden = !fresh || !(vehicle.latched || vehicle.authority !== "us");
  if (vehicle) showGauges(vehicle, state.low_battery, state.above_ground_m);
  showStanding(vehicle ? standing(vehicle) : []);
}

function showGauges(vehicle, lowBattery, aboveGroundM) {
  const { connected, battery_pct: battery, gps, satellites } = vehicle;
  const pose = vehicle.overturned ? null : vehicle.pose; // PX4's estimate runs wild after a collision
  gauge("altitude", pose && (Math.round(pose.altitude_m * 10) / 10).toFixed(1), "m");
  write(byId("above-ground"), pose && Number.isFinite(aboveGroundM) ? `対地${Math.round(aboveGroundM)}m` : "");
  gauge("speed", pose && Math.hypot(vehicle.north_mps, vehicle.east_mps).toFixed(1), "m/s");
  gauge("battery", battery === null ? null : String(Math.floor(battery)), "%", lowBattery);
  if (!connected) return ["gps", "mode", "authority"].forEach((id) => gauge(id, null));
  if (gps && satellites !== null) gauge("gps", String(satellites), "衛星");
  else gauge("gps", gps ? "あり" : "なし", "", !gps);
  gauge("mode", MODES[vehicle.mode] ?? (vehicle.mode || null));
  gauge("authority", AUTHORITIES[vehicle.authority], "", vehicle.authority !== "us");
}

function standing({ recording, rules, tightened }) {
  const amount = ([name, unit], value) => `${name}${Math.round(value * 100) / 100}${unit}`;
  const limits = Object.entries(LIMITS).filter(([key]) => tightened[key] !== null);
  return [
    ...(recording ? [["recording", "● 録画中"]] : []),
    ...rules.map((rule) => ["rule", `予約：${amount(SENSORS[rule.sensor], rule.threshold)}${WHEN[rule.comparison]}で${THEN[rule.action]}`]),
    ...limits.map(([key, words]) => ["tightened", `上限：${amount(words, tightened[key])}`]),
  ];
}

function showStanding(items) {
  if (standingShown === JSON.stringify(items)) return;
  standingShown = JSON.stringify(items);
  byId("standing").replaceChildren(...items.map(([kind, text]) => element("li", kind, text)));
}

function gauge(id, value, unit = "", alarm = false) {
  const node = byId(id);
  write(node, value ?? "不明");
  node.dataset.unit = value === null ? "" : unit;
  node.classList.toggle("unknown", value === null);
  node.classList.toggle("alarm", alarm || value === null);
}
