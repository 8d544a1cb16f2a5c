// Line plots.

import { fill, h, svg } from "../dom.js";

const MARGIN = { left: 40, right: 14, top: 14, bottom: 14 };
const HEIGHT = 230;
const MOST_PLAIN_DOTS = 120;
/** @type {Record<string, number>} */
const STEPS = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1 };

/** @type {(low: number, high: number, from: number, to: number) => (value: number) => number} */
const scale = (low, high, from, to) => (value) =>
  from + ((value - low) / (high - low || 1)) * (to - from);
/** @param {number[][]} points */
const through = (points) =>
  `M${points.map(([x, y]) => `${x.toFixed(1)} ${y.toFixed(1)}`).join("L")}`;

/**
 * Round values that span `low` to `high` in about four steps.
 * @type {(low: number, high: number) => number[]}
 */
function ticks(low, high) {
  const rough = Math.max(high - low, 2) / 4;
  const unit = 10 ** Math.floor(Math.log10(rough));
  const step = unit * ([1, 2, 5].find((times) => times * unit >= rough) ?? 10);
  const first = Math.floor(low / step);
  const count = Math.max(Math.ceil(high / step) - first, 1) + 1;
  return Array.from({ length: count }, (_, at) => (first + at) * step);
}

/** @type {(values: number[], label: string) => SVGElement} */
export function sparkline(values, label) {
  const x = scale(0, values.length - 1, 0, 300);
  const y = scale(0, Math.max(...values), 56, 4);
  const line = through(values.map((value, at) => [x(at), y(value)]));
  return svg(
    "svg.plot.spark",
    { viewBox: "0 0 300 60", preserveAspectRatio: "none", role: "img", "aria-label": label },
    svg("path.area", { d: `${line}V60H0Z` }),
    svg("path.line", { d: line }),
  );
}

/**
 * The outlook after each decision, and on to `end`, the result.
 * A click or an arrow key calls `onPick` with a decision's number.
 */
export class OutlookPlot {
  #chosen = 0;
  #x = scale(0, 1, 0, 1);

  /**
   * @param {{ decisions: Server.DecisionRow[], baseline: number, end: number, label: string }} course
   * @param {(number: number) => unknown} onPick
   */
  constructor({ decisions, baseline, end, label }, onPick) {
    this.decisions = decisions;
    this.baseline = baseline;
    this.end = end;
    const last = decisions.length - 1;
    const pick = (/** @type {number} */ number) => onPick(Math.min(Math.max(number, 0), last));
    const onclick = (/** @type {MouseEvent} */ event) => {
      const offset = event.clientX - this.root.getBoundingClientRect().left;
      pick(Math.round(scale(this.#x(0), this.#x(last), 0, last)(offset)));
    };
    const onkeydown = (/** @type {KeyboardEvent} */ event) => {
      if (!(event.code in STEPS)) return;
      event.preventDefault();
      pick(this.#chosen + STEPS[event.code]);
    };
    const range = { "aria-valuemin": 0, "aria-valuemax": last, "aria-valuenow": 0 };
    this.root = h("div.outlook", {
      role: "slider",
      tabindex: 0,
      "aria-label": label,
      ...range,
      onclick,
      onkeydown,
    });
    new ResizeObserver(() => this.#draw()).observe(this.root);
  }

  /** @param {number} number */
  choose(number) {
    const { when, played, grade_title } = this.decisions[number];
    this.#chosen = number;
    this.root.setAttribute("aria-valuenow", String(number));
    this.root.setAttribute("aria-valuetext", [when, played, grade_title].join(", "));
    this.#draw();
  }

  #draw() {
    const { decisions, baseline, end } = this;
    const width = this.root.clientWidth;
    const outlooks = decisions.map((each) => each.outlook);
    if (outlooks.at(-1) !== end) outlooks.push(end);
    const values = [baseline, ...outlooks].sort((a, b) => a - b);
    const levels = ticks(values[0], values[values.length - 1]);
    const [right, floor] = [width - MARGIN.right, HEIGHT - MARGIN.bottom];
    const x = scale(0, outlooks.length - 1, MARGIN.left + 8, right);
    this.#x = x;
    const y = scale(levels[0], levels[levels.length - 1], floor, MARGIN.top);
    const points = outlooks.map((outlook, at) => [x(at), y(outlook)]);
    /** @type {(style: string, value: number) => SVGElement} */
    const level = (style, value) =>
      svg(`path${style}`, { d: `M${MARGIN.left} ${y(value)}H${right}` });
    /** @param {Server.DecisionRow} decision */
    const dot = ({ number, grade }) => {
      if (grade === "best" && decisions.length > MOST_PLAIN_DOTS) return null;
      const [cx, cy] = points[number];
      return svg("circle", { cx, cy, r: grade === "best" ? 3 : 5, "data-grade": grade });
    };
    const [cx, cy] = points[this.#chosen];
    const plot = svg(
      "svg.plot",
      { width, height: HEIGHT, "aria-hidden": true },
      levels.map((value) => [
        level(".grid", value),
        svg("text", { x: MARGIN.left - 6, y: y(value) + 4 }, value),
      ]),
      svg("path.area", { d: `${through(points)}V${floor}H${points[0][0]}Z` }),
      level(".baseline", baseline),
      svg("path.line", { d: through(points) }),
      svg("path.cursor", { d: `M${cx} ${MARGIN.top}V${floor}` }),
      decisions.map(dot),
      svg("circle.chosen", { cx, cy, r: 9 }),
    );
    fill(this.root, plot);
  }
}
