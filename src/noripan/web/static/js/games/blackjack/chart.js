// The blackjack strategy chart, for any rules.

import { fill, h } from "../../dom.js";
import { draft } from "../../memory.js";
import { lastChoice } from "../../screens/last-choice.js";
import { rulesForm } from "../../screens/rules-form.js";
import { call } from "../../server.js";
import { load, setBar } from "../../shell.js";
import { t } from "../../words.js";
import { indicesList } from "./counting/indices.js";

/** @param {string} table */
export async function tableChart(table) {
  const scene = await call("table_chart", { table });
  return [strategyChart(scene), scene.indices && indicesList(scene.indices)];
}

/** @type {import("../adapter.js").Screen} */
export async function chartScreen(place, signal) {
  setBar({ title: t("Strategy chart") });
  const games = await call("games");
  if (signal.aborted) return;
  const rules = draft("rules", lastChoice("blackjack").rules);
  const chart = h("section.panel");
  const draw = () => load(chart, () => call("chart", rules), strategyChart);
  const form = h(
    "section.panel",
    { "aria-label": t("Rules") },
    rulesForm(games.blackjack, rules, draw),
  );
  fill(place, h("div.page.chart-page", {}, form, chart));
}

/** @param {Server.ChartScene} scene */
function strategyChart({ title, caption, upcards, sections, legend }) {
  /** @param {Server.ChartCell} cell */
  const cell = ({ move, code, meaning }) =>
    h(
      "td",
      { "data-move": move, title: meaning },
      h("span", { "aria-hidden": true }, code),
      h("span.unseen", {}, meaning),
    );
  /** @param {Server.ChartSection} section */
  const table = (section) =>
    h(
      "table",
      {},
      h("caption", {}, section.title),
      h(
        "thead",
        {},
        h(
          "tr",
          {},
          h("td"),
          upcards.map((card) => h("th", { scope: "col" }, card)),
        ),
      ),
      h(
        "tbody",
        {},
        section.rows.map((row) =>
          h("tr", {}, h("th", { scope: "row" }, row.label), row.cells.map(cell)),
        ),
      ),
    );
  /** @param {Server.ChartCell} cell */
  const key = ({ move, code, meaning }) =>
    h("li", {}, h("b", { "data-move": move }, code), meaning);
  return h(
    "div.chart",
    {},
    h("h2", {}, title),
    h("p.note", {}, caption),
    h("ul.legend", {}, legend.map(key)),
    h("div.grids", {}, sections.map(table)),
  );
}
