// The status bar and the gauges.

import { byId, write } from "./dom.js";

const STALE_S = 1.5;
const AUTHORITIES = { us: "本システム", pilot: "送信機", ground_station: "地上局", failsafe: "自動保護" };
const TAKEOVERS = { pilot: "送信機で操縦中", ground_station: "地上局が操縦中", failsafe: "フェイルセーフ作動中" };
const MODES = {
  hold: "ホールド", takeoff: "離陸", land: "着陸", return: "帰還", mission: "ミッション", orbit: "周回", offboard: "外部制御",
  position: "位置制御", slow: "低速", altitude: "高度制御", stabilized: "姿勢制御", manual: "手動", acro: "アクロ", other: "その他",
};

// `silenceS` is how long ago the server last answered; `status` is that of the last attempt.
export function showPanel(state, silenceS, status, lowBatteryPct) {
  const vehicle = state?.vehicle;
  const ageS = (state?.age_s ?? Infinity) + silenceS;
  const fresh = ageS < STALE_S;
  const [tone, headline, advice] = fresh ? situation(state) : outage(state, ageS, silenceS, status);
  byId("status").dataset.tone = tone;
  write(byId("headline"), headline);
  write(byId("advice"), advice);
  byId("app").classList.toggle("stale", !fresh || !vehicle.connected);
  byId("resume").hidden = !fresh || !(vehicle.latched || vehicle.authority !== "us");
  if (vehicle) showGauges(vehicle, lowBatteryPct);
}

function outage(state, ageS, silenceS, status) {
  const since = Number.isFinite(ageS) ? `表示は${Math.floor(ageS)}秒前のものです。` : "";
  if (status === 401) return ["warn", "トークンが無効です", "起動時に表示されたリンクを開き直してください。"];
  if (!state) return ["warn", "接続しています", ""];
  if (silenceS >= STALE_S) return ["warn", "サーバーにつながりません", `${since}ボタンも届かないおそれがあります。`];
  if (!state.vehicle) return ["warn", "機体の情報を待っています", ""];
  return ["warn", "機体の情報が届きません", `${since}機体を目で確かめてください。`];
}

function situation({ vehicle, commander, step, held }) {
  if (!vehicle.connected) return ["warn", "機体と通信できません", vehicle.latched ? "緊急停止中です。" : "機体の電源と接続を確かめてください。"];
  if (vehicle.authority !== "us") return ["warn", TAKEOVERS[vehicle.authority], "解除するまで、ここからの操作は機体に送られません。"];
  if (vehicle.latched) return ["stop", "緊急停止中", "着陸と帰還はできます。"];
  if (!vehicle.pose) return ["warn", "機体の位置が分かりません", "着陸と停止はできます。"];
  if (!commander) return ["warn", "指示の受付が止まっています", "下のボタンは使えます。"];
  if (held.length) return ["warn", "承認待ち", "内容を確かめて、承認か却下を押してください。"];
  if (vehicle.busy) return ["busy", "実行中", step?.[0] && step[1] > 1 ? `手順 ${step[0]} / ${step[1]}` : ""];
  return vehicle.pose.airborne ? ["calm", "ホバリング中", "次の指示を待っています。"] : ["calm", "地上で待機中", "離陸の指示を待っています。"];
}

function showGauges(vehicle, lowBatteryPct) {
  const { pose, battery_pct: battery, gps, satellites } = vehicle;
  gauge("altitude", pose && (Math.round(pose.altitude_m * 10) / 10).toFixed(1), "m");
  gauge("speed", pose && Math.hypot(vehicle.north_mps, vehicle.east_mps).toFixed(1), "m/s");
  gauge("battery", battery === null ? null : String(Math.floor(battery)), "%", battery < lowBatteryPct);
  if (gps && satellites !== null) gauge("gps", String(satellites), "衛星");
  else gauge("gps", gps ? "あり" : "なし", "", !gps);
  gauge("mode", MODES[vehicle.mode] ?? (vehicle.mode || null));
  gauge("authority", AUTHORITIES[vehicle.authority], "", vehicle.authority !== "us");
}

function gauge(id, value, unit = "", alarm = false) {
  const node = byId(id);
  write(node, value ?? "不明");
  node.dataset.unit = value === null ? "" : unit;
  node.classList.toggle("alarm", alarm || value === null);
}
