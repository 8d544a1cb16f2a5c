// Opening a table, and going to it.

import { call, newKey } from "../server.js";
import { goWhenAnswered } from "../shell.js";

/**
 * The link is made here. Asking again after a lost reply then finds the table, and opens no other.
 * @type {Map<string, string>}
 */
const unanswered = new Map();

/** @param {Server.TableLink} answer */
const pathTo = ({ table }) => `/table/${table}`;

/** @type {(way: "start" | "share", asked: Server.NewGame | Server.NewSharedTable, control: HTMLButtonElement) => Promise<void>} */
export async function openTable(way, asked, control) {
  const request = JSON.stringify(asked);
  const link = unanswered.get(request) ?? newKey();
  unanswered.set(request, link);
  control.disabled = true;
  try {
    await goWhenAnswered(call(way, { ...asked, link }).then(pathTo));
  } catch (error) {
    control.disabled = false;
    throw error;
  }
  unanswered.delete(request);
}

/** @type {(choice: import("./last-choice.js").Choice, control: HTMLButtonElement) => Promise<void>} */
export function startGame(choice, control) {
  const target = choice.players.length === 1 ? choice.target : null;
  return openTable("start", { ...choice, target }, control);
}

/** @param {number} game */
export const resume = (game) => goWhenAnswered(call("resume", { game }).then(pathTo));
