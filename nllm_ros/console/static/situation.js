// What the page may say of the vehicle at this moment. It claims only what fresh telemetry shows, the worst news first.

const STALE_S = 1.5;
const STILL_MPS = 1; // a hovering vehicle reads up to 0.9
const MOST_TO_COME = 3;
const TAKEOVERS = { pilot: "送信機で操縦中", ground_station: "地上局などが操縦中", failsafe: "フェイルセーフ作動中" };
const FLIES_ON = "飛行中なら、目標まで飛び続けることがあります。";
const DEAD = { dead: true, warning: "ボタンは効きません。送信機で操作してください。" };
const DOUBTFUL = { dead: false, warning: "ボタンは届かないおそれがあります。送信機で操作してください。" };
const OUTRANKED = { dead: false, warning: "解除するまで、ボタンでは機体を操作できません。送信機で操作してください。" };
const NO_COMMANDER = "指示の受付が止まっています";

// `silenceS` is how long ago the server last answered; `status` is that of the last attempt.
export function assess(state, silenceS, status) {
  const ageS = (state?.age_s ?? Infinity) + silenceS;
  const server = !state || silenceS >= STALE_S || status === 401;
  const bridge = server || ageS >= STALE_S;
  const missing = { server, bridge, commander: server || !state.commander };
  const bar = bridge ? outage(state, ageS, silenceS, status) : !state.vehicle.connected ? unheard(state.vehicle) : flight(state);
  return { says: "", tone: "warn", action: "", advice: "", cautions: [], buttons: null, ...bar, missing };
}

function outage(state, ageS, silenceS, status) {
  const since = Number.isFinite(ageS) ? `表示は${Math.floor(ageS)}秒前のものです。` : "";
  const advice = `${since}${FLIES_ON}`;
  if (status === 401) return { headline: "トークンが無効です", advice: "起動時に表示されたリンクを開き直してください。", buttons: DEAD };
  if (silenceS >= STALE_S) return { headline: "サーバーにつながりません", advice, buttons: DOUBTFUL };
  if (!state) return { headline: "接続しています" };
  if (!state.vehicle) return { headline: "機体の情報を待っています", advice: "機体側（ブリッジ）から応答がありません。", buttons: DEAD };
  return { headline: "機体の情報が届きません", advice: `機体側（ブリッジ）から応答がありません。${advice}`, buttons: DEAD };
}

// The way up may still work while the way down does not.
function unheard({ mode, latched }) {
  const everHeard = mode !== "";
  return {
    headline: "機体と通信できません",
    advice: everHeard ? FLIES_ON : "機体の電源と接続を確かめてください。",
    cautions: latched ? ["緊急停止中ですが、機体が止まっているかは分かりません。"] : [],
    buttons: DOUBTFUL,
  };
}

function flight(state) {
  const { vehicle } = state;
  if (vehicle.overturned) {
    const advice = vehicle.armed ? "モーターが回っているおそれがあります。近づかず、送信機でモーターを止めてください。" : "モーターは止まっています。";
    return { tone: "stop", headline: "機体が転倒しています", advice };
  }
  if (vehicle.deaf) return { ...unheard(vehicle), headline: "機体に指令が届きません" };
  const bar = vehicle.authority !== "us" ? takeover(vehicle) : vehicle.latched ? stopped(state) : ours(state);
  const cautions = [
    state.low_battery && `バッテリー残量が少なくなっています。${vehicle.pose?.airborne && !comingDown(state) ? "帰還か着陸をしてください。" : ""}`,
    vehicle.battery_pct === null && "バッテリー残量が分かりません。",
    !vehicle.gps && "GPSで測位できていません。",
    !state.commander && bar.headline !== NO_COMMANDER && `${NO_COMMANDER}。`,
  ].filter(Boolean);
  if (!cautions.length || !["calm", "busy"].includes(bar.tone)) return { ...bar, cautions };
  return { ...bar, cautions, tone: "warn", advice: bar.tone === "calm" ? "" : bar.advice };
}

function takeover({ authority, latched, armed }) {
  if (!armed) return { headline: "解除待ち", advice: "モーターは止まっています。解除すると、ここから指示できます。" };
  return { headline: TAKEOVERS[authority], advice: latched ? "緊急停止中ですが、この操縦は止めていません。" : "", buttons: OUTRANKED };
}

function stopped(state) {
  const { pose, armed, busy } = state.vehicle;
  const bar = (doing, advice) => ({ tone: "stop", headline: doing ? `緊急停止中・${doing}` : "緊急停止中", advice });
  const way = comingDown(state);
  if (way) return bar(way, "機体に近づかないでください。");
  if (!pose) return bar("位置不明", "止まっているかどうか分かりません。機体を目で確かめてください。");
  if (!pose.airborne) return bar("", armed ? "地上にありますが、モーターが回っています。近づかないでください。" : "地上にあり、モーターは止まっています。");
  if (busy || moving(state.vehicle)) return bar(moving(state.vehicle) ? "機体は動いています" : "指示を実行中", "機体に近づかないでください。");
  return bar("", "空中で止まっています。着陸と帰還はできます。");
}

function ours(state) {
  const { vehicle, commander, doing, held } = state;
  const way = comingDown(state);
  if (way) return { tone: "busy", headline: way };
  if (!vehicle.pose) return { headline: "機体の位置が分かりません", advice: "機体を目で確かめてください。着陸と停止は指示できます。" };
  if (vehicle.busy) return { tone: "busy", headline: "実行中", action: doing[0] ?? "", advice: toCome(doing.slice(1)) };
  if (vehicle.pose.airborne && moving(vehicle)) return { headline: "機体が動いています", advice: "実行中の指示はありません。" };
  if (!commander) return { headline: NO_COMMANDER, advice: "下のボタンは使えます。" };
  if (held[0]?.read_back) return { says: "held", headline: "確認待ち", advice: `${held[0].guess ? "解釈" : "内容"}を確かめて、「はい」か「いいえ」を押してください。` };
  if (held.length) return { says: "held", headline: "承認待ち", advice: "内容を確かめて、承認か却下を押してください。" };
  if (vehicle.pose.airborne) return { tone: "calm", headline: "ホバリング中", advice: "次の指示を待っています。" };
  if (vehicle.armed) return { headline: "地上でモーター回転中", advice: "機体に近づかないでください。" };
  return { tone: "calm", headline: "地上で待機中", advice: "離陸の指示を待っています。" };
}

function toCome(captions) {
  const more = captions.length - MOST_TO_COME;
  return captions.length ? `このあと：${captions.slice(0, MOST_TO_COME).join(" → ")}${more > 0 ? ` ほか${more}件` : ""}` : "";
}

// PX4 stays in Return or Land after it has touched down.
function comingDown({ vehicle: { mode, pose, armed }, homing }) {
  if (!(pose?.airborne ?? armed)) return "";
  if (mode === "land") return "着陸中";
  return mode === "return" || homing ? "帰還中" : "";
}

const moving = ({ north_mps, east_mps, climb_mps }) => Math.hypot(north_mps, east_mps, climb_mps) > STILL_MPS;
