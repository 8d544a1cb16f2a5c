// The question under the blackjack table, and the buttons or chips that answer it.

import { button, fill, findAll, h, keycap } from "../../dom.js";
import { t } from "../../words.js";
import { BetPicker } from "./bet-picker.js";
import { betIn } from "./chips.js";

/** @import { BoardState, Handlers } from "../adapter.js" */

const NEXT_ROUND = ["again", "restart"];
/** @type {Record<string, string>} */
const OTHER_KEYS = { insure: "y", decline: "n" };

/** @param {Server.Choice} choice */
export const keyOf = (choice) => (choice.key || OTHER_KEYS[choice.move] || "").toUpperCase();

/**
 * @typedef {object} Company
 * @property {string | null} name Whom to address, where several share the device.
 * @property {boolean} hasCompany Whether other people must bet too before the deal.
 * @property {number} round
 */

export class Controls {
  #question = h("p.question");
  #actions = h("div.actions");
  root = h("div.controls", {}, this.#question, this.#actions);
  /** @type {Server.Choice[]} */
  #open = [];
  /** @type {BetPicker | null} */
  #picker = null;
  /** @type {HTMLElement} */
  #main = h("div.moves");
  #drawn = "";

  /** @param {Handlers} on */
  constructor(on) {
    this.on = on;
  }

  /**
   * The buttons and a half-typed bet stay as they are while the others answer.
   * @type {(seat: Server.SeatScene, state: BoardState, company: Company) => void}
   */
  draw(seat, { active = false, tools, instead, answers, away, isShared, seat: viewer }, company) {
    const { choices, bets, hands } = seat;
    const wanted = JSON.stringify([seat.seat, choices, bets, hands, active, company]);
    if (wanted !== this.#drawn) {
      this.#drawn = wanted;
      this.#open = active ? choices : [];
      this.#picker = bets && active ? this.#betPicker(seat, bets, company) : null;
      const offered = choices.filter((each) => each.move !== "leave");
      this.#main =
        this.#picker?.root ??
        h(
          "div.moves",
          {},
          offered.map((each) => this.#button(each, active)),
        );
    }
    const asked = [seat.question, bets?.limits].filter(Boolean).join(" · ");
    const question = company.name && asked ? `${company.name}: ${asked}` : asked;
    const own = away?.[seat.seat]
      ? t("The others are playing on without you.")
      : answerGiven(answers?.[seat.seat] ?? [], choices);
    fill(this.#question, isShared && !active ? viewer === seat.seat && own : question);
    fill(this.#actions, instead ?? this.#main, active && tools);
  }

  /** @param {string} move */
  advise(move) {
    const buttons = findAll(this.#main, "[data-id]");
    for (const each of buttons) each.classList.toggle("advised", each.dataset.id === move);
    return buttons.find((each) => each.dataset.id === move);
  }

  /** @param {string} move */
  prepare(move) {
    if (this.#picker) this.#picker.set(Number(move.replace("bet ", "")));
    else this.advise(move)?.focus();
  }

  /** @param {string} code */
  press(code) {
    if (this.#picker) return this.#picker.press(code);
    const isPress = code === "Enter" || code === "Space";
    const choice = this.#open.find((each) =>
      isPress ? NEXT_ROUND.includes(each.move) : code === `Key${keyOf(each)}`,
    );
    if (choice) this.on.play?.(choice.move);
    return Boolean(choice);
  }

  /** @type {(choice: Server.Choice, isOpen: boolean) => HTMLElement} */
  #button(choice, isOpen) {
    const isNext = NEXT_ROUND.includes(choice.move);
    const key = isNext ? "↵" : keyOf(choice);
    return button(
      isNext ? ".gold" : ".move",
      { "data-id": choice.move, disabled: !isOpen, onclick: () => this.on.play?.(choice.move) },
      choice.label,
      key && keycap(key),
    );
  }

  /** @type {(seat: Server.SeatScene, bets: Server.BetRange, company: Company) => BetPicker} */
  #betPicker({ seat, short_tally, chips, choices }, bets, { hasCompany }) {
    const { notes = {} } = this.on;
    const moment = [seat, short_tally, chips].join(); // the same in every language
    if (notes.bet?.moment !== moment) notes.bet = { moment, amount: bets.suggested };
    const sitOut = choices.find((each) => each.move === "sit-out");
    return new BetPicker(bets, notes.bet, (amount) => this.on.play?.(`bet ${amount}`), {
      label: hasCompany ? t("Place bet") : t("Deal"),
      beside: sitOut && this.#button(sitOut, true),
    });
  }
}

/** @type {(moves: string[], choices: Server.Choice[]) => string} */
function answerGiven(moves, choices) {
  const chips = betIn(moves);
  if (chips) return t("You bet {chips}.", { chips });
  const choice = choices.find((each) => each.move === moves.at(-1));
  return choice ? t("Your answer: {answer}", { answer: choice.label }) : "";
}
