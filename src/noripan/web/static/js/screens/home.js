// The front page.

import { button, fill, h, icon } from "../dom.js";
import { GAME_NAMES, GAMES } from "../games/index.js";
import { call } from "../server.js";
import { go, setBar } from "../shell.js";
import { t } from "../words.js";
import { lastChoice } from "./last-choice.js";
import { resume, startGame } from "./opening.js";

// More would push Play off a phone's screen.
const GAMES_IN_SIGHT = 2;

/** @type {import("../games/adapter.js").Screen} */
export async function homeScreen(place) {
  setBar({ title: t("noripan"), isHome: true });
  const [games, unfinished] = await Promise.all([call("games"), call("unfinished")]);
  /** @type {(path: string, name: string, title: string, detail: string) => HTMLElement} */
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
        GAME_NAMES.map((game) => gameTile(game, games[game].title)),
      ),
      h(
        "nav.study",
        {},
        link("drill", "drill", t("Practice"), t("Your own mistakes, until they stick")),
        link("history", "history", t("History"), t("Continue or review any game")),
        link("stats", "stats", t("Stats"), t("Luck aside, are you improving?")),
      ),
    ),
  );
}

/** @type {(game: string, title: string) => HTMLElement} */
function gameTile(game, title) {
  const { art, homeLinks } = GAMES[game];
  const choice = lastChoice(game);
  const { rules, players } = choice;
  const detail = [
    players.length > 1 && t("{count} players", { count: players.length }),
    players.length === 1 && choice.target && t("Target {points}", { points: choice.target }),
    choice.coach && t("Coach mode"),
    choice.counting && t("Counting trainer"),
    choice.real_dice && t("Real dice"),
  ];
  const about = h("p", {}, "\u00a0");
  /** @param {string} [name] */
  const describe = (name) => fill(about, [name, ...detail].filter(Boolean).join(" · "));
  // Rules that the server refuses get their reason when Play is pressed.
  call("explain", rules).then(
    ({ name }) => describe(name),
    () => describe(),
  );
  const play = button(".gold.big", {}, t("Play"));
  play.addEventListener("click", () => startGame(choice, play));
  return h(
    `section.game.felt.${game}`,
    { "aria-label": title },
    h("div.art", { "aria-hidden": true }, art()),
    h("h2", {}, title),
    about,
    play,
    h(
      "div.buttons",
      {},
      h("a.button", { href: `#/new/${game}` }, icon("settings"), t("Set up")),
      h("a.button", { href: `#/new/${game}/friends` }, icon("friends"), t("With friends")),
      homeLinks(),
    ),
  );
}

/** @param {Server.Unfinished} unfinished */
function toContinue({ games, tables }) {
  /** @type {(name: string, title: string, detail: string, onclick: () => unknown) => HTMLElement} */
  const row = (name, title, detail, onclick) =>
    h(
      "button.panel",
      { type: "button", onclick },
      icon(name),
      h("b", {}, title),
      h("span", {}, detail),
      icon("next"),
    );
  /** @param {Server.OpenTable} open */
  const shared = ({ table, title, names }) =>
    row("friends", title, names.join(", "), () => go(`/table/${table}`));
  /** @param {Server.HistoryRow} game */
  const own = ({ id, title, result }) =>
    row("history", t("Continue"), `${title} · ${result}`, () => resume(Number(id)));
  const rest = games.slice(GAMES_IN_SIGHT).map(own);
  const summary = h("summary", {}, t("{count} more to continue", { count: rest.length }));
  return h(
    "div.continue",
    {},
    games.slice(0, GAMES_IN_SIGHT).map(own),
    tables.map(shared),
    rest.length > 0 && h("details", {}, summary, h("div.continue", {}, rest)),
  );
}
