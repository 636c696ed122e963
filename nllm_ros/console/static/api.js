// Requests to the console's server. None throws, and none waits for ever.

const token = (new URLSearchParams(location.search).get("token") ?? "").trim();
const UNREACHABLE = "操作卓のサーバーにつながりません。届いたかどうか分かりません。機体を見て、必要なら送信機で操作してください。";

async function request(path, options, patienceMs) {
  const timeout = new AbortController();
  const timer = setTimeout(() => timeout.abort(), patienceMs);
  try {
    const response = await fetch(path, {
      ...options,
      headers: { Authorization: `Bearer ${token}`, "Content-Type": "application/json" },
      signal: timeout.signal,
    });
    return { ok: response.ok, status: response.status, body: await response.json() };
  } catch {
    return { ok: false, status: 0, body: { reply: UNREACHABLE } };
  } finally {
    clearTimeout(timer);
  }
}

export const get = (path, patienceMs = 60000) => request(path, {}, patienceMs);
export const post = (path, body) => request(path, { method: "POST", body: JSON.stringify(body) }, 8000);
