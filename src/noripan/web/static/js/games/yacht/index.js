// Yacht, as the shared screens see it.

import { t } from "../../words.js";
import { YachtBoard } from "./board.js";
import { die } from "./dice.js";
import { beatMyBest, targetField } from "./target.js";

/** @type {import("../adapter.js").Game<Server.YachtScene>} */
export const yacht = {
  Board: YachtBoard,
  art: () => [5, 6, 1, 4, 3].map(die),
  emblem: () => die(5),
  hasRealDice: true,
  screens: {},
  homeLinks: beatMyBest,
  soloOptions: targetField,
  menuItems: () => [],
  keys: () => [
    ["1 2 3 4 5", t("Hold or release a die")],
    ["R Space", t("Roll")],
    ["↑ ↓", t("Move between boxes")],
    ["Enter", t("Score in that box")],
  ],
  seatOnTurn: (scene) => scene.seat,
  hasDecision: (scene) => scene.rows.some((row) => row.preview !== null),
  prompt: (scene) => scene.status,
  withPrompt: (scene, prompt) => ({ ...scene, notes: [...scene.notes, prompt] }),
  spoken: (scene) => `${scene.dice.join(" ")}. ${scene.status}.`,
};
