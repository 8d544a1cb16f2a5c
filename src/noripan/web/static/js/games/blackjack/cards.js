// Playing cards, drawn in SVG.

import { svg } from "../../dom.js";
import { t } from "../../words.js";
import { chipStack } from "./chips.js";

/** @param {number[]} heights */
const sides = (...heights) =>
  heights.flatMap((y) => [
    [35, y],
    [65, y],
  ]);
/** @param {number[]} heights */
const middle = (...heights) => heights.map((y) => [50, y]);
/** @type {Record<string, number[][]>} */
const SPOTS = {
  2: middle(34, 106),
  3: middle(34, 70, 106),
  4: sides(34, 106),
  5: [...sides(34, 106), ...middle(70)],
  6: sides(34, 70, 106),
  7: [...sides(34, 70, 106), ...middle(52)],
  8: [...sides(34, 70, 106), ...middle(52, 88)],
  9: [...sides(34, 58, 82, 106), ...middle(70)],
  10: [...sides(34, 58, 82, 106), ...middle(46, 94)],
};
const UPSIDE_DOWN = "rotate(180 50 70)";

/** @type {(suit: string, x: number, y: number, size: number) => SVGElement} */
function spot(suit, x, y, size) {
  const transform = y > 70 && `rotate(180 ${x} ${y})`;
  const box = { x: x - size / 2, y: y - size / 2, width: size, height: size };
  return svg("use", { href: `#${suit}`, ...box, transform });
}

/** @param {Server.PlayingCard} card */
function picture({ rank, suit }) {
  if (rank === "A") return spot(suit, 50, 70, 46);
  if (SPOTS[rank]) return SPOTS[rank].map(([x, y]) => spot(suit, x, y, 19));
  return [
    svg("rect.frame", { x: 24, y: 12, width: 52, height: 116, rx: 3 }),
    [null, UPSIDE_DOWN].map((transform) => svg("use", { href: `#court-${rank}`, transform })),
    svg("path.belt", { d: "M24 70h52" }),
  ];
}

/** @param {Server.PlayingCard} card */
export function cardName({ rank, suit }) {
  /** @type {Record<string, string>} */
  const ranks = { A: t("ace"), J: t("jack"), Q: t("queen"), K: t("king") };
  const suits = {
    spades: t("spades"),
    hearts: t("hearts"),
    clubs: t("clubs"),
    diamonds: t("diamonds"),
  };
  return t("{rank} of {suit}", { rank: ranks[rank] ?? rank, suit: suits[suit] });
}

/** @type {(card: Server.PlayingCard, transform: string | null) => SVGElement} */
function corner({ rank, suit }, transform) {
  const index = svg("text", { x: 13, y: 23, class: rank === "10" && "ten" }, rank);
  return svg("g", { transform }, index, spot(suit, 13, 35, 14));
}

/**
 * A playing card, face down if `card` is null.
 * @param {Server.PlayingCard | null} card
 */
export function playingCard(card) {
  return svg(
    "svg.card",
    {
      viewBox: "0 0 100 140",
      role: "img",
      "aria-label": card ? cardName(card) : t("a card face down"),
      class: card?.suit,
    },
    svg("rect.stock", { x: 0.4, y: 0.4, width: 99.2, height: 139.2, rx: 8 }),
    card
      ? [picture(card), corner(card, null), corner(card, UPSIDE_DOWN)]
      : svg("use", { href: "#card-back" }),
  );
}

export const ace = () => playingCard({ rank: "A", suit: "spades" });

export const art = () => [
  chipStack(400),
  playingCard({ rank: "K", suit: "hearts" }),
  ace(),
  chipStack(1050),
];
