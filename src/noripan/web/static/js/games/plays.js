// Each game's board, apart from index.js so that a guest fetches only the game at their table.

import { fetched } from "../server.js";

/** @typedef {import("./adapter.js").Play<any>} Play */

/** @type {Record<string, () => Promise<{ play: Play }>>} */
const PLAYS = {
  yacht: () => import("./yacht/play.js"),
  blackjack: () => import("./blackjack/play.js"),
};

/** @param {string} game */
export const fetchPlay = async (game) => (await fetched(PLAYS[game]())).play;
