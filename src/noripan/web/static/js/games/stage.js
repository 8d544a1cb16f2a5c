// A board with the coach's panel beside it, as tables, drills and reviews all show it.

import { byId, fill, h, iconButton } from "../dom.js";
import { hasJustChanged } from "../taps.js";
import { t } from "../words.js";

export class Stage {
  coach = h("section.coach", { "aria-label": t("Coach"), "data-cover": true });
  side = h("div.side", {}, this.coach);

  /**
   * @param {import("./plays.js").Play} game
   * @param {import("./adapter.js").Handlers} on
   */
  constructor(game, on) {
    this.board = new game.Board(on);
    const grid = h(`div.stage.${game.name}`, {}, this.board.parts, this.side);
    // A clicked button takes no focus, so that Space and Enter go on meaning "roll" and "deal".
    grid.addEventListener("mousedown", (event) => {
      if (!(event.target instanceof Element && event.target.closest("button"))) return;
      event.preventDefault();
      byId("screen").focus({ preventScroll: true });
    });
    this.root = h("div.stage-box", {}, grid);
  }

  /** @param {string} moment Names the position, so that a tap meant for the last one is ignored. */
  setMoment(moment) {
    this.root.dataset.moment = moment;
  }

  get hasJustChanged() {
    return hasJustChanged(this.root);
  }

  /**
   * Show the coach's view of each move. A tap on one gets it ready.
   * @param {Server.Hint} hint
   */
  showHint(hint) {
    const onPick = (/** @type {string} */ move) => {
      this.board.prepare(move);
      const isShortOfRoom = getComputedStyle(this.side).display === "contents";
      if (isShortOfRoom) fill(this.coach);
    };
    this.showCoach(h("h2", {}, t("Coach")), hintLines(hint, { onPick }));
    this.board.advise(hint.lines[0].move);
  }

  /** @type {(heading: HTMLElement, content: HTMLElement) => void} */
  showCoach(heading, content) {
    const close = iconButton("close", t("Close"), () => fill(this.coach));
    fill(this.coach, h("header", {}, heading, close), content);
  }
}

/**
 * @param {Server.Hint} hint
 * @param {{ onPick?: (move: string) => void, played?: string }} options `played` is a move's token.
 */
export function hintLines(hint, { onPick, played }) {
  const { lead, lines, loss_title, value_title, aside_title, notes } = hint;
  /** @type {HTMLElement[]} */
  const items = lines.map((line, place) => {
    const why = h("span.why", {}, line.why.replace(/ (?=\d+%)/g, "\u00a0")); // a name keeps its figure
    // Where there is room for one reason only, the first tap on a move shows its reason.
    const onclick = () => {
      if (!line.why || why.offsetParent) return onPick?.(line.move);
      for (const item of items) item.classList.toggle("explained", item === items[place]);
    };
    const content = [
      h("b.what", {}, line.label, line.move === played && h("em", {}, t("your move"))),
      h(
        "span.value",
        {},
        line.gives_up && h("small.cost", {}, line.gives_up),
        h("span", {}, line.value),
      ),
      line.why && why,
      line.aside && h("small.aside", {}, `${aside_title} ${line.aside}`),
    ];
    const row = onPick ? h("button", { type: "button", onclick }, content) : h("div", {}, content);
    return h("li", { class: !line.gives_up && "best" }, row);
  });
  items[0].classList.add("explained");
  return h(
    "div.hint",
    {},
    lead.length > 0 && h("p.lead", {}, lead.join(" ")),
    h("p.unit", {}, h("span.cost", {}, loss_title), h("span", {}, value_title)),
    h("ol", {}, items),
    notes.map((note) => h("p.note", {}, note)),
  );
}

/** @param {Server.Hint} hint */
export const spokenHint = ({ lead, lines: [best] }) =>
  lead.join(" ") || t("The best move: {move}. {why}", { move: best.label, why: best.why });
