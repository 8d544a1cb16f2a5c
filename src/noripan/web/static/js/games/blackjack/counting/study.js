// The counting page: indices, ramp, edge and risk, for any rules and system.

import { button, fill, h, icon, wait } from "../../../dom.js";
import { draft, memory } from "../../../memory.js";
import { lastChoice } from "../../../screens/last-choice.js";
import { openTable } from "../../../screens/opening.js";
import { rulesForm } from "../../../screens/rules-form.js";
import { call, Refusal } from "../../../server.js";
import { failure, load, setBar } from "../../../shell.js";
import { t } from "../../../words.js";
import { FIRST_SYSTEM, systemFields, textField } from "./fields.js";
import { indicesList } from "./indices.js";

const MILLISECONDS_BETWEEN_LOOKS = 300;
const MILLISECONDS_FOR_TYPING = 350;

/** @typedef {{ rules: Required<Server.RulesChoice>, system: string, spread: string, bankroll: string }} Study */

/** @returns {Study} */
export const lastStudy = () =>
  memory.get("counting") ?? {
    rules: { game: "blackjack", preset: "casino", changes: {} },
    system: FIRST_SYSTEM,
    spread: "12",
    bankroll: "1000",
  };

/** @type {import("../../adapter.js").Screen} */
export async function countingScreen(place, signal) {
  setBar({ title: t("Card counting") });
  const [games, systems] = await Promise.all([call("games"), call("systems")]);
  if (signal.aborted) return;
  const study = draft("study", lastStudy());
  const [indices, risk] = [h("section.panel"), h("section.panel.risk")];
  const drill = h("a.button", {}, icon("drill"), t("Counting drill"));
  const train = button(".gold", { onclick: () => sitDown() }, t("Train at a table"));
  /** @type {Server.RiskProgress | null} */
  let found = null;
  let latest = 0;
  let indicesFor = "";

  async function follow(delay = 0) {
    const turn = ++latest;
    const isWanted = () => turn === latest && !signal.aborted;
    found = null;
    risk.classList.add("stale");
    await wait(delay);
    if (!isWanted()) return;
    const { rules, system } = study;
    memory.set("counting", study);
    drill.href = `#/drill/counting/${encodeURIComponent(system)}/studied`;
    const progress = h("progress", { "aria-label": t("Simulating") });
    const running = [h("h2", {}, t("Simulating")), progress];
    try {
      for (;;) {
        const answer = await call("risk", study);
        if (!isWanted()) return;
        if (indicesFor !== JSON.stringify([rules, system])) {
          indicesFor = JSON.stringify([rules, system]);
          load(indices, () => call("indices", { rules, system }), indicesList);
        }
        indices.hidden = false;
        risk.classList.remove("stale");
        fill(risk, answer.scene ? riskShown(answer.scene) : running);
        found = answer;
        if (answer.scene) return;
        if (answer.done) progress.value = answer.done;
        await wait(MILLISECONDS_BETWEEN_LOOKS);
        if (!isWanted()) return;
      }
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (!isWanted()) return;
      indices.hidden = indicesFor !== JSON.stringify([rules, system]);
      risk.classList.remove("stale");
      fill(
        risk,
        failure(error, () => follow()),
      );
    }
  }

  async function sitDown() {
    const { players, coach } = lastChoice("blackjack");
    const counting = { system: study.system, ramp: found?.ramp, ramp_from: found?.ramp_from };
    const asked = { rules: study.rules, players: players.slice(0, 1), coach, counting };
    await openTable("start", asked, train);
  }

  /** @type {(label: string, key: "spread" | "bankroll") => HTMLElement} */
  const number = (label, key) => {
    /** @param {string} text */
    const onInput = (text) => {
      study[key] = text;
      follow(MILLISECONDS_FOR_TYPING);
    };
    return textField(label, study[key], onInput, { inputmode: "numeric", maxlength: 15 });
  };
  const withShoes = games.blackjack.presets.filter(({ settings }) => settings.decks !== "infinite");
  const form = h(
    "section.panel",
    { "aria-label": t("Rules") },
    h(
      "p.note",
      {},
      t("A counter's edge is small beside the swings. See how small, at the table you choose."),
    ),
    rulesForm({ ...games.blackjack, presets: withShoes }, study.rules, () => follow()),
    h(
      "div.counting-fields",
      {},
      systemFields(systems, study, () => follow(MILLISECONDS_FOR_TYPING)),
      number(t("Top bet (units)"), "spread"),
      number(t("Bankroll (units)"), "bankroll"),
    ),
    h("div.buttons", {}, train, drill),
  );
  indices.hidden = true;
  fill(place, h("div.page.chart-page.counting-page", {}, form, risk, indices));
}

/** @param {Server.RiskScene} scene */
function riskShown({ title, warning, ramp, edges, figures }) {
  /** @param {Server.RampStep} step */
  const step = ({ counts, bet }) => h("div", {}, h("dt", {}, counts), h("dd", {}, bet));
  /** @param {Server.Explained} figure */
  const explained = ({ label, value, sentence }) =>
    h("div", {}, h("dt", {}, label), h("dd.value", {}, value), h("dd.note", {}, sentence));
  return [
    h("h2", {}, title),
    warning && h("p.problem", {}, warning),
    h("h3", {}, t("The best ramp: units to bet at each count")),
    h("dl.figures.ramp", {}, ramp.map(step)),
    h("dl.risk-figures", {}, figures.map(explained)),
    h("h3", {}, t("The edge at each count")),
    edgePlot(edges),
  ];
}

/**
 * Losses run left of the axis and wins right.
 * @param {Server.EdgeBar[]} bars
 */
function edgePlot(bars) {
  const edges = [0, ...bars.map((bar) => bar.edge)];
  const low = Math.min(...edges);
  const span = Math.max(...edges) - low || 1;
  /** @param {Server.EdgeBar} bar */
  const row = ({ counts, edge, edge_text, share_text }) => {
    const size = { "--from": (Math.min(edge, 0) - low) / span, "--size": Math.abs(edge) / span };
    return h(
      "tr",
      {},
      h("th", { scope: "row" }, counts),
      h("td", {}, share_text),
      h("td", {}, edge_text),
      h("td", { "aria-hidden": true }, h("i", { class: edge > 0 ? "up" : "down", ...size })),
    );
  };
  const heads = [t("Count"), t("How often"), t("Edge")].map((text) =>
    h("th", { scope: "col" }, text),
  );
  return h("table.edges", {}, h("thead", {}, h("tr", {}, heads)), h("tbody", {}, bars.map(row)));
}
