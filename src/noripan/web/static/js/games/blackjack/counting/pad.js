// Keys for giving a count. A phone's own number pad has no minus.

import { button, fill, h, icon } from "../../../dom.js";
import { t } from "../../../words.js";

const MOST_DIGITS = 3;

export class CountPad {
  #digits = "";
  #isNegative = false;
  #shown = h("output");
  #send = button(".gold", { onclick: () => this.#give() }, t("Answer"));

  /** @param {(count: number) => unknown} onGiven */
  constructor(onGiven) {
    this.onGiven = onGiven;
    /** @type {(code: string, label: string | Element, name?: string) => HTMLElement} */
    const key = (code, label, name) =>
      button("", { "aria-label": name, onclick: () => this.press(code) }, label);
    const keys = h(
      "div.keys-of-pad",
      // A clicked key takes no focus, so that Enter goes on meaning "answer".
      { onmousedown: (event) => event.preventDefault() },
      [..."1234567890"].map((digit) => key(`Digit${digit}`, digit)),
      key("Minus", "+/−", t("Plus or minus")),
      key("Backspace", icon("erase"), t("Erase")),
      this.#send,
    );
    this.root = h("div.count-pad", {}, this.#shown, keys);
    this.#draw();
  }

  /** @param {string} code */
  press(code) {
    if (/^Digit\d$/.test(code))
      this.#digits = String(Number(this.#digits + code.slice(-1))).slice(0, MOST_DIGITS);
    else if (code === "Minus" || code === "NumpadSubtract") this.#isNegative = !this.#isNegative;
    else if (code === "Backspace" && this.#digits) this.#digits = this.#digits.slice(0, -1);
    else if (code === "Backspace") this.#isNegative = false;
    else if (code === "Enter") this.#give();
    else return false;
    this.#draw();
    return true;
  }

  #give() {
    if (this.#digits) this.onGiven(Number(`${this.#isNegative ? "-" : ""}${this.#digits}`));
  }

  #draw() {
    fill(this.#shown, `${this.#isNegative ? "−" : ""}${this.#digits || "?"}`);
    this.#send.disabled = !this.#digits;
  }
}
