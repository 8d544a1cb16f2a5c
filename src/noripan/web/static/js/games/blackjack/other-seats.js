// The other players at the table, small: each card is only its rank and suit.

import { h, svg } from "../../dom.js";
import { t } from "../../words.js";
import { cardName } from "./cards.js";
import { betIn } from "./chips.js";

/**
 * @typedef {object} Circumstances
 * @property {boolean} isSettled Until the cards have landed, results stay hidden.
 * @property {boolean} isAway
 * @property {string[]} answer The moves that the seat will make once all have answered.
 */

/** @type {(seat: Server.SeatScene, circumstances: Circumstances) => HTMLElement} */
export function otherSeat(seat, { isSettled, isAway, answer }) {
  const { name, chips, short_tally, hands, bet, status } = seat;
  const net = isSettled ? seat.net : null;
  const note = answerInWords(answer) || (isAway && !hands.length ? t("away") : status);
  return h(
    "section.seat",
    {
      "aria-label": name,
      class: [hands.some((each) => each.active) && "on-turn", isAway && "away"],
    },
    h("p.who", {}, h("b", {}, name), h("span", {}, chips ?? short_tally)),
    h(
      "div.holding",
      { class: hands.length > 1 && "split" },
      hands.map((each, place) => smallHand(each, `${seat.seat} ${place}`, isSettled)),
      h(
        "p.stake",
        {},
        note && h("span.status", {}, note),
        !answer.length && (net ? h("b", { class: net.tone }, net.text) : bet && h("b", {}, bet)),
      ),
    ),
  );
}

/** @param {string[]} moves */
function answerInWords(moves) {
  const last = moves.at(-1);
  if (!last) return "";
  const chips = betIn(moves);
  if (chips) return t("Bets {chips}", { chips });
  return { "sit-out": t("Sitting out"), leave: t("Leaving") }[last] ?? t("Ready");
}

/** @type {(hand: Server.HandScene, who: string, isSettled: boolean) => HTMLElement} */
function smallHand({ cards, points, active, result }, who, isSettled) {
  const outcome = isSettled ? result : null;
  const tiles = cards.map(
    (card, at) =>
      card &&
      h(
        "span",
        { "data-place": `${who} ${at}` },
        h(
          "span.tile",
          { role: "img", "aria-label": cardName(card), class: card.suit },
          card.rank,
          svg("svg", { viewBox: "0 0 10 10" }, suit(card.suit)),
        ),
      ),
  );
  return h(
    "div.small-hand",
    { class: [active && "active", outcome?.tone] },
    tiles,
    points && h("b", { title: outcome?.text }, points),
    outcome && h("span.unseen", {}, outcome.text),
  );
}

/** @param {string} name */
const suit = (name) => svg("use", { href: `#${name}`, width: 10, height: 10 });
