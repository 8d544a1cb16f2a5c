// A board with the coach's panel beside it, as tables, drills and reviews all show it.

import { fill, h, iconButton } from "../dom.js";
import { t } from "../words.js";
import { BlackjackBoard } from "./blackjack.js";
import { YachtBoard } from "./yacht.js";

export class Stage {
  coach = h("section.coach", { "aria-label": t("Coach") });
  side = h("div.side", {}, this.coach);

  constructor(game, on) {
    this.board = game === "yacht" ? new YachtBoard(on) : new BlackjackBoard(on);
    // A clicked button takes no focus, so that Space and Enter go on meaning "roll" and "deal".
    const onmousedown = (event) => {
      if (!event.target.closest("button")) return;
      event.preventDefault();
      document.getElementById("screen").focus({ preventScroll: true });
    };
    const grid = h(`div.stage.${game}`, { onmousedown }, this.board.parts, this.side);
    this.root = h("div.stage-box", {}, grid);
  }

  /** Show the coach's view of each move. A tap on one gets it ready. */
  showHint(hint) {
    const onPick = (move) => {
      this.board.prepare(move);
      if (getComputedStyle(this.coach).position === "absolute") fill(this.coach);
    };
    const close = iconButton("close", t("Close"), () => fill(this.coach));
    fill(this.coach, h("header", {}, h("h2", {}, t("Coach")), close), hintLines(hint, { onPick }));
    this.board.advise(hint.lines[0].move);
  }
}

export function hintLines({ lines, value_title, notes }, { onPick, played } = {}) {
  const item = (line) => {
    const content = [
      h("b.what", {}, line.label, line.label === played && h("em", {}, t("your move"))),
      h("span.value", {}, line.gives_up && h("small", {}, line.gives_up), line.value),
      line.why && h("span.why", {}, line.why),
    ];
    const row = onPick
      ? h("button", { type: "button", onclick: () => onPick(line.move) }, content)
      : h("div", {}, content);
    return h("li", { class: !line.gives_up && "best" }, row);
  };
  return h(
    "div.hint",
    {},
    h("p.unit", {}, value_title),
    h("ol", {}, lines.map(item)),
    notes.map((note) => h("p.note", {}, note)),
  );
}

export const spokenHint = ({ lines: [best] }) =>
  t("The best move: {move}. {why}", { move: best.label, why: best.why });
