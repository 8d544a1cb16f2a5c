// The Yacht score card. Where it is narrow, only the `viewed` player's column shows.

import { fill, h, icon, svg } from "../../dom.js";
import { t } from "../../words.js";
import { die } from "./dice.js";

/** @import { Children, Properties } from "../../dom.js" */
/** @typedef {(player: Server.PlayerScene, seat: number) => Children} CellContent */

// Each lower box's emblem: x and y of its dots, and 1 for a hollow one.
/** @type {Record<string, number[][]>} */
// biome-ignore format: one box to a line
const EMBLEMS = {
  "one-pair": [[7, 10], [13, 10]],
  "two-pairs": [[7, 7], [13, 7], [7, 13, 1], [13, 13, 1]],
  "three-of-a-kind": [[10, 6.5], [6.5, 13], [13.5, 13]],
  "four-of-a-kind": [[6.5, 6.5], [13.5, 6.5], [6.5, 13.5], [13.5, 13.5]],
  "full-house": [[7.3, 7, 1], [12.7, 7, 1], [4.8, 13], [10, 13], [15.2, 13]],
  "small-straight": [[4.6, 14.5], [8.2, 11.5], [11.8, 8.5], [15.4, 5.5]],
  "large-straight": [[4, 16], [7, 13], [10, 10], [13, 7], [16, 4]],
  yacht: [[10, 4.6], [15.3, 8.5], [13.3, 14.8], [6.7, 14.8], [4.7, 8.5]],
  chance: [[5.5, 5.5], [14.5, 5.5, 1], [10, 10], [5.5, 14.5, 1], [14.5, 14.5]],
};

/** @param {string} box */
function emblem(box) {
  return svg(
    "svg.emblem",
    { viewBox: "0 0 20 20", "aria-hidden": true },
    svg("rect", { width: 20, height: 20, rx: 4.5 }),
    EMBLEMS[box]?.map(([cx, cy, hollow]) =>
      svg("circle", { cx, cy, r: 2, class: hollow === 1 && "hollow" }),
    ),
  );
}

/** @type {(scene: Server.YachtScene, player: Server.PlayerScene) => string} */
const total = ({ target }, player) =>
  target === null ? `${player.total}` : `${player.total} / ${target}`;

/**
 * @param {Server.YachtScene} scene
 * @param {{ viewed: number, advised: string | null, onScore?: (move: string) => unknown }} state
 */
export function scoreCard(scene, { viewed, advised, onScore }) {
  const { players, rows } = scene;
  /** @type {(content: CellContent, role?: string) => Children} */
  const cells = (content, role = "cell") =>
    players.map((player, seat) => {
      const classes = [seat === viewed && "viewed", seat === scene.seat && "on-turn"];
      return h("div.cell", { role, class: classes, "data-seat": seat }, content(player, seat));
    });
  /** @type {(style: string, title: Children, content: CellContent, properties?: Properties) => Children} */
  const line = (style, title, content, properties = {}) =>
    h(
      `div.row${style}`,
      { role: "row", ...properties },
      h("div.label", { role: "rowheader" }, title),
      cells(content),
    );

  /** @type {(row: Server.CardRow, seat: number) => Children} */
  const entry = (row, seat) => {
    const written = row.scores[seat];
    if (written !== null) return h("b", { class: !written && "zero" }, written);
    if (seat !== scene.seat || row.preview === null) return null;
    const classes = ["preview", !row.preview && "zero"];
    if (!onScore) return h("span", { class: classes }, row.preview);
    const label = t("Score {points} in {box}", { points: row.preview, box: row.title });
    const onclick = () => onScore(row.move);
    const properties = { type: "button", "data-id": row.box, "aria-label": label, onclick };
    return h("button", { ...properties, "data-enter-only": true, class: classes }, row.preview);
  };
  /** @type {(row: Server.CardRow, place: number) => Children} */
  const boxLine = (row, place) =>
    line(
      "",
      [row.upper ? die(place + 1) : emblem(row.box), h("span", {}, row.title)],
      (_, seat) => entry(row, seat),
      {
        "data-box": row.box,
        "data-reach": true,
        class: [
          row.move === advised && viewed === scene.seat && "advised",
          row.scores[viewed] !== null && "filled",
        ],
      },
    );

  /** @type {CellContent} */
  const subtotal = (player) =>
    scene.bonus ? `${player.subtotal}/${scene.bonus_at}` : player.subtotal;
  const bonusTitle = t("Bonus +{points}", { points: scene.bonus });
  /** @type {CellContent} */
  const name = (player) => [
    player.is_winner && icon("crown"),
    h("span", { title: player.name }, player.name),
  ];
  return h(
    "div.score-card",
    { role: "table", "aria-label": t("Score card"), "--players": players.length },
    h(
      "div.row.names",
      { role: "row" },
      h("div.label", { role: "columnheader" }, t("Turn {turn} of {turns}", scene)),
      cells(name, "columnheader"),
    ),
    h(
      "div.section.upper",
      { role: "rowgroup" },
      rows.filter((row) => row.upper).map(boxLine),
      line(".sum", t("Subtotal"), subtotal),
      scene.bonus > 0 && line(".sum", bonusTitle, (player) => player.bonus ?? "–"),
    ),
    h(
      "div.section.lower",
      { role: "rowgroup" },
      rows.filter((row) => !row.upper).map(boxLine),
      scene.has_extra_bonus && line(".sum", t("Extra yachts"), (player) => player.extra_bonus),
    ),
    line(".total", t("Total"), (player) => total(scene, player)),
  );
}

/** Everyone's total at a glance. A tap shows that player's card. */
export class PlayerStrip {
  root = h("div.players", { role: "group", "aria-label": t("Players") });
  /** @type {HTMLElement[]} Kept between drawings, so that a tap works while others are moving. */
  #buttons = [];

  /** @param {(seat: number) => void} onView */
  constructor(onView) {
    this.onView = onView;
  }

  /** @type {(scene: Server.YachtScene, viewed: number, away?: boolean[]) => void} */
  draw(scene, viewed, away = []) {
    const buttons = scene.players.map((player, seat) => {
      const properties = { type: "button", "data-id": `player ${seat}`, "data-seat": seat };
      const onclick = () => this.onView(seat);
      const button = this.#buttons[seat] ?? h("button.player.anytime", { ...properties, onclick });
      button.setAttribute("aria-pressed", String(seat === viewed));
      button.classList.toggle("on-turn", seat === scene.seat);
      button.classList.toggle("away", Boolean(away[seat]));
      fill(
        button,
        h("span.name", {}, player.name),
        h("b", {}, player.is_winner && icon("crown"), total(scene, player)),
        away[seat] && h("span.unseen", {}, t("away")),
      );
      return button;
    });
    this.#buttons = buttons;
    this.root.classList.toggle("for-points", buttons.length === 1 && scene.target === null);
    fill(this.root, buttons);
  }
}
