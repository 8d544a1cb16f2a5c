// The games, in the order that the page lists them. Only this and plays.js name one.

import { blackjack } from "./blackjack/index.js";
import { yacht } from "./yacht/index.js";

/** @type {Record<string, import("./adapter.js").Game>} */
export const GAMES = { yacht, blackjack };

export const GAME_NAMES = Object.keys(GAMES);

/**
 * The game that an address names, or else the first.
 * @param {string} [name]
 */
export const gameOrFirst = (name = "") => (GAME_NAMES.includes(name) ? name : GAME_NAMES[0]);
