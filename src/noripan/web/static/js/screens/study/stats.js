// Each player's progress under each rule set.

import { fill, h } from "../../dom.js";
import { GAMES } from "../../games/index.js";
import { call } from "../../server.js";
import { patiently, setBar } from "../../shell.js";
import { t } from "../../words.js";
import { figures } from "./figures.js";
import { gameEmblem, noGamesYet } from "./history.js";
import { sparkline } from "./plot.js";

/** @type {import("../../games/adapter.js").Screen} */
export async function statsScreen(place) {
  setBar({ title: t("Stats") });
  const [games, timed] = await patiently(place, Promise.all([call("stats"), call("skills")]));
  const cards = [...games.map(progress), ...timed.map(skills)];
  fill(place, cards.length ? h("div.page.stats", {}, cards) : noGamesYet());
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

/** @param {Server.SkillsScene} scene */
function skills({ game, player, system, title, rows, note }) {
  /** @type {(label: string, value: string, trend: number[]) => HTMLElement} */
  const measure = (label, value, trend) =>
    h(
      "div",
      {},
      h("dt", {}, label),
      h(
        "dd",
        {},
        value,
        trend.length > 1 && sparkline(trend, t("{figure} over time", { figure: label })),
      ),
    );
  /** @param {Server.SkillRow} row */
  const skill = (row) => [
    h("h3", {}, `${row.title} · ${t("Answers: {count}", { count: row.answers })}`),
    h(
      "dl.figures.skill",
      {},
      measure(t("Accuracy"), row.accuracy, row.accuracy_trend),
      measure(t("Seconds"), row.speed, row.seconds_trend),
    ),
  ];
  const drill = [GAMES[game].drill?.name, system, "stats", encodeURIComponent(player)].join("/");
  return h(
    "section.panel",
    {},
    h("h2", {}, gameEmblem(game), title),
    rows.map(skill),
    h("p.note", {}, note),
    h("a.button.small", { href: `#/drill/${drill}` }, t("Practice")),
  );
}
