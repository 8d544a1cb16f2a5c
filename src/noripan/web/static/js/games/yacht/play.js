// Yacht, as tables, drills and reviews see it.

import { t } from "../../words.js";
import { YachtBoard } from "./board.js";
import { art } from "./dice.js";

/** @type {import("../adapter.js").Play<Server.YachtScene>} */
export const play = {
  name: "yacht",
  art,
  Board: YachtBoard,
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
