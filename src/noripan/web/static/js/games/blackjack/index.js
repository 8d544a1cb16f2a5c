// Blackjack, as the shared screens see it.

import { h, icon } from "../../dom.js";
import { t } from "../../words.js";
import { ace, art } from "./cards.js";
import { trainerOptions } from "./counting/fields.js";

/** @type {import("../adapter.js").Game} */
export const blackjack = {
  art,
  emblem: ace,
  hasRealDice: false,
  screens: {
    chart: async () => (await import("./chart.js")).chartScreen,
    counting: async () => (await import("./counting/study.js")).countingScreen,
  },
  options: trainerOptions,
  drill: {
    name: "counting",
    title: () => t("Counting"),
    screen: async () => (await import("./counting/drill.js")).countingDrill,
  },
  homeLinks: () => [
    h("a.button", { href: "#/chart" }, icon("chart"), t("Strategy chart")),
    h("a.button", { href: "#/counting" }, icon("stats"), t("Card counting")),
  ],
};
