// Talking to the server, and what this browser remembers between visits.

import { learn, t } from "./words.js";

// Local storage, unlike a cookie, is not shared with servers on other ports of this machine.
const unsaved = new Map();
export const memory = {
  get(name) {
    try {
      return unsaved.get(name) ?? JSON.parse(localStorage.getItem(name));
    } catch {
      return null;
    }
  },
  set(name, value) {
    try {
      localStorage.setItem(name, JSON.stringify(value));
    } catch {
      unsaved.set(name, value); // storage is blocked or full: this lasts until a reload
    }
  },
};

export const session = { is_host: false, language: "", languages: {}, bots: {} };

export class Refusal extends Error {}

export const keyFor = (table) => memory.get(session.is_host ? "host" : `seat ${table}`) ?? "";

export async function call(name, body = {}, key = keyFor(body.table)) {
  const response = await fetch(`/api/${name}?lang=${session.language}`, {
    method: "POST",
    headers: { Authorization: `Bearer ${key}`, "Content-Type": "application/json" },
    body: JSON.stringify(body),
  }).catch(() => null);
  const answer = await response?.json().catch(() => undefined);
  if (answer === undefined) {
    throw new Refusal(t("The server does not answer. Is noripan serve still running?"));
  }
  if (!response.ok) throw new Refusal(answer.problem);
  return answer;
}

/** Learn who we are and which language to speak. A `hostKey` is remembered if it is right. */
export async function greet(hostKey) {
  const key = hostKey ?? memory.get("host") ?? "";
  const { words, ...answer } = await call("hello", { language: memory.get("language") }, key);
  if (hostKey && !answer.is_host) return greet();
  if (hostKey) memory.set("host", hostKey);
  Object.assign(session, answer);
  learn(words);
  document.documentElement.lang = session.language;
}
