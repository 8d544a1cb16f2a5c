// The blackjack board: a scene drawn as cards on felt.

import { animate, button, fill, findAll, h, keycap, pause, svg } from "../../dom.js";
import { t } from "../../words.js";
import { BetPicker } from "./bet-picker.js";
import { playingCard } from "./cards.js";
import { chip, chipStack } from "./chips.js";

/** @import { BoardState, Frame, Handlers } from "../adapter.js" */
/** @typedef {Map<string | undefined, { card: Element, isDown: boolean, box: DOMRect }>} Layout */

const CORNER = 0.28; // of a card's width
const NEXT_ROUND = ["again", "restart"];
/** @type {Record<string, string>} */
const OTHER_KEYS = { insure: "y", decline: "n" };

/** @param {Server.Choice} choice */
const keyOf = (choice) => (choice.key || OTHER_KEYS[choice.move] || "").toUpperCase();

export class BlackjackBoard {
  /** @type {Server.BlackjackScene | null} */
  #shown = null;
  /** @type {BoardState} */
  #state = {};
  /** @type {string | null} */
  #advised = null;
  /** @type {BetPicker | null} */
  #picker = null;
  #standing = h("div.standing");
  #shoe = h("div.shoe");
  #dealer = h("div.dealer");
  #middle = h("div.middle");
  #hands = h("div.hands");
  #controls = h("div.controls");
  #felt = h(
    "div.baize.felt",
    {},
    this.#standing,
    this.#shoe,
    this.#dealer,
    this.#middle,
    this.#hands,
  );

  /** @param {Handlers} on */
  constructor(on) {
    this.on = on;
    this.parts = [this.#felt, this.#controls];
  }

  /** @type {(frame: Frame<Server.BlackjackScene>, state?: BoardState) => Promise<void>} */
  async show({ scene, event }, state = {}) {
    const before = this.#shown;
    const cardsBefore = this.#cardsOnTable();
    const isNew = JSON.stringify(scene) !== JSON.stringify(before);
    this.#shown = scene;
    this.#state = state;
    if (isNew) {
      this.#advised = this.#picker = null;
      if (event === "draw" && before?.phase === "dealer") await pause(260);
      this.#drawTable({ isSettled: false });
      await this.#moveCards(cardsBefore, event);
    }
    this.#drawTable({ isSettled: true });
    this.#drawControls();
    if (isNew && scene.result && before && !before.result) this.#celebrate(scene.result);
  }

  /** @param {string} move */
  advise(move) {
    this.#advised = move;
    this.#drawControls();
  }

  /** @param {string} move */
  prepare(move) {
    this.advise(move);
    findAll(this.#controls, ".advised").at(0)?.focus();
  }

  /** @param {string} code */
  press(code) {
    if (!this.#state.active) return false;
    if (this.#scene.bets) return this.#picker?.press(code) ?? false;
    const isPress = code === "Enter" || code === "Space";
    const choice = this.#scene.choices.find((each) =>
      isPress ? NEXT_ROUND.includes(each.move) : code === `Key${keyOf(each)}`,
    );
    if (choice) this.on.play?.(choice.move);
    return Boolean(choice);
  }

  get #scene() {
    return /** @type {Server.BlackjackScene} */ (this.#shown);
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
        230,
      );
      return was ? null : flight;
    });
    return Promise.all(motions);
  }

  /** @param {Server.Result} result */
  #celebrate({ tone }) {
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
    const { chips, tally, shoe, dealer, hands, notes, result } = this.#scene;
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
      hands.map((each, place) => hand(each, place, isSettled)),
    );
    fill(
      this.#middle,
      result && isSettled
        ? h("p.result", { class: result.tone }, result.text)
        : feltLines(this.#scene.felt_lines),
      notes.length > 0 && h("p.notes", {}, notes.join(" ")),
    );
  }

  /**
   * The bet being put together for the next round.
   * @param {Server.BetRange} bets
   */
  #notedBet({ suggested }) {
    const { notes = {} } = this.on;
    const moment = [this.#scene.round, this.#scene.tally, this.#scene.chips].join();
    if (notes.bet?.moment !== moment) notes.bet = { moment, amount: suggested };
    return notes.bet;
  }

  #drawControls() {
    const { active, tools, instead } = this.#state;
    const { bets, choices, question } = this.#scene;
    /** @param {Server.Choice} choice */
    const choiceButton = (choice) => {
      const isNext = NEXT_ROUND.includes(choice.move);
      return button(
        isNext ? ".gold" : ".move",
        {
          "data-id": choice.move,
          class: choice.move === this.#advised && "advised",
          disabled: !active,
          onclick: () => this.on.play?.(choice.move),
        },
        choice.label,
        keycap(isNext ? "↵" : keyOf(choice)),
      );
    };
    /** @type {HTMLElement} */
    let main = h(
      "div.moves",
      {},
      choices.filter((each) => each.move !== "leave").map(choiceButton),
    );
    if (bets && active) {
      const first = choices.map((each) => each.move).filter((move) => NEXT_ROUND.includes(move));
      this.#picker ??= new BetPicker(bets, this.#notedBet(bets), (amount) =>
        this.on.play?.(...first, `bet ${amount}`),
      );
      main = this.#picker.root;
    }
    fill(
      this.#controls,
      h("p.question", {}, question),
      h("div.actions", {}, instead ?? main, active && tools),
    );
  }
}

/**
 * How many card widths a hand needs to show each card's corner, and its total beneath.
 * @param {Server.HandScene} hand
 */
const spanOf = ({ cards }) => Math.max(1 + CORNER * (cards.length - 1), 1.5);

/** @type {(scene: Server.HandScene, who: string | number, isSettled: boolean) => HTMLElement} */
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
  const rule = svg("path.rule", { d: "M70 64Q300 118 530 64" });
  return svg(
    "svg.felt-lines",
    { viewBox: "0 0 600 100", role: "img", "aria-label": lines.join(". ") },
    printed,
    rule,
  );
}
