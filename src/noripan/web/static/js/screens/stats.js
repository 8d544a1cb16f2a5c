// Each player's progress under each rule set.

import { fill, h } from "../dom.js";
import { call } from "../server.js";
import { patiently, setBar } from "../shell.js";
import { t } from "../words.js";
import { gameEmblem, noGamesYet } from "./history.js";
import { sparkline } from "./plot.js";

/** @type {import("../games/adapter.js").Screen} */
export async function statsScreen(place) {
  setBar({ title: t("Stats") });
  const all = await patiently(place, call("stats"));
  fill(place, all.length ? h("div.page.stats", {}, all.map(progress)) : noGamesYet());
}

/** @type {(style: string, list: Server.Figure[]) => HTMLElement} */
export function figures(style, list) {
  /** @param {Server.Figure} figure */
  const figure = ({ label, value, tone }) =>
    h("div", { class: tone }, h("dt", {}, label), h("dd", {}, value));
  return h(`dl${style}`, {}, list.map(figure));
}

/** @param {Server.StatsScene} scene */
function progress(scene) {
  const { game, title, figures: main, high_scores, trend, topics, opponents } = scene;
  const drill = [game, scene.rule_set, encodeURIComponent(scene.player)].join("/");
  /** @type {(heading: string, content: Element) => Element[]} */
  const part = (heading, content) => [h("h3", {}, heading), content];
  const trendTitle = t("Cost per decision over time (lower is better)");
  return h(
    "section.panel",
    {},
    h("h2", {}, gameEmblem(game), title),
    figures(".figures", main),
    trend.length > 1 && trend.some(Boolean) && part(trendTitle, sparkline(trend, trendTitle)),
    high_scores.length > 0 && part(t("High scores"), figures(".listing", high_scores)),
    opponents.length > 0 && part(t("Against each opponent"), figures(".listing", opponents)),
    topics.length > 0 && [
      part(t("Where you lose most"), figures(".listing", topics)),
      h("a.button.small", { href: `#/drill/${drill}` }, t("Practice")),
    ],
  );
}
