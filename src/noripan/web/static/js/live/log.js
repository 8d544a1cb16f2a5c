// What has happened at a table, newest first.

import { h } from "../dom.js";
import { t } from "../words.js";

const LINES_KEPT = 60;

export class Log {
  #list = h("ol");
  /** @type {WeakMap<Element, string>} The scene that each line led to. */
  #scenes = new WeakMap();

  constructor() {
    const title = t("What has happened");
    const properties = { "aria-label": title, tabindex: 0 };
    this.root = h("section.log", properties, h("h2", {}, title), this.#list);
  }

  get isEmpty() {
    return !this.#list.firstChild;
  }

  /** @param {import("../games/adapter.js").Frame<Server.Scene>} frame */
  add({ scene, event, news }) {
    const line = h("li", { "data-event": event }, news);
    this.#scenes.set(line, JSON.stringify(scene));
    this.#list.prepend(line);
    this.#list.children[LINES_KEPT]?.remove();
  }

  /**
   * Forget all that happened after the table looked like this.
   * @param {Server.Scene} scene
   */
  rewindTo(scene) {
    const wanted = JSON.stringify(scene);
    for (const line of [...this.#list.children]) {
      if (this.#scenes.get(line) === wanted) return;
      line.remove();
    }
  }
}
