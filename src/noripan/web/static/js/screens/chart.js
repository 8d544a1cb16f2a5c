// The blackjack strategy chart, for any rules.

import { fill, h } from "../dom.js";
import { call } from "../server.js";
import { patiently, setBar } from "../shell.js";
import { t } from "../words.js";
import { rulesForm } from "./rules-form.js";
import { lastChoice } from "./setup.js";

export async function chartScreen(place) {
  setBar({ title: t("Strategy chart") });
  const { games } = await call("games");
  const { rules } = lastChoice("blackjack");
  const chart = h("section.panel");
  let latest = 0;
  const draw = async () => {
    const asked = ++latest;
    const scene = await patiently(chart, call("chart", rules));
    if (asked === latest) fill(chart, strategyChart(scene));
  };
  const form = h(
    "section.panel",
    { "aria-label": t("Rules") },
    rulesForm(games.blackjack, rules, draw),
  );
  fill(place, h("div.page.chart-page", {}, form, chart));
}

export function strategyChart({ title, caption, upcards, sections, legend }) {
  const cell = ({ move, code, meaning }) =>
    h(
      "td",
      { "data-move": move, title: meaning },
      h("span", { "aria-hidden": true }, code),
      h("span.unseen", {}, meaning),
    );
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
