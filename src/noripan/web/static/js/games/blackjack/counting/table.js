// The trainer at a table: the discard tray, the table's asking, and the count laid open.

import { button, fill, h, keycap } from "../../../dom.js";
import { draft } from "../../../memory.js";
import { call } from "../../../server.js";
import { announce, dialog, keyCode, load } from "../../../shell.js";
import { t } from "../../../words.js";
import { CountPad } from "./pad.js";

/** @param {Server.Tray} tray */
export const discardTray = ({ decks, gone, text }) =>
  h(
    "div.discards",
    {},
    h("div", { "aria-hidden": true, "--decks": decks, "--gone": gone }),
    h("p", {}, text),
  );

export class TableTrainer {
  root = h("div.trainer", { hidden: true });
  #about = h("div");
  #label = h("span");
  #button = button(
    ".small",
    { "data-id": "count", onclick: () => this.#open() },
    this.#label,
    keycap("C"),
  );
  /** The last round after which the count was seen, and so is no longer asked for. */
  #seen = draft("count seen", { after: "" }, { isLasting: true });
  /** @type {{ round: number, key: string, text: string, since: number } | null} */
  #question = null;
  #redraw = () => {};

  /** @param {string} link */
  constructor(link) {
    this.link = link;
    fill(this.root, this.#about, this.#button);
  }

  /** @type {(scene: Server.BlackjackScene, update: Server.Update) => void} */
  follow(scene, update) {
    const { trainer, seats, round } = scene;
    const { table, seat } = update;
    this.root.hidden = !trainer;
    if (!trainer) return;
    const key = `${table.game_id} ${round}`;
    const isSeated = seats.some((each) => each.seat === seat && !each.is_bot);
    const isAsked =
      trainer.asks !== null && key !== this.#seen.after && (isSeated || !table.is_shared);
    const takeTurns = !table.is_shared && seats.filter((each) => !each.is_bot).length > 1;
    const name = takeTurns && seats.find((each) => each.seat === trainer.asks)?.name;
    const text = [name, t("What is the running count?")].filter(Boolean).join(": ");
    if (isAsked && this.#question?.key !== key) announce(text);
    const since = this.#question?.key === key ? this.#question.since : performance.now();
    this.#question = isAsked ? { round, key, text, since } : null;
    this.#redraw = () => this.follow(scene, update);
    fill(this.#about, isAsked ? h("p.asking", {}, text) : discardTray(trainer.tray));
    fill(this.#label, isAsked ? t("Answer") : t("Count"));
    this.#button.classList.toggle("gold", isAsked);
  }

  /** @param {string} code */
  press(code) {
    const isUsed = code === "KeyC" && !this.root.hidden;
    if (isUsed) this.#open();
    return isUsed;
  }

  #open() {
    const question = this.#question;
    const place = h("div.count-shown");
    const sheet = dialog(question?.text ?? t("Count"), place);
    const asking = new AbortController();
    /** @param {number | null} given */
    const show = (given) => {
      if (asking.signal.aborted) return;
      asking.abort();
      if (question) this.#seen.after = question.key;
      this.#redraw();
      const seconds = question && (performance.now() - question.since) / 1000;
      const asked = { table: this.link, given, round: question?.round, seconds };
      load(place, () => call("table_count", asked), countShown);
    };
    if (!question) return show(null);
    const pad = new CountPad(show);
    fill(place, pad.root, button(".quiet", { onclick: () => show(null) }, t("Just show it")));
    place.parentElement?.focus();
    /** @param {KeyboardEvent} event */
    const onKey = (event) => {
      const isOnButton = event.target instanceof HTMLButtonElement && keyCode(event) === "Enter";
      if (!isOnButton && pad.press(keyCode(event))) event.preventDefault();
    };
    sheet.addEventListener("keydown", onKey, { signal: asking.signal });
  }
}

/** @param {Server.CountScene} scene */
function countShown({ verdict, is_right, headline, lines, seen_title, rows }) {
  announce(`${verdict} ${headline}`);
  /** @param {Server.TagRow} row */
  const row = ({ tag, cards, sum }) =>
    h("tr", {}, h("th", { scope: "row" }, tag), h("td", {}, cards), h("td", {}, `= ${sum}`));
  return [
    verdict && h("p.verdict", { class: is_right ? "win" : "loss" }, verdict),
    h("p.headline", {}, headline),
    lines.map((line) => h("p", {}, line)),
    rows.length > 0 && h("table", {}, h("caption", {}, seen_title), h("tbody", {}, rows.map(row))),
  ];
}
