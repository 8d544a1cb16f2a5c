// Dice, cards and chips, drawn in SVG.

import { animate, h, isStill, svg } from "./dom.js";
import { t } from "./words.js";

const corners = (low, high) => [
  [low, low],
  [high, low],
  [low, high],
  [high, high],
];
const PIPS = {
  1: [[50, 50]],
  2: [[71, 29], [29, 71]],
  3: [[72, 28], [50, 50], [28, 72]],
  4: corners(29, 71),
  5: [...corners(28, 72), [50, 50]],
  6: [[30, 26], [70, 26], [30, 50], [70, 50], [30, 74], [70, 74]],
};

/** A die showing `face`, or the outline of one yet to be thrown. */
export function die(face) {
  const body = { x: 1, y: 1, width: 98, height: 98, rx: 20 };
  return svg(
    "svg.die",
    { viewBox: "0 0 100 104", "aria-hidden": true, "data-face": face ?? "none" },
    face && svg("rect.edge", { ...body, y: 5 }),
    svg("rect.body", body),
    PIPS[face]?.map(([cx, cy]) => svg("circle", { cx, cy, r: face === 1 ? 15 : 9.5 })),
  );
}

export const tossedDice = () => [5, 6, 1, 4, 3].map(die);

const sides = (...heights) =>
  heights.flatMap((y) => [
    [35, y],
    [65, y],
  ]);
const middle = (...heights) => heights.map((y) => [50, y]);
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

function spot(suit, x, y, size) {
  const transform = y > 70 && `rotate(180 ${x} ${y})`;
  const box = { x: x - size / 2, y: y - size / 2, width: size, height: size };
  return svg("use", { href: `#${suit}`, ...box, transform });
}

function picture({ rank, suit }) {
  if (rank === "A") return spot(suit, 50, 70, 46);
  if (SPOTS[rank]) return SPOTS[rank].map(([x, y]) => spot(suit, x, y, 19));
  return [
    svg("rect.frame", { x: 24, y: 12, width: 52, height: 116, rx: 3 }),
    [null, UPSIDE_DOWN].map((transform) => svg("use", { href: `#court-${rank}`, transform })),
    svg("path.belt", { d: "M24 70h52" }),
  ];
}

function cardName({ rank, suit }) {
  const ranks = { A: t("ace"), J: t("jack"), Q: t("queen"), K: t("king") };
  const suits = {
    spades: t("spades"),
    hearts: t("hearts"),
    clubs: t("clubs"),
    diamonds: t("diamonds"),
  };
  return t("{rank} of {suit}", { rank: ranks[rank] ?? rank, suit: suits[suit] });
}

/** A playing card, face down if `card` is null. */
export function playingCard(card) {
  const index = (transform) =>
    svg(
      "g",
      { transform },
      svg("text", { x: 13, y: 23, class: card.rank === "10" && "ten" }, card.rank),
      spot(card.suit, 13, 35, 14),
    );
  return svg(
    "svg.card",
    {
      viewBox: "0 0 100 140",
      role: "img",
      "aria-label": card ? cardName(card) : t("a card face down"),
      class: card?.suit,
    },
    svg("rect.stock", { x: 0.4, y: 0.4, width: 99.2, height: 139.2, rx: 8 }),
    card ? [picture(card), index(null), index(UPSIDE_DOWN)] : svg("use", { href: "#card-back" }),
  );
}

export const CHIPS = [1, 5, 25, 100, 500];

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

/** A stack that looks like this many chips. */
export function chipStack(amount) {
  const values = [];
  for (const value of [...CHIPS].reverse()) {
    for (; amount >= value && values.length < TALLEST_STACK; amount -= value) values.push(value);
  }
  const layers = values.map((value, level) => h("span", { "--level": level }, chip(value)));
  return h("span.stack", {}, layers);
}

const CONFETTI = ["#f0c766", "#fff6dc", "#e2555f", "#6fd3a8", "#7db7f0"];

export function confetti(over) {
  if (isStill()) return;
  const shower = h("div.confetti", { "aria-hidden": true });
  over.append(shower);
  const { width, height } = shower.getBoundingClientRect();
  const falls = Array.from({ length: 70 }, (_, number) => {
    const piece = h("i", { "--colour": CONFETTI[number % CONFETTI.length] });
    shower.append(piece);
    const x = Math.random() * width;
    const end = `translate(${x + Math.random() * 160 - 80}px, ${height + 20}px)`;
    const path = [
      { transform: `translate(${x}px, 0) rotate3d(1, 1, 1, 0deg)` },
      { transform: `${end} rotate3d(1, 1, 1, 900deg)` },
    ];
    const options = { delay: Math.random() * 500, easing: "ease-in" };
    return animate(piece, path, 1200 + Math.random() * 900, options);
  });
  Promise.all(falls).then(() => shower.remove());
}
