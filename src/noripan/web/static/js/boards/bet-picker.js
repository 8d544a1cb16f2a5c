// Choosing a bet with chips, or by typing it.

import { button, fill, h, iconButton, keycap } from "../dom.js";
import { CHIPS, chip, chipStack } from "../pieces.js";
import { t } from "../words.js";

export class BetPicker {
  #stack = h("span.pile");
  #field = h("input", {
    type: "number",
    inputmode: "numeric",
    min: 1,
    required: true,
    "aria-label": t("Your bet"),
    oninput: () => this.#draw(),
  });
  #deal = button(".gold.deal", { type: "submit", "data-id": "deal" }, t("Deal"), keycap("↵"));

  constructor({ suggested, most }, onBet) {
    this.#field.max = most;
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
      h("div.wager", {}, h("label", {}, this.#stack, this.#field), this.#deal),
    );
    this.set(suggested);
  }

  get #amount() {
    return Number(this.#field.value);
  }

  set(amount) {
    this.#field.value = Math.min(amount, this.#field.max);
    this.#draw();
  }

  add(value) {
    this.set(this.#amount + value);
  }

  press(code) {
    const value = CHIPS[code.match(/^Digit(\d)$/)?.[1] - 1];
    if (value) this.add(value);
    else if (code === "Backspace") this.set(0);
    else if (code === "Enter" || code === "Space") this.#deal.click();
    else return false;
    return true;
  }

  #draw() {
    fill(this.#stack, chipStack(this.#amount));
    this.#deal.disabled = this.#amount < 1;
  }
}
