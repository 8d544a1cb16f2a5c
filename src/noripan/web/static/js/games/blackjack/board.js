// The blackjack board: a scene drawn as cards on felt.

import { animate, fill, findAll, h, pause, svg } from "../../dom.js";
import { t } from "../../words.js";
import { playingCard } from "./cards.js";
import { chip, chipStack } from "./chips.js";
import { Controls } from "./controls.js";
import { otherSeat } from "./other-seats.js";

/** @import { BoardState, Frame, Handlers } from "../adapter.js" */
/** @typedef {Map<string | undefined, { card: Element, isDown: boolean, box: DOMRect }>} Layout */

const CORNER = 0.28; // of a card's width
const MILLISECONDS_BEFORE_THE_NEXT_PLAYER = 700;

export class BlackjackBoard {
  /** @type {Server.BlackjackScene | null} */
  #shown = null;
  /** @type {BoardState} */
  #state = {};
  /** @type {number | undefined} The seat whose hand is large. */
  #near;
  #standing = h("div.standing");
  #shoe = h("div.shoe");
  #dealer = h("div.dealer");
  #others = h("div.others");
  #middle = h("div.middle");
  #hands = h("div.hands");
  #felt = h(
    "div.baize.felt",
    {},
    this.#standing,
    this.#shoe,
    this.#dealer,
    this.#others,
    this.#middle,
    h("div.own", {}, this.#hands),
  );
  #controls;

