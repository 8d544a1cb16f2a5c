// Past games, to continue, review or delete.

import { button, fill, h, iconButton } from "../dom.js";
import { die, playingCard } from "../pieces.js";
import { call } from "../server.js";
import { confirm, go, notice, setBar } from "../shell.js";
import { t } from "../words.js";

export async function resume(game) {
  go(`/table/${(await call("resume", { game })).table}`);
}

export const gameEmblem = (game) =>
  h(
    "span.game-emblem",
    { "aria-hidden": true },
    game === "yacht" ? die(5) : playingCard({ rank: "A", suit: "spades" }),
  );

export const noGamesYet = () =>
  notice(
    t("No games yet"),
    t("Play one, and it will be here."),
    h("a.button.gold", { href: "#/" }, t("Play")),
  );

export async function historyScreen(place, signal, number) {
  setBar({ title: t("History") });
  const page = Math.max(parseInt(number) || 1, 1);
  const { rows, pages } = await call("history", { page });
  if (!pages) return fill(place, noGamesYet());
  if (!rows.length) return location.replace(`#/history/${pages}`);

  const remove = async ({ id }) => {
    const question = t("Game {id} will be gone for good, from your stats too.", { id });
    if (!(await confirm(t("Delete this game?"), question, t("Delete"), t("Cancel")))) return;
    await call("delete", { game: id });
    await historyScreen(place, signal, number);
  };
  const row = (game) =>
    h(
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
        !game.finished && button(".gold.small", { onclick: () => resume(game.id) }, t("Continue")),
        h("a.button.small", { href: `#/review/${game.id}` }, t("Review")),
        iconButton("delete", t("Delete"), () => remove(game)),
      ),
    );
  const turn = (name, label, to) =>
    iconButton(name, label, () => go(`/history/${to}`), { disabled: to < 1 || to > pages });
  const pager = h(
    "div.pager",
    {},
    turn("back", t("Newer"), page - 1),
    `${page} / ${pages}`,
    turn("next", t("Older"), page + 1),
  );
  fill(place, h("div.page.narrow", {}, h("ul.history", {}, rows.map(row)), pages > 1 && pager));
}
