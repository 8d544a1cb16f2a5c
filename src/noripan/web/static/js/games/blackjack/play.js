// Blackjack, as tables, drills and reviews see it.

import { fetched } from "../../server.js";
import { dialog, loading } from "../../shell.js";
import { t } from "../../words.js";
import { BlackjackBoard } from "./board.js";
import { art } from "./cards.js";
import { TableTrainer } from "./counting/table.js";

/** @param {Server.HandScene} hand */
const spokenHand = ({ title, cards }) =>
  `${title}: ${cards.flatMap((card) => card?.rank ?? []).join(" ")}.`;

/** @param {string} table */
function showTableChart(table) {
  const chart = loading(async () => (await fetched(import("./chart.js"))).tableChart(table));
  dialog(t("Strategy chart"), chart).classList.add("wide");
}

/** @type {import("../adapter.js").Play<Server.BlackjackScene>} */
export const play = {
  name: "blackjack",
  art,
  Board: BlackjackBoard,
  Strip: TableTrainer,
  menuItems({ link, scene, mayMove, mayGetHelp, play }) {
    const chart = { icon: "chart", label: t("Strategy chart"), choose: () => showTableChart(link) };
    const leave = { icon: "close", label: t("Leave the table"), choose: () => play("leave") };
    const canLeave = mayMove && scene.choices.some((choice) => choice.move === "leave");
    return [...(mayGetHelp ? [chart] : []), ...(canLeave ? [leave] : [])];
  },
  keys: () => [
    ["H S D P R", t("Hit, stand, double, split, surrender")],
    ["Y N", t("Take or decline insurance")],
    ["1 2 3 4 5", t("Add a chip to the bet")],
    ["Backspace", t("Clear the bet")],
    ["Enter Space", t("Deal")],
    ["C", t("The count, with the counting trainer")],
  ],
  seatOnTurn: (scene) => scene.seat,
  hasDecision: (scene) =>
    ["playing", "surrender", "insurance"].includes(scene.phase) ||
    Boolean(scene.trainer?.grades_bets),
  prompt: (scene, seat) => (scene.seats.find((each) => each.seat === seat) ?? scene).question,
  withPrompt: (scene, question) => ({ ...scene, question, notes: [] }),
  spoken: (scene) => [...scene.hands, scene.dealer].map(spokenHand).join(" "),
};
