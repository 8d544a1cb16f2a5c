// The front page.

import { button, fill, h, icon } from "../dom.js";
import { chipStack, playingCard, tossedDice } from "../pieces.js";
import { call } from "../server.js";
import { go, setBar } from "../shell.js";
import { t } from "../words.js";
import { resume } from "./history.js";
import { lastChoice, startGame } from "./setup.js";

const TABLES_LISTED = 3;

export async function homeScreen(place) {
  setBar({ title: t("noripan"), isHome: true });
  const [{ games }, unfinished] = await Promise.all([call("games"), call("unfinished")]);
  const cards = [
    { rank: "K", suit: "hearts" },
    { rank: "A", suit: "spades" },
  ].map(playingCard);
  const friends = h("a.button", { href: "#/new/friends" }, icon("friends"), t("With friends"));
  const chart = h("a.button", { href: "#/chart" }, icon("chart"), t("Strategy chart"));
  const link = (path, name, title, detail) =>
    h("a.panel", { href: `#/${path}` }, icon(name), h("b", {}, title), h("small", {}, detail));
  fill(
    place,
    h(
      "div.page.home",
      {},
      h(
        "div.masthead",
        {},
        h("h1", {}, t("noripan")),
        h("p", {}, t("Cards, dice, and a coach who knows the odds.")),
      ),
      toContinue(unfinished),
      h(
        "div.games",
        {},
        gameTile("yacht", games.yacht, tossedDice(), friends),
        gameTile("blackjack", games.blackjack, [chipStack(400), cards, chipStack(1050)], chart),
      ),
      h(
        "nav.study",
        {},
        link("drill/yacht", "drill", t("Practice"), t("Your own mistakes, until they stick")),
        link("history", "history", t("History"), t("Continue or review any game")),
        link("stats", "stats", t("Stats"), t("Luck aside, are you improving?")),
      ),
    ),
  );
}

function gameTile(game, form, art, extra) {
  const choice = lastChoice(game);
  const { rules, players } = choice;
  const changes = Object.keys(rules.changes).length;
  const name = changes ? `${rules.preset} +${changes}` : rules.preset;
  const detail = [
    t("Rules: {name}", { name }),
    players.length > 1 && t("{count} players", { count: players.length }),
    choice.coach && t("Coach mode"),
    choice.real_dice && t("Real dice"),
  ];
  const onclick = ({ currentTarget }) => startGame(choice, currentTarget);
  return h(
    `section.game.felt.${game}`,
    { "aria-label": form.title },
    h("div.art", { "aria-hidden": true }, art),
    h("h2", {}, form.title),
    h("p", {}, detail.filter(Boolean).join(" · ")),
    button(".gold.big", { onclick }, t("Play")),
    h(
      "div.buttons",
      {},
      h("a.button", { href: `#/new/${game}` }, icon("settings"), t("Set up")),
      extra,
    ),
  );
}

function toContinue({ game, tables }) {
  const row = (name, title, detail, onclick) =>
    h(
      "button.panel",
      { type: "button", onclick },
      icon(name),
      h("b", {}, title),
      h("span", {}, detail),
      icon("next"),
    );
  const shared = ({ table, names }) =>
    row("friends", t("Open table"), names.join(", "), () => go(`/table/${table}`));
  return h(
    "div.continue",
    {},
    game && row("history", t("Continue"), `${game.title} · ${game.result}`, () => resume(game.id)),
    tables.slice(0, TABLES_LISTED).map(shared),
  );
}
