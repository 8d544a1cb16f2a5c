// What every drill has: its player, its score, and a question that the server may forget.

import { dropDown } from "../../forms.js";
import { memory } from "../../memory.js";
import { NoAnswer, Refusal } from "../../server.js";
import { setBar } from "../../shell.js";
import { t } from "../../words.js";

/**
 * The one whom the address names, as from a card in Stats, or else the last to practise.
 * @type {(players: Server.KnownPlayer[], inAddress?: string) => string}
 */
export function firstPlayer(players, inAddress) {
  const name = inAddress === undefined ? memory.get("drilled") : decodeURIComponent(inAddress);
  return players.find((each) => each.name === name)?.name ?? "";
}

/** @type {(players: Server.KnownPlayer[], chosen: string, onChange: (name: string) => unknown) => HTMLElement | false} */
export function playerChoice(players, chosen, onChange) {
  /** @type {[string, string][]} */
  const choices = players.map((each) => [each.name, each.title]);
  /** @param {string} name */
  const choose = (name) => {
    memory.set("drilled", name);
    return onChange(name);
  };
  const named = { "aria-label": t("Whose mistakes"), "data-id": "whose" };
  return players.length > 1 && dropDown(choices, chosen, choose, named);
}

/** @type {(signal: AbortSignal, setting: string, score: { asked: number, right: number }) => void} */
export function showScore(signal, setting, { asked, right }) {
  const detail = [asked > 0 && t("{right} of {asked} right", { asked, right }), setting];
  if (!signal.aborted) setBar({ title: t("Practice"), detail: detail.filter(Boolean).join(" · ") });
}

/**
 * Whether to go on to another question, as when a server that has restarted no longer knows this one.
 * @param {unknown} error
 */
export const wasRefused = (error) => error instanceof Refusal && !(error instanceof NoAnswer);
