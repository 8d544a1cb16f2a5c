// Asking the server, and noticing when it cannot be reached.

import { byId, fill, wait } from "./dom.js";
import { memory } from "./memory.js";
import { learn, t } from "./words.js";

const MILLISECONDS_BEFORE_A_PING = 2000;
const MILLISECONDS_FOR_A_PING = 2500;
// Done twice, these would count an answer twice, or fail.
const NEVER_REPEATED = ["delete", "close", "table_count"];

/** @type {Omit<Server.Welcome, "words">} */
export const session = { is_host: false, language: "", languages: {}, bots: {} };

/** An error whose message is for the player. */
export class Refusal extends Error {}
/** The request may or may not have been carried out. */
export class NoAnswer extends Refusal {}
/** Part of the page did not arrive. A browser asks for it again only after a reload. */
export class MissingCode extends NoAnswer {}

const noAnswer = () => t("The server does not answer. Is noripan serve still running?");

/** @type {(table?: string) => string} */
export const keyFor = (table) => memory.get(session.is_host ? "host" : `seat ${table}`) ?? "";

/** 128 random bits, for a seat or a table. */
export function newKey() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return btoa(String.fromCharCode(...bytes))
    .replaceAll("+", "-")
    .replaceAll("/", "_")
    .replaceAll("=", "");
}

const cutOff = new Set();

/**
 * Show "Reconnecting…" for as long as any request or socket is cut off.
 * @type {(who: object, isCutOff: boolean) => void}
 */
export function setCutOff(who, isCutOff) {
  if (isCutOff === cutOff.has(who)) return;
  if (isCutOff) cutOff.add(who);
  else cutOff.delete(who);
  fill(byId("offline"), cutOff.size > 0 && t("Reconnecting…"));
}

/** @typedef {{ ok: boolean, answer: any } | null} Outcome Null if no answer came. */

/** @type {(name: string, body: object, key: string, signal?: AbortSignal) => Promise<Outcome>} */
async function post(name, body, key, signal) {
  try {
    const response = await fetch(`/api/${name}?lang=${session.language}`, {
      method: "POST",
      headers: { Authorization: `Bearer ${key}`, "Content-Type": "application/json" },
      body: JSON.stringify(body),
      signal,
    });
    return { ok: response.ok, answer: await response.json() };
  } catch {
    return null;
  }
}

/**
 * The solver may take any time, so a slow request is never given up for that. Pings beside it tell
 * whether the connection is lost, and once it is back the request is sent again.
 * @type {(send: () => Promise<Outcome>, mayRepeat: boolean) => Promise<Outcome>}
 */
async function watched(send, mayRepeat) {
  const answering = send();
  let isOver = false;
  const watch = async () => {
    for (let wasLost = false; ; ) {
      await wait(MILLISECONDS_BEFORE_A_PING);
      if (isOver) return null;
      const isLost = !(await post("ping", {}, "", AbortSignal.timeout(MILLISECONDS_FOR_A_PING)));
      if (isOver) return null;
      setCutOff(answering, isLost);
      if (wasLost && !isLost) return mayRepeat ? watched(send, mayRepeat) : null;
      wasLost = isLost;
    }
  };
  const outcome = await Promise.race([answering, watch()]);
  isOver = true;
  setCutOff(answering, false);
  return outcome;
}

/**
 * @template {keyof Server.Calls} Name
 * @param {Name} name
 * @param {Server.Calls[Name]["asked"] & { table?: string }} [body]
 * @param {string} [key]
 * @returns {Promise<Server.Calls[Name]["answer"]>}
 */
export async function call(name, body, key = keyFor(body?.table)) {
  const outcome = await watched(() => post(name, body ?? {}, key), !NEVER_REPEATED.includes(name));
  if (!outcome) throw new NoAnswer(noAnswer());
  if (!outcome.ok) throw new Refusal(outcome.answer.problem);
  return outcome.answer;
}

/**
 * Wait for an `import()`. Each screen and each board is fetched when it is first needed.
 * @type {<T>(importing: Promise<T>) => Promise<T>}
 */
export async function fetched(importing) {
  const arriving = importing.then(
    (answer) => ({ ok: true, answer }),
    (error) => {
      console.error(error);
      return null;
    },
  );
  const outcome = await watched(() => arriving, false);
  if (!outcome) throw new MissingCode(noAnswer());
  return outcome.answer;
}

/**
 * Learn who we are and which language to speak. A `hostKey` is remembered if it is right.
 * @type {(hostKey?: string) => Promise<void>}
 */
export async function greet(hostKey) {
  const key = hostKey ?? memory.get("host") ?? "";
  const { words, ...answer } = await call("hello", { language: memory.get("language") }, key);
  if (hostKey && !answer.is_host) return greet();
  if (hostKey) memory.set("host", hostKey);
  Object.assign(session, answer);
  learn(words);
  document.documentElement.lang = session.language;
}