  /** @param {Handlers} on */
  constructor(on) {
    this.#controls = new Controls(on);
    this.parts = [this.#felt, this.#controls.root];
  }

  /** @type {(frame: Frame<Server.BlackjackScene>, state?: BoardState) => Promise<void>} */
  async show({ scene, event }, state = {}) {
    const before = this.#shown;
    const cardsBefore = this.#cardsOnTable();
    const isNew = JSON.stringify(scene) !== JSON.stringify(before);
    this.#shown = scene;
    this.#state = state;
    const next = this.#seatToShow();
    // On one device a player sees the card that ended their turn before the next takes over.
    const lingers = isNew && event === "draw" && this.#isOwnDevice && this.#isSeated(this.#near);
    if (!lingers) this.#near = next;
    if (isNew) {
      if (event === "draw" && before?.phase === "dealer") await pause(260);
      this.#drawTable({ isSettled: false });
      await this.#moveCards(cardsBefore, event);
    }
    this.#drawTable({ isSettled: true });
    if (this.#near !== next) {
      await pause(MILLISECONDS_BEFORE_THE_NEXT_PLAYER);
      this.#near = next;
      this.#drawTable({ isSettled: true });
    }
    const own = this.#own;
    this.#controls.draw(own, state, {
      name: this.#isOwnDevice && this.#people > 1 ? own.name : null,
      hasCompany: this.#people > 1,
      round: scene.round,
    });
    if (isNew && scene.result && before && !before.result) this.#celebrate();
  }

  /** @param {string} move */
  advise(move) {
    this.#controls.advise(move);
  }

  /** @param {string} move */
  prepare(move) {
    this.#controls.prepare(move);
  }

  /** @param {string} code */
  press(code) {
    return this.#controls.press(code);
  }

  get #scene() {
    return /** @type {Server.BlackjackScene} */ (this.#shown);
  }

  get #people() {
    return this.#scene.seats.filter((each) => !each.is_bot).length;
  }

  get #isOwnDevice() {
    return !this.#state.isShared;
  }

  /** @param {number | null | undefined} seat */
  #isSeated(seat) {
    return this.#scene.seats.some((each) => each.seat === seat);
  }

  /** One's own at a shared table, or else that of the person to move. Onlookers follow the play. */
  #seatToShow() {
    const { active, movesFor, seat } = this.#state;
    const { seats, seat: onTurn } = this.#scene;
    const firstPerson = seats.find((each) => !each.is_bot)?.seat;
    const wanted = this.#isOwnDevice ? [active ? movesFor : null, this.#near, firstPerson] : [seat];
    return wanted.find((each) => this.#isSeated(each)) ?? onTurn;
  }

  /** @returns {Server.SeatScene} */
  get #own() {
    const { seats, seat: onTurn, question } = this.#scene;
    const seat = seats.find((each) => each.seat === this.#near) ?? seats[0];
    // A drill or a review puts its own question.
    return seat.seat === onTurn ? { ...seat, question } : seat;
  }

  /** Whether the large hand is that of the one person who is looking at it. */
  get #isViewers() {
    return this.#isOwnDevice ? this.#people <= 1 : this.#near === this.#state.seat;
  }

  /** @returns {Server.Result | null} */
  get #result() {
    const { result, net, name } = this.#own;
    if (this.#isViewers) return result ?? this.#scene.result;
    if (this.#isOwnDevice && result) return result;
    const alone = this.#scene.seats.length === 1 && net;
    return alone ? { tone: net.tone, text: `${name}: ${net.text}` } : this.#scene.result;
  }

  #cardsOnTable() {
    /** @type {Layout} */
    const layout = new Map();
    for (const slot of findAll(this.#felt, "[data-place]")) {
      const [card] = slot.children;
      const isDown = slot.classList.contains("down");
      layout.set(slot.dataset.place, { card, isDown, box: card.getBoundingClientRect() });
    }
    return layout;
  }

  /**
   * Slide each card from where it was, or from the shoe, and turn the hole card over.
   * @type {(before: Layout, event?: string) => Promise<unknown>}
   */
  #moveCards(before, event) {
    const shoe = this.#shoe.getBoundingClientRect();
    const motions = [...this.#cardsOnTable()].map(([place, { card, isDown, box }]) => {
      const was = before.get(place);
      if (was?.isDown && !isDown) {
        return animate(
          card,
          [{ transform: "perspective(600px) rotateY(90deg) scale(1.1)" }, {}],
          320,
        );
      }
      if (!was && event !== "deal" && event !== "draw") return null;
      const from = was?.box ?? shoe;
      const shift = `translate(${from.x - box.x}px, ${from.y - box.y}px)`;
      const flight = animate(
        card,
        [{ transform: was ? shift : `${shift} rotate(-24deg) scale(.6)` }, {}],
        event === "deal" && this.#scene.seats.length > 2 ? 120 : 230,
      );
      return was ? null : flight;
    });
    return Promise.all(motions);
  }

  #celebrate() {
    const tone = this.#own.result?.tone;
    animate(this.#middle, [{ transform: "scale(.7)", opacity: 0 }, {}], 260);
    if (tone === "loss")
      animate(
        this.#hands,
        [-7, 6, -4, 0].map((x) => ({ translate: `${x}px` })),
        300,
      );
    if (tone !== "win") return;
    animate(
      this.#standing,
      [{ filter: "drop-shadow(0 0 10px #ffe49b) brightness(1.5)" }, {}],
      1200,
    );
    for (const stack of this.#hands.querySelectorAll(".win .stack")) {
      animate(stack, [{ translate: "0 -260px", scale: 1.8, opacity: 0 }, {}], 520);
    }
  }

  /** @param {{ isSettled: boolean }} when Until the cards have landed, the result stays hidden. */
  #drawTable({ isSettled }) {
    const { seats, shoe, dealer } = this.#scene;
    const { seat, name, chips, tally, status } = this.#own;
    const { away, answers } = this.#state;
    const result = this.#result;
    const isCrowded = seats.length > 1;
    const notes = [...this.#scene.notes, ...(isCrowded && status && !result ? [status] : [])];
    const held = this.#own.hands.length ? this.#own.hands : [emptyHand()];
    const hands = this.#isViewers || held.length > 1 ? held : [{ ...held[0], title: name }];
    this.#felt.classList.toggle("crowded", isCrowded);
    /** @param {Server.SeatScene} other */
    const small = (other) =>
      otherSeat(other, {
        isSettled,
        isAway: away?.[other.seat] ?? false,
        answer: answers?.[other.seat] ?? [],
      });
    fill(this.#others, seats.filter((each) => each.seat !== seat).map(small));
    if (isSettled) {
      const purse =
        chips !== null && h("p.purse", {}, chip(100), h("span.unseen", {}, t("Chips")), chips);
      fill(this.#standing, purse, h("p", {}, tally));
    }
    const backs = h(
      "div",
      { "aria-hidden": true },
      playingCard(null),
      playingCard(null),
      playingCard(null),
    );
    fill(this.#shoe, backs, shoe && h("p", {}, shoe));
    fill(this.#dealer, hand(dealer, "dealer", isSettled));
    this.#hands.dataset.count = String(hands.length);
    const spans = hands.reduce((sum, each) => sum + spanOf(each), 0);
    this.#hands.style.setProperty("--spans", String(spans));
    fill(
      this.#hands,
      hands.map((each, place) => hand(each, `${seat} ${place}`, isSettled)),
    );
    fill(
      this.#middle,
      result && isSettled
        ? h("p.result", { class: result.tone }, result.text)
        : feltLines(this.#scene.felt_lines),
      notes.length > 0 && h("p.notes", {}, notes.join(" · ")),
    );
  }
}

/** @returns {Server.HandScene} */
const emptyHand = () => ({
  title: t("Your hand"),
  cards: [],
  total: "",
  bet: null,
  bet_chips: 0,
  active: false,
  result: null,
  points: "",
});

/**
 * How many card widths a hand needs to show each card's corner, and its total beneath.
 * @param {Server.HandScene} hand
 */
const spanOf = ({ cards }) => Math.max(1 + CORNER * (cards.length - 1), 1.5);

/** @type {(scene: Server.HandScene, who: string, isSettled: boolean) => HTMLElement} */
function hand(scene, who, isSettled) {
  const { title, cards, total, bet, bet_chips, active, result } = scene;
  const slots = cards.map((card, at) =>
    h("div.slot", { "data-place": `${who} ${at}`, class: !card && "down" }, playingCard(card)),
  );
  const outcome = isSettled && result;
  return h(
    "section.hand",
    {
      "aria-label": title,
      "--span": spanOf(scene),
      class: [active && "active", outcome ? outcome.tone : null],
    },
    h("div.cards", {}, slots.length ? slots : h("div.outline")),
    h(
      "div.plate",
      {},
      h(
        "p.count",
        {},
        h("span.whose", {}, outcome ? outcome.text : title),
        total && h("b", {}, total),
      ),
      bet && h("p.bet", {}, chipStack(bet_chips), h("span.unseen", {}, t("Your bet")), bet),
    ),
  );
}

let arcs = 0;
/** @param {string[]} lines */
function feltLines(lines) {
  const printed = lines.map((line, at) => {
    const id = `arc-${arcs++}`;
    const y = 6 + at * 30;
    return [
      svg("path", { id, d: `M0 ${y}Q300 ${y + 76} 600 ${y}` }),
      svg("text", {}, svg("textPath", { href: `#${id}`, startOffset: "50%" }, line)),
    ];
  });
  const rule = lines.length < 3 && svg("path.rule", { d: "M70 64Q300 118 530 64" });
  return svg(
    "svg.felt-lines",
    { viewBox: `0 0 600 ${rule ? 100 : 110}`, role: "img", "aria-label": lines.join(". ") },
    printed,
    rule,
  );
}
