// Blackjack, as the shared screens see it.

import { h, icon } from "../../dom.js";
import { t } from "../../words.js";
import { BlackjackBoard } from "./board.js";
import { playingCard } from "./cards.js";
import { chartScreen, showTableChart } from "./chart.js";
import { chipStack } from "./chips.js";
import { countingDrill } from "./counting/drill.js";
import { trainerOptions } from "./counting/fields.js";
import { countingScreen } from "./counting/study.js";
import { TableTrainer } from "./counting/table.js";

const ace = () => playingCard({ rank: "A", suit: "spades" });

/** @param {Server.HandScene} hand */
const spokenHand = ({ title, cards }) =>
  `${title}: ${cards.flatMap((card) => card?.rank ?? []).join(" ")}.`;

/** @type {import("../adapter.js").Game<Server.BlackjackScene>} */
export const blackjack = {
  Board: BlackjackBoard,
  art: () => [chipStack(400), playingCard({ rank: "K", suit: "hearts" }), ace(), chipStack(1050)],
  emblem: ace,
  hasRealDice: false,
  screens: { chart: chartScreen, counting: countingScreen },
  options: trainerOptions,
  drill: { name: "counting", title: () => t("Counting"), screen: countingDrill },
  Strip: TableTrainer,
  homeLinks: () => [
    h("a.button", { href: "#/chart" }, icon("chart"), t("Strategy chart")),
    h("a.button", { href: "#/counting" }, icon("stats"), t("Card counting")),
  ],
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
