// Yacht, as the shared screens see it.

import { art, die } from "./dice.js";
import { beatMyBest, targetField } from "./target.js";

/** @type {import("../adapter.js").Game} */
export const yacht = {
  art,
  emblem: () => die(5),
  hasRealDice: true,
  screens: {},
  homeLinks: beatMyBest,
  soloOptions: targetField,
};
