// A table's menu: its rules, its players, the coach's settings and the keys.

import { button, fill, h, icon } from "../dom.js";
import { toggle } from "../forms.js";
import { strategyChart } from "../screens/chart.js";
import { rulesInWords } from "../screens/rules-form.js";
import { call } from "../server.js";
import { closeDialogs, confirm, dialog, go, patiently } from "../shell.js";
import { t } from "../words.js";
import { hintsToggle, invite, seatRow } from "./lobby.js";

export function openMenu(screen) {
  const { table, seat, is_host, may_move } = screen.update;
  const asked = { table: screen.link };
  const scene = table.frames.at(-1)?.scene;
  const item = (name, label, onclick) => button(".item", { onclick }, icon(name), label);
  const showRules = async () => dialog(t("Rules"), rulesInWords(await call("rules", asked)));
  const showChart = async () => {
    const place = h("div");
    dialog(t("Strategy chart"), place).classList.add("wide");
    fill(place, strategyChart(await patiently(place, call("table_chart", asked))));
  };
  const leave = () => {
    closeDialogs();
    screen.play("leave");
  };
  const close = async () => {
    const question = t("Its link will stop working. The game stays in your history.");
    if (!(await confirm(t("Close this table"), question, t("Close this table"), t("Cancel"))))
      return;
    await call("close", asked);
    go("/");
  };
  const canLeave = may_move && scene.choices?.some((choice) => choice.move === "leave");
  const canReview = is_host && table.game_id !== null;
  const hasGameBefore = seat !== null && table.game_before !== null;
  const review = (game) => () => go(`/review/${game}/${screen.link}`);
  const isHosting = is_host && table.is_shared;
  dialog(
    t("Menu"),
    is_host && (table.is_shared ? hintsToggle(screen) : coachToggle(screen)),
    h(
      "div.menu",
      {},
      item("rules", t("Rules"), showRules),
      table.game === "blackjack" && item("chart", t("Strategy chart"), showChart),
      canReview && item("stats", t("Review"), review(table.game_id)),
      hasGameBefore && item("stats", t("Review the last game"), review(table.game_before)),
      isHosting && item("add", t("Invite"), () => dialog(t("Invite"), invite(screen.link))),
      table.is_shared && scene && item("friends", t("Players"), () => showPlayers(screen)),
      item("keys", t("Keyboard"), () => showKeys(table.game)),
      canLeave && item("close", t("Leave the table"), leave),
      isHosting && item("close", t("Close this table"), close),
    ),
  );
}

export const coachWords = () => [t("Coach mode"), t("Warns you before a costly move.")];

function coachToggle(screen) {
  return toggle(...coachWords(), screen.update.table.coach, (on) => screen.change("coach", { on }));
}

function showPlayers(screen) {
  const { table, seat, is_host } = screen.update;
  const action = (label, name, details) => {
    const onclick = () => screen.change(name, details).then(closeDialogs);
    return button(".small", { onclick }, label);
  };
  const control = (each, place) => {
    if (!each.is_guest) return null;
    if (each.is_bot) return place === seat && action(t("Take my seat back"), "takeback");
    return is_host && action(t("Let a bot play"), "handover", { seat: place });
  };
  const rows = table.seats.map((each, place) => seatRow(each, place, seat, control(each, place)));
  dialog(t("Players"), h("ul.seats", {}, rows));
}

function showKeys(game) {
  const yacht = [
    ["1 2 3 4 5", t("Hold or release a die")],
    ["R Space", t("Roll")],
    ["↑ ↓", t("Move between boxes")],
    ["Enter", t("Score in that box")],
  ];
  const blackjack = [
    ["H S D P R", t("Hit, stand, double, split, surrender")],
    ["Y N", t("Take or decline insurance")],
    ["1 2 3 4 5", t("Add a chip to the bet")],
    ["Backspace", t("Clear the bet")],
    ["Enter Space", t("Deal")],
  ];
  const keys = [
    ...(game === "yacht" ? yacht : blackjack),
    ["?", t("Hint")],
    ["N", t("Play again")],
  ];
  const row = ([names, meaning]) => [
    h(
      "dt",
      {},
      names.split(" ").map((name) => h("kbd", {}, name)),
    ),
    h("dd", {}, meaning),
  ];
  dialog(t("Keyboard"), h("dl.keys", {}, keys.map(row)));
}
