// A table's menu: its rules, its players, the coach's settings and the keys.

import { button, h, icon } from "../dom.js";
import { coachToggle } from "../forms.js";
import { call, fetched } from "../server.js";
import { closeDialogs, confirm, dialog, go, goWhenAnswered, loading } from "../shell.js";
import { t } from "../words.js";
import { invitation } from "./invitation.js";
import { hintsToggle } from "./lobby.js";

/** @import { TableScreen } from "./screen.js" */

/** @type {(name: string, label: string, choose: () => unknown) => HTMLElement} */
function item(name, label, choose) {
  const onclick = () => {
    closeDialogs();
    return choose();
  };
  return button(".item", { onclick }, icon(name), label);
}

/** @param {TableScreen} screen */
export function openMenu(screen) {
  const { link, game } = screen;
  const { table, seat, is_host, may_move: mayMove } = screen.update;
  const hasBegun = table.frames.length > 0;
  const isHosting = is_host && table.is_shared;
  const showRules = () => {
    const rules = loading(async () => {
      const { rulesInWords } = await fetched(import("../screens/rules-form.js"));
      return rulesInWords(await call("rules", { table: link }));
    });
    dialog(t("Rules"), rules);
  };
  const close = async () => {
    const question = hasBegun
      ? t("Its link will stop working. The game stays in your history.")
      : t("Its link will stop working.");
    if (!(await confirm(t("Close this table"), question, t("Close this table"), t("Cancel"))))
      return;
    await goWhenAnswered(call("close", { table: link }).then(() => "/"));
  };
  /** @type {(label: string, id: number | null) => HTMLElement | false} */
  const review = (label, id) =>
    id !== null && item("stats", label, () => go(`/review/${id}/${link}`));
  // The menu may stay open while the table moves on, and the move was meant for what it showed.
  const play = (/** @type {string} */ move) =>
    screen.send({ do: "play", revision: table.revision, move });
  const gamesOwn = hasBegun
    ? game.menuItems({
        link,
        scene: screen.scene,
        mayMove,
        mayGetHelp: is_host || table.hints,
        play,
      })
    : [];
  const coach = () => coachToggle(table.coach, (on) => screen.connection.ask({ do: "coach", on }));
  dialog(
    t("Menu"),
    is_host && (table.is_shared ? hintsToggle(screen) : coach()),
    screen.winBar.isOffered && screen.winBar.toggle(),
    table.is_shared && seat !== null && screen.turnSignal.toggle(),
    h(
      "div.menu",
      {},
      item("rules", t("Rules"), showRules),
      (is_host || (seat !== null && table.has_rounds)) && review(t("Review"), table.game_id),
      screen.update.played_before && review(t("Review the last game"), table.game_before),
      isHosting && item("add", t("Invite"), () => dialog(t("Invite"), invitation(link))),
      hasBegun &&
        (table.is_shared || table.has_rounds) &&
        item("friends", t("Players"), () => screen.players.open()),
      item("keys", t("Keyboard"), () => showKeys(game.keys())),
      gamesOwn.map((each) => item(each.icon, each.label, each.choose)),
      isHosting && item("close", t("Close this table"), close),
    ),
  );
}

/** @param {[keys: string, meaning: string][]} gamesKeys */
function showKeys(gamesKeys) {
  const all = [...gamesKeys, ["?", t("Hint")], ["N", t("Play again")]];
  const rows = all.map(([keys, meaning]) => {
    const caps = keys.split(" ").map((key) => h("kbd", {}, key));
    return [h("dt", {}, caps), h("dd", {}, meaning)];
  });
  dialog(t("Keyboard"), h("dl.keys", {}, rows));
}
