// Labelled figures, as reviews and stats show them.

import { h } from "../../dom.js";

/** @type {(style: string, list: Server.Figure[]) => HTMLElement} */
export function figures(style, list) {
  /** @param {Server.Figure} figure */
  const figure = ({ label, value, tone }) =>
    h("div", { class: tone }, h("dt", {}, label), h("dd", {}, value));
  return h(`dl${style}`, {}, list.map(figure));
}
