// From a reply as it is written to the same reply as it is said. Voices spell symbols out, or skip them.

const NUMBER = String.raw`(\d+(?:\.\d+)?)\s*`;
const UNITS = { km: "キロメートル", cm: "センチメートル", m: "メートル", "°": "度", "%": "パーセント" };
const REWRITES = [
  [/\([a-z_]+\)/g, ""], // a service's name, as in 解除（resume）
  [/(?<![A-Za-z0-9])[-−](?=\d)/g, "マイナス"],
  [new RegExp(`(?:秒速|毎秒)?${NUMBER}m/s(?![a-z])`, "g"), "秒速$1メートル"],
  [new RegExp(`(?:時速)?${NUMBER}km/h(?![a-z])`, "g"), "時速$1キロメートル"],
  [new RegExp(`${NUMBER}((?:km|cm|m)(?![a-z])|°|%)`, "g"), (_, amount, unit) => amount + UNITS[unit]],
  [/PX4/g, "ピーエックスフォー"],
  [/[<>]/g, " "], // some voices take markup as orders to themselves
  [/[()「」]/g, "、"],
  [/(^|[。?])、+|、+(?=[、。]|$)/g, "$1"],
];

export const pronounce = (text) => REWRITES.reduce((said, [written, spoken]) => said.replace(written, spoken), text.normalize("NFKC"));
