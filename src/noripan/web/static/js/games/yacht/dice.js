// Dice, drawn in SVG.

import { svg } from "../../dom.js";

/** @type {(low: number, high: number) => number[][]} */
const corners = (low, high) => [
  [low, low],
  [high, low],
  [low, high],
  [high, high],
];
/** @type {Record<number, number[][]>} */
// biome-ignore format: one face to a line
const PIPS = {
  1: [[50, 50]],
  2: [[71, 29], [29, 71]],
  3: [[72, 28], [50, 50], [28, 72]],
  4: corners(29, 71),
  5: [...corners(28, 72), [50, 50]],
  6: [[30, 26], [70, 26], [30, 50], [70, 50], [30, 74], [70, 74]],
};

/**
 * A die showing `face`, or the outline of one yet to be thrown.
 * @param {number | null} face
 */
export function die(face) {
  const body = { x: 1, y: 1, width: 98, height: 98, rx: 20 };
  return svg(
    "svg.die",
    { viewBox: "0 0 100 104", "aria-hidden": true, "data-face": face ?? "none" },
    face && svg("rect.edge", { ...body, y: 5 }),
    svg("rect.body", body),
    face && PIPS[face].map(([cx, cy]) => svg("circle", { cx, cy, r: face === 1 ? 15 : 9.5 })),
  );
}

export const art = () => [5, 6, 1, 4, 3].map(die);
