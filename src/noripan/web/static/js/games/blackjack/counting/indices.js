// A system's indices, the most valuable first.

import { button, fill, h } from "../../../dom.js";
import { t } from "../../../words.js";

const FIRST_SHOWN = 18;

/** @param {Server.IndicesScene} scene */
export function indicesList({ title, notes, headings, rows }) {
  /** @param {Server.IndexRow} row */
  const line = ({ rank, hand, index, at_or_above, below, gain, share }) =>
    h(
      "tr",
      {},
      h("td", {}, rank),
      h("th", { scope: "row" }, hand),
      [index, at_or_above, below, gain, share].map((text) => h("td", {}, text)),
    );
  const body = h("tbody", {}, rows.slice(0, FIRST_SHOWN).map(line));
  const showAll = () => {
    fill(body, rows.map(line));
    more.remove();
  };
  const more = button(
    ".small",
    { onclick: showAll },
    t("Show all {count}", { count: rows.length }),
  );
  const heads = headings.map((text) => (text ? h("th", { scope: "col" }, text) : h("td")));
  return h(
    "div.indices",
    {},
    h("h2", {}, title),
    notes.map((note) => h("p.note", {}, note)),
    rows.length > 0 && h("table", {}, h("thead", {}, h("tr", {}, heads)), body),
    rows.length > FIRST_SHOWN && more,
  );
}
