// How each game was last set up in this browser.

import { memory } from "../memory.js";

/**
 * @typedef {object} Choice
 * @property {Required<Server.RulesChoice>} rules
 * @property {Server.Player[]} players
 * @property {boolean} coach
 * @property {boolean} real_dice
 * @property {number | null} [target]
 * @property {Server.CountingChoice | null} [counting]
 */

/** @type {(game: string) => Choice} */
export const lastChoice = (game) =>
  memory.get(`setup ${game}`) ?? {
    rules: { game, preset: "house", changes: {} },
    players: [{ name: "" }],
    coach: false,
    real_dice: false,
  };

/** @param {Choice} choice */
export const rememberChoice = (choice) => memory.set(`setup ${choice.rules.game}`, choice);
