// Requests to the console's server. None throws, and none waits for ever.

const token = (new URLSearchParams(location.search).get("token") ?? "").trim();
const UNREACHABLE = "操作卓のサーバーにつながりません。届いたかどうか分かりません。機体を見て、必要なら送信機で操作してください。";
const ACT_WITHIN_S = 4;
const POST_PATIENCE_MS = 10000; // past the last moment at which the server or the bridge would still act

let serverAheadS = null;

// `askedAt` is before the server read its clock, so the error can only give a request more time.
export function setClock(serverNowS, askedAt) {
  serverAheadS = serverNowS - askedAt / 1000;
}

async function request(path, { headers, ...options }, patienceMs) {
  const timeout = new AbortController();
  const timer = setTimeout(() => timeout.abort(), patienceMs);
  try {
    const response = await fetch(path, {
      ...options,
      headers: { Authorization: `Bearer ${token}`, "Content-Type": "application/json", ...headers },
      signal: timeout.signal,
    });
    return { ok: response.ok, status: response.status, body: await response.json() };
  } catch {
    return { ok: false, status: 0, body: { reply: UNREACHABLE, missing: "server" } };
  } finally {
    clearTimeout(timer);
  }
}

export const get = (path, patienceMs = 60000) => request(path, {}, patienceMs);

export function post(path, body) {
  const headers = serverAheadS === null ? {} : { "X-Act-By": String(performance.now() / 1000 + serverAheadS + ACT_WITHIN_S) };
  return request(path, { method: "POST", body: JSON.stringify(body), headers }, POST_PATIENCE_MS);
}
