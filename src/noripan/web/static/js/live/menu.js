// A table's menu: its rules, its players, the coach's settings and the keys.

import { button, h, icon } from "../dom.js";
import { coachToggle } from "../forms.js";
import { rulesInWords } from "../screens/rules-form.js";
import { call } from "../server.js";
import { closeDialogs, confirm, dialog, go, loading } from "../shell.js";
import { t } from "../words.js";
import { invitation } from "./invitation.js";
import { hintsToggle, seatRow } from "./lobby.js";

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
    const rules = loading(async () => rulesInWords(await call("rules", { table: link })));
    dialog(t("Rules"), rules);
  };
  const close = async () => {
    const question = t("Its link will stop working. The game stays in your history.");
    if (!(await confirm(t("Close this table"), question, t("Close this table"), t("Cancel"))))
      return;
    await call("close", { table: link });
    go("/");
  };
  /** @type {(label: string, id: number | null) => HTMLElement | false} */
  const review = (label, id) =>
    id !== null && item("stats", label, () => go(`/review/${id}/${link}`));
  const gamesOwn = hasBegun
    ? game.menuItems({ link, scene: screen.scene, mayMove, play: (move) => screen.play(move) })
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
      is_host && review(t("Review"), table.game_id),
      seat !== null && review(t("Review the last game"), table.game_before),
      isHosting && item("add", t("Invite"), () => dialog(t("Invite"), invitation(link))),
      table.is_shared && hasBegun && item("friends", t("Players"), () => showPlayers(screen)),
      item("keys", t("Keyboard"), () => showKeys(game.keys())),
      gamesOwn.map((each) => item(each.icon, each.label, each.choose)),
      isHosting && item("close", t("Close this table"), close),
    ),
  );
}

/** @param {TableScreen} screen */
function showPlayers(screen) {
  const { table, seat, is_host } = screen.update;
  /** @type {(label: string, command: Server.Command) => HTMLElement} */
  const action = (label, command) =>
    button(".small", { onclick: () => screen.send(command).then(closeDialogs) }, label);
  /** @type {(each: Server.SeatView, place: number) => HTMLElement | false} */
  const control = (each, place) => {
    if (!each.is_guest || table.is_over) return false;
    if (each.is_bot) return place === seat && action(t("Take my seat back"), { do: "takeback" });
    return is_host && action(t("Let a bot play"), { do: "handover", seat: place });
  };
  const rows = table.seats.map((each, place) => seatRow(each, place, seat, control(each, place)));
  dialog(t("Players"), h("ul.seats", {}, rows));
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
