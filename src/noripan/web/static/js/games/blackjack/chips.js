// Chips, drawn in SVG.

import { h, svg } from "../../dom.js";

export const CHIPS = [1, 5, 25, 100, 500];

/** @param {number} value */
export function chip(value) {
  return svg(
    "svg.chip",
    { viewBox: "0 0 60 60", "aria-hidden": true, "data-value": value },
    svg("circle.clay", { cx: 30, cy: 30, r: 29 }),
    svg("circle.notches", { cx: 30, cy: 30, r: 25.5, pathLength: 48 }),
    svg("circle.inlay", { cx: 30, cy: 30, r: 18 }),
    svg("text", { x: 30, y: 35.5 }, value),
  );
}

const TALLEST_STACK = 6;

/**
 * A stack that looks like this many chips.
 * @param {number} amount
 */
export function chipStack(amount) {
  const values = [];
  for (const value of [...CHIPS].reverse()) {
    for (; amount >= value && values.length < TALLEST_STACK; amount -= value) values.push(value);
  }
  const layers = values.map((value, level) => h("span", { "--level": level }, chip(value)));
  return h("span.stack", {}, layers);
}

/**
 * How much these moves bet, in writing, if they do.
 * @param {string[]} moves
 */
export function betIn(moves) {
  const chips = moves.at(-1)?.match(/^bet (\d+)$/)?.[1];
  return chips && Number(chips).toLocaleString("en");
}
