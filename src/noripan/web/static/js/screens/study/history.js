// Past games, to continue, review or delete.

import { button, fill, h, iconButton } from "../../dom.js";
import { GAMES } from "../../games/index.js";
import { call } from "../../server.js";
import { confirm, go, notice, setBar } from "../../shell.js";
import { t } from "../../words.js";
import { resume } from "../opening.js";

/** @param {string} game */
export const gameEmblem = (game) =>
  h("span.game-emblem", { "aria-hidden": true }, GAMES[game].emblem());

export const noGamesYet = () =>
  notice(
    t("No games yet"),
    t("Play one, and it will be here."),
    h("a.button.gold", { href: "#/" }, t("Play")),
  );

/** @type {import("../../games/adapter.js").Screen} */
export async function historyScreen(place, signal, number) {
  setBar({ title: t("History") });
  const page = Math.max(Number.parseInt(number, 10) || 1, 1);
  const { rows, pages, damaged, at_shared_tables } = await call("history", { page });
  if (signal.aborted) return;
  if (!pages) return fill(place, noGamesYet());
  if (!rows.length && !damaged.length) return location.replace(`#/history/${pages}`);

  const remove = async (/** @type {number} */ id) => {
    const question = [
      t("Game {id} will be gone for good, from your stats too.", { id }),
      ...(at_shared_tables.includes(id)
        ? [t("This also closes its table, for everyone at it.")]
        : []),
    ].join(" ");
    if (!(await confirm(t("Delete this game?"), question, t("Delete"), t("Cancel")))) return;
    await call("delete", { game: id });
    if (!signal.aborted) await historyScreen(place, signal, number);
  };
  /** @param {Server.HistoryRow} game */
  const row = (game) => {
    const id = Number(game.id);
    return h(
      "li.panel",
      {},
      gameEmblem(game.game),
      h(
        "div.about",
        {},
        h("b", {}, game.result),
        h(
          "small",
          {},
          [`#${game.id} ${game.title}`, game.rules, game.started, ...game.marks].join(" · "),
        ),
      ),
      h(
        "div.buttons",
        {},
        !game.finished && button(".gold.small", { onclick: () => resume(id) }, t("Continue")),
        h("a.button.small", { href: `#/review/${game.id}` }, t("Review")),
        iconButton("delete", t("Delete"), () => remove(id)),
      ),
    );
  };
  /** @param {number} id */
  const damagedRow = (id) =>
    h(
      "li.panel",
      {},
      h("div.about", {}, t("Game {id} is damaged", { id })),
      iconButton("delete", t("Delete"), () => remove(id)),
    );
  /** @type {(name: string, label: string, to: number) => HTMLElement} */
  const turn = (name, label, to) =>
    iconButton(name, label, () => go(`/history/${to}`), { disabled: to < 1 || to > pages });
  const pager = h(
    "div.pager",
    {},
    turn("back", t("Newer"), page - 1),
    `${page} / ${pages}`,
    turn("next", t("Older"), page + 1),
  );
  fill(
    place,
    h(
      "div.page.narrow",
      {},
      h("ul.history", {}, rows.map(row), damaged.map(damagedRow)),
      pages > 1 && pager,
    ),
  );
}
