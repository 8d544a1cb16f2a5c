// Line plots.

import { fill, h, svg } from "../../dom.js";

const MARGIN = { left: 40, right: 14, top: 14, bottom: 14 };
const HEIGHT = 230;
const MOST_DOTS = 120;
const LETTER_WIDTH = 11;
const PERCENTS = [0, 25, 50, 75, 100];
/** @type {Record<string, number>} */
const STEPS = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1 };

/** @type {(low: number, high: number, from: number, to: number) => (value: number) => number} */
const scale = (low, high, from, to) => (value) =>
  from + ((value - low) / (high - low || 1)) * (to - from);
/** @param {number[][]} points */
const through = (points) =>
  `M${points.map(([x, y]) => `${x.toFixed(1)} ${y.toFixed(1)}`).join("L")}`;

/** @param {number} value */
const inShort = (value) => (Math.abs(value) < 10_000 ? value : `${value / 1000}k`);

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
 * @typedef {object} Course
 * @property {string} title
 * @property {number[][]} lines One alone, or one for each seat.
 * @property {number} own The line that the decisions lie on.
 * @property {number[]} places Where on that line each decision lies.
 * @property {number} baseline
 * @property {boolean} [isPercent]
 * @property {number[]} [marks] Places to letter from A on.
 */

/** @param {number} number From 0. */
export const letter = (number) => String.fromCharCode("A".charCodeAt(0) + number);

/** How a game went. A click or an arrow key calls `onPick` with a decision's number. */
export class CoursePlot {
  #chosen = 0;
  #x = scale(0, 1, 0, 1);

  /**
   * @param {Server.PlotPoint[]} decisions In a long game, only some.
   * @param {Course} course
   * @param {(number: number) => unknown} onPick
   */
  constructor(decisions, course, onPick) {
    this.decisions = decisions;
    this.course = course;
    const last = decisions.length - 1;
    const pick = (/** @type {number} */ at) => onPick(decisions[at].number);
    const onclick = (/** @type {MouseEvent} */ event) => {
      const offset = event.clientX - this.root.getBoundingClientRect().left;
      pick(this.nearest(scale(this.#x(0), this.#x(1), 0, 1)(offset)));
    };
    const onkeydown = (/** @type {KeyboardEvent} */ event) => {
      if (!(event.code in STEPS)) return;
      event.preventDefault();
      pick(Math.min(Math.max(this.#chosen + STEPS[event.code], 0), last));
    };
    const range = { "aria-valuemin": 0, "aria-valuemax": last, "aria-valuenow": 0 };
    this.root = h("div.outlook", { role: "slider", tabindex: 0, ...range, onclick, onkeydown });
    this.show(course);
    new ResizeObserver(() => this.#draw()).observe(this.root);
  }

  /** @param {Course} course */
  show(course) {
    this.course = course;
    this.root.setAttribute("aria-label", course.title);
    this.#draw();
  }

  /** @param {number} number */
  choose(number) {
    const at = this.decisions.findIndex((each) => each.number >= number);
    this.#chosen = at < 0 ? this.decisions.length - 1 : at;
    this.root.setAttribute("aria-valuenow", String(this.#chosen));
    this.#draw();
  }

  /** @param {Server.DecisionRow} decision The chosen one. */
  describe({ when, played, grade_title }) {
    this.root.setAttribute("aria-valuetext", [when, played, grade_title].join(", "));
  }

  /** @param {number} place */
  nearest(place) {
    const { places } = this.course;
    const distance = (/** @type {number} */ number) => Math.abs(places[number] - place);
    return places.reduce(
      (best, _, number) => (distance(number) < distance(best) ? number : best),
      0,
    );
  }

  #draw() {
    const { decisions } = this;
    const { lines, own, places, baseline, isPercent, marks = [] } = this.course;
    const width = this.root.clientWidth;
    if (!width) return;
    const values = [baseline, ...lines[own]].sort((a, b) => a - b);
    const levels = isPercent ? PERCENTS : ticks(values[0], values[values.length - 1]);
    const [right, floor] = [width - MARGIN.right, HEIGHT - MARGIN.bottom];
    const x = scale(0, lines[own].length - 1, MARGIN.left + 8, right);
    this.#x = x;
    const y = scale(levels[0], levels[levels.length - 1], floor, MARGIN.top);
    const drawn = lines.map((line) => line.map((value, at) => [x(at), y(value)]));
    const points = drawn[own];
    /** @type {(style: string, value: number) => SVGElement} */
    const level = (style, value) =>
      svg(`path${style}`, { d: `M${MARGIN.left} ${y(value)}H${right}` });
    const slips = decisions.filter(({ grade }) => grade !== "best").length;
    /** @type {(decision: Server.PlotPoint, at: number) => SVGElement | null} */
    const dot = ({ grade }, at) => {
      if (grade === "best" ? isPercent || decisions.length > MOST_DOTS : slips > MOST_DOTS)
        return null;
      const [cx, cy] = points[places[at]];
      const r = grade === "best" || (isPercent && grade === "fine") ? 3 : 5;
      return svg("circle", { cx, cy, r, "data-grade": grade });
    };
    let lastMark = -Infinity;
    /** @type {(place: number, number: number) => SVGElement[]} */
    const mark = (place, number) => {
      lastMark = Math.max(x(place), lastMark + LETTER_WIDTH);
      const shift = Math.max(0, lastMark + (marks.length - 1 - number) * LETTER_WIDTH - right);
      return [
        svg("path.mark", { d: `M${x(place)} ${MARGIN.top}V${floor}` }),
        svg("text.mark", { x: lastMark - shift, y: MARGIN.top - 3 }, letter(number)),
      ];
    };
    const [cx, cy] = points[places[this.#chosen]];
    const plot = svg(
      "svg.plot",
      { width, height: HEIGHT, "aria-hidden": true },
      levels.map((value) => [
        level(".grid", value),
        svg(
          "text",
          { x: MARGIN.left - 6, y: y(value) + 4 },
          isPercent ? `${value}%` : inShort(value),
        ),
      ]),
      svg("path.area", { d: `${through(points)}V${floor}H${points[0][0]}Z` }),
      level(".baseline", baseline),
      marks.map(mark),
      drawn.map(
        (line, seat) =>
          seat !== own && svg("path.line.rival", { d: through(line), "data-seat": seat }),
      ),
      svg("path.line", { d: through(points), "data-seat": own }),
      svg("path.cursor", { d: `M${cx} ${MARGIN.top}V${floor}` }),
      decisions.map(dot),
      svg("circle.chosen", { cx, cy, r: 9 }),
    );
    fill(this.root, plot);
  }
}
