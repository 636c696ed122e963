// A held plan from the side: distance along the path to the right, and height above the take-off point upwards.

import { get } from "./api.js";
import { shape } from "./dom.js";

const RETRY_MS = 1000;
const [LEFT_PX, RIGHT_PX, TOP_PX, BOTTOM_PX] = [46, 10, 9, 18];

export async function showSide(card, id) {
  const { ok, body } = await get(`/side?id=${encodeURIComponent(id)}`);
  if (!ok) return card.isConnected && setTimeout(showSide, RETRY_MS, card, id);
  if (body.path.length < 2) return;
  const figure = card.querySelector(".side");
  card.querySelector(".clearance").textContent = clearance(body);
  figure.hidden = false;
  new ResizeObserver(() => draw(figure.firstChild, body)).observe(figure);
}

function clearance({ ground, least }) {
  if (!ground) return "地形データなし（地面は平らとして表示）";
  const unknown = ground.some(([, height]) => height === null) && "地面の高さが不明な所があります";
  return [least && `地面まで最小${Math.floor(least.gap_m)}m（樹木・電線は含まず）`, unknown].filter(Boolean).join("。");
}

function draw(svg, { path, ground, least }) {
  const { clientWidth: width, clientHeight: height } = svg.parentNode;
  const lengthM = path.at(-1)[0];
  const floor = ground ?? [[0, 0]];
  const heights = [...path, ...floor].map((point) => point[1]).filter((metres) => metres !== null);
  const [lowM, highM] = [Math.min, Math.max].map((pick) => heights.reduce((one, other) => pick(one, other)));
  const [right, bottom] = [width - RIGHT_PX, height - BOTTOM_PX];
  const x = (metres) => LEFT_PX + (right - LEFT_PX) * (lengthM ? metres / lengthM : 0.5);
  const y = (metres) => TOP_PX + ((bottom - 5 - TOP_PX) * (highM - metres)) / (highM - lowM || 1);
  const at = ([along, up]) => `${x(along)} ${y(up)}`;
  const slab = ([x0, from], [x1, to]) => (from === null || to === null ? "" : `M${x0} ${bottom}V${y(from)}L${x1} ${y(to)}V${bottom}Z`);
  const placed = ground && lengthM ? ground.map(([along, up]) => [x(along), up]) : [[LEFT_PX, floor[0][1]], [right, floor[0][1]]];
  const label = (text, x, y, anchor) => shape("text", { x, y, "text-anchor": anchor }, text);
  svg.replaceChildren(
    shape("path", { class: ground ? "ground" : "ground assumed", d: placed.slice(1).map((end, index) => slab(placed[index], end)).join("") }),
    shape("path", { class: "flight", d: `M${path.map(at).join("L")}` }),
    ...(least ? [shape("path", { class: "least", d: `M${at([least.along_m, least.altitude_m])}V${y(least.altitude_m - least.gap_m)}` })] : []),
    ...[highM, lowM].map((metres) => label(`${Math.round(metres)}m`, LEFT_PX - 5, y(metres) + 4, "end")),
    label("横から見た図", LEFT_PX, height - 4, "start"),
    label(lengthM ? `道のり${Math.round(lengthM)}m →` : "", right, height - 4, "end"),
  );
}
