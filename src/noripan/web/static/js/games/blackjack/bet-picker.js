// Choosing a bet with chips, or by typing it.

import { button, fill, h, iconButton, keycap } from "../../dom.js";
import { t } from "../../words.js";
import { CHIPS, chip, chipStack } from "./chips.js";

export class BetPicker {
  #stack = h("span.pile");
  #field = h("input", {
    type: "number",
    inputmode: "numeric",
    required: true,
    "aria-label": t("Your bet"),
    oninput: () => this.#draw(),
  });
  #deal = button(".gold.deal", { type: "submit", "data-id": "deal" });

  /**
   * @param {Server.BetRange} range
   * @param {{ amount: number }} bet Edited in place.
   * @param {(amount: number) => unknown} onBet
   * @param {{ label: string, beside: import("../../dom.js").Children }} submit
   */
  constructor({ least, most }, bet, onBet, { label, beside }) {
    fill(this.#deal, label, keycap("↵"));
    this.least = least;
    this.most = most;
    this.bet = bet;
    this.#field.min = String(least);
    this.#field.max = String(most);
    /** @type {(value: number, at: number) => HTMLElement} */
    const chipButton = (value, at) => {
      const label = t("Add {chips} to the bet", { chips: value });
      const properties = { type: "button", "aria-label": label, disabled: value > most };
      return h(
        "button",
        { ...properties, onclick: () => this.add(value) },
        chip(value),
        keycap(at + 1),
      );
    };
    /** @param {Event} event */
    const onsubmit = (event) => {
      event.preventDefault();
      onBet(this.#amount);
    };
    this.root = h(
      "form.bet-picker",
      { onsubmit },
      h(
        "div.chips",
        {},
        CHIPS.map(chipButton),
        iconButton("close", t("Clear the bet"), () => this.set(0)),
      ),
      h("div.wager", {}, h("label", {}, this.#stack, this.#field), beside, this.#deal),
    );
    this.set(bet.amount);
  }

  get #amount() {
    return Number(this.#field.value);
  }

  /** @param {number} amount */
  set(amount) {
    this.#field.value = String(Math.min(amount, this.most));
    this.#draw();
  }

  /** @param {number} value */
  add(value) {
    this.set(this.#amount + value);
  }

  /** @param {string} code */
  press(code) {
    const value = CHIPS[Number(code.match(/^Digit(\d)$/)?.[1]) - 1];
    if (value) this.add(value);
    else if (code === "Backspace") this.set(0);
    else if (code === "Enter" || code === "Space") this.#deal.click();
    else return false;
    return true;
  }

  #draw() {
    this.bet.amount = this.#amount;
    fill(this.#stack, chipStack(this.#amount));
    this.#deal.disabled = this.#amount < this.least;
  }
}
