// Everyone's chance of winning, above the table. It follows play, and play never waits for it.

import { button, fill, h } from "../dom.js";
import { toggle } from "../forms.js";
import { memory } from "../memory.js";
import { call, Refusal } from "../server.js";
import { confirm } from "../shell.js";
import { t } from "../words.js";

export class WinBar {
  root = h("div.win-bar", { role: "group", hidden: true });
  /** @type {Server.TableView | null} */
  #table = null;
  #isAsking = false;
  #isBehind = false;
  #shares = h("ul");
  #offer = button(
    ".anytime",
    { "data-id": "chances", onclick: () => this.#accept() },
    t("Show the chances"),
  );

  /** @param {string} link */
  constructor(link) {
    this.link = link;
  }

  get isOffered() {
    return Boolean(this.#table?.hints && this.#table.has_chances);
  }

  /** @param {Server.TableView} table */
  place(table) {
    this.#table = table;
    this.root.hidden = !this.isOffered || Boolean(memory.get("no win bar"));
  }

  toggle() {
    return toggle(t("Chance bar"), null, !this.root.hidden, (on) => {
      memory.set("no win bar", !on);
      this.root.hidden = !on;
      this.refresh();
    });
  }

  /** One request at a time: moves made meanwhile are covered by the next. */
  async refresh() {
    this.#isBehind = true;
    if (this.#isAsking) return;
    this.#isAsking = true;
    try {
      while (this.#isBehind && !this.root.hidden) {
        this.#isBehind = false;
        this.#draw(await call("chances", { table: this.link }));
      }
    } catch (error) {
      // The table itself tells of a lost connection, or of hints turned off.
      if (!(error instanceof Refusal)) throw error;
      fill(this.root);
    } finally {
      this.#isAsking = false;
    }
  }

  async #accept() {
    const warning = t("They count as a hint, and keep this game out of your high scores.");
    if (!(await confirm(t("Show the chances"), warning, t("Show the chances"), t("Cancel"))))
      return;
    await call("chances", { table: this.link, as_hint: true });
    await this.refresh();
  }

  /** @param {Server.WinBar | null} bar Null until the host has taken a hint. */
  #draw(bar) {
    const content = bar ? this.#shares : !this.#table?.is_over && this.#offer;
    if (this.root.firstChild !== content) fill(this.root, content);
    if (!bar) return;
    this.root.setAttribute("aria-label", bar.title);
    // The same elements throughout, so that their widths slide.
    const items = this.#shares.children;
    if (items.length !== bar.shares.length)
      fill(
        this.#shares,
        bar.shares.map((_, seat) => h("li", { "data-seat": seat })),
      );
    for (const [seat, { name, chance, figure }] of bar.shares.entries()) {
      const item = /** @type {HTMLElement} */ (items[seat]);
      item.style.setProperty("--share", String(chance));
      item.title = `${name} ${figure}`;
      fill(item, h("span", {}, name), h("b", {}, figure));
    }
  }
}
