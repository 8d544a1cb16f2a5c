// The Yacht board: a scene drawn as a score card and a tray of dice.

import { animate, button, fill, findAll, h, icon, iconButton, keycap, pause } from "../../dom.js";
import { announce } from "../../shell.js";
import { t } from "../../words.js";
import { confetti } from "../confetti.js";
import { die } from "./dice.js";
import { DICE, DiceTray } from "./dice-tray.js";
import { PlayerStrip, scoreCard } from "./score-card.js";

/** @import { BoardState, Frame, Handlers } from "../adapter.js" */

const FACES = [1, 2, 3, 4, 5, 6];
/** @type {Record<string, number>} */
const ARROWS = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1 };

/** @type {(move: string | null) => number[]} The dice that a move's token keeps. */
const facesIn = (move) => (move?.startsWith("keep") ? move.split(" ").slice(1).map(Number) : []);

/** @param {Server.YachtScene} scene */
const momentOf = ({ turn, seat, rerolls, dice }) => [turn, seat, rerolls, dice].join();

export class YachtBoard {
  /** @type {Server.YachtScene | null} */
  #shown = null;
  /** @type {BoardState} */
  #state = {};
  #viewed = 0;
  /** @type {string | null} */
  #advised = null;
  /** @type {number[]} Real dice, as far as they have been tapped in. */
  #entered = [];
  #news = "";
  #strip = new PlayerStrip((seat) => this.#view(seat));
  #card = h("div.paper");
  #status = h("div.status");
  #controls = h("div.controls");
  #dice = new DiceTray((place) => this.#toggle(place));
  #tray = h("div.tray.felt", {}, this.#status, this.#dice.root, this.#controls);

  /** @param {Handlers} on */
  constructor(on) {
    this.on = on;
    this.parts = [this.#strip.root, this.#card, this.#tray];
  }

  /** @type {(frame: Frame<Server.YachtScene>, state?: BoardState) => Promise<void>} */
  async show({ scene, event, news = "" }, state = {}) {
    const before = this.#shown;
    const isNew = !before || momentOf(scene) !== momentOf(before);
    const heldBefore = this.#dice.heldFaces.join();
    this.#shown = scene;
    this.#state = state;
    if (isNew) this.#takeUp(event, before);
    if (!before) this.#restoreDice();
    // With no news the game has jumped, by an undo or while we were away.
    if (event === "score" || (isNew && !news)) this.#news = news;
    if (event === "roll" && isNew) {
      this.#draw({ isRolling: true });
      await this.#dice.tumble();
    }
    if (!scene.rerolls && scene.dice.length === DICE) this.#dice.hold([]);
    // The player on turn knows best what they hold: the server may have missed a tap.
    else if (state.held && (isNew || !state.active)) this.#dice.hold(state.held);
    this.#draw();
    if (event === "keep" && this.#dice.heldFaces.join() !== heldBefore) await pause(320);
    if (event === "score" && isNew && before) await this.#celebrate(before);
  }

  dropEntry() {
    if (!this.#entered.length) return false;
    this.#setEntered([]);
    return true;
  }

  /** @param {number[]} faces */
  showHeld(faces) {
    this.#dice.hold(faces);
    this.#draw();
  }

  /** @param {string} move */
  advise(move) {
    this.#advised = move;
    this.#view(this.#scene.seat ?? this.#viewed);
  }

  /** @param {string} move */
  prepare(move) {
    this.advise(move);
    if (!move.startsWith("keep")) return findAll(this.#card, ".advised button").at(0)?.focus();
    this.showHeld(facesIn(move));
    this.on.hold?.(this.#dice.heldFaces);
    findAll(this.#controls, ".roll").at(0)?.focus();
  }

  /** @param {string} code */
  press(code) {
    const digit = Number(code.match(/^Digit(\d)$/)?.[1]);
    if (!this.#state.active) return false;
    if (this.#state.awaitsThrow) {
      if (code !== "Backspace" && !FACES.includes(digit)) return false;
      this.#enter(digit || null);
    } else if (digit >= 1 && digit <= DICE) this.#toggle(digit - 1);
    else if (code === "KeyR" || code === "Space") this.#roll();
    else if (code in ARROWS) this.#step(ARROWS[code]);
    else return false;
    return true;
  }

  get #scene() {
    return /** @type {Server.YachtScene} */ (this.#shown);
  }

  /** The card to end on. Where people share the device, that of the one who did best. */
  get #ownSeat() {
    const { players } = this.#scene;
    const people = players.filter((each) => !each.is_bot).sort((a, b) => b.total - a.total);
    return this.#state.seat ?? Math.max(players.indexOf(people[0]), 0);
  }

  get #canHold() {
    return Boolean(this.#state.active && !this.#state.awaitsThrow && this.#scene.rerolls);
  }

  /** @type {(event: string | undefined, before: Server.YachtScene | null) => void} */
  #takeUp(event, before) {
    const { dice, kept, seat } = this.#scene;
    const isBetweenRolls = dice.length < DICE && !this.#state.awaitsThrow && before;
    if (isBetweenRolls) this.#dice.hold(dice);
    else this.#dice.lay(dice.slice(0, kept), dice.slice(kept));
    this.#advised = null;
    this.#entered = [];
    if (before?.result) this.#news = "";
    this.#viewed = event === "score" && before ? (before.seat ?? 0) : (seat ?? this.#ownSeat);
  }

  /** @param {Server.YachtScene} before */
  async #celebrate(before) {
    const { rows, players, result, seat } = this.#scene;
    const scorer = before.seat ?? 0;
    const row = rows.find((each, at) => each.scores[scorer] !== before.rows[at].scores[scorer]);
    const line = row && this.#card.querySelector(`[data-box="${row.box}"]`);
    if (!row || !line) return;
    animate(line, [{ backgroundColor: "#f6d684" }, {}], 1100, { easing: "ease-in" });
    for (const points of findAll(line, ".viewed b"))
      animate(points, [{ transform: "scale(2.4)" }, {}], 380);
    const isYacht = row.box === "yacht" && Boolean(row.scores[scorer]);
    if (isYacht || (result && this.#tone(result) === "win"))
      confetti(this.#tray.parentElement ?? this.#tray);
    await pause(players.length > 1 ? 750 : 280);
    this.#view(seat ?? this.#ownSeat);
  }

  /** @param {Server.Result} result */
  #tone(result) {
    const { players } = this.#scene;
    const own = players[this.#state.seat ?? -1];
    if (!own || players.length === 1) return result.tone;
    if (!own.is_winner) return "loss";
    return result.tone === "tie" ? "tie" : "win";
  }

  /** @param {number} place */
  #toggle(place) {
    if (!this.#canHold) return;
    this.#dice.toggle(place);
    this.#draw();
    const faces = this.#dice.heldFaces;
    announce(faces.length ? t("Holding {dice}", { dice: faces.join(" ") }) : t("Holding nothing"));
    this.on.hold?.(faces);
  }

  #roll() {
    if (!this.#canHold || this.#dice.held.size === DICE) return;
    this.on.play?.(["keep", ...this.#dice.heldFaces].join(" "));
  }

  /** @param {number} direction */
  #step(direction) {
    if (this.#viewed !== this.#scene.seat) this.#view(this.#scene.seat ?? 0);
    const boxes = findAll(this.#card, "button");
    const at = boxes.indexOf(/** @type {HTMLElement} */ (document.activeElement));
    boxes.at(at < 0 ? Math.min(direction, 0) : (at + direction) % boxes.length)?.focus();
  }

  /** @param {number} seat */
  #view(seat) {
    this.#viewed = seat;
    this.#draw();
  }

  /**
   * Add a real die's face, or with null take the last one back.
   * @param {number | null} face
   */
  async #enter(face) {
    const moment = momentOf(this.#scene);
    const missing = DICE - this.#scene.dice.length;
    if (this.#entered.length === missing) return;
    this.#setEntered(face ? [...this.#entered, face] : this.#entered.slice(0, -1));
    if (this.#entered.length < missing) return;
    try {
      await this.on.throw?.(this.#entered);
    } finally {
      // A throw that the table has not taken must not stay on show.
      if (momentOf(this.#scene) === moment) this.#setEntered([]);
    }
  }

  /** @param {number[]} faces */
  #setEntered(faces) {
    this.#entered = faces;
    this.#dice.lay(this.#scene.dice, faces);
    this.#draw();
  }

  /** A scene lists the kept dice first, so only this page knows where each die lay. */
  #noteDice() {
    const { faces, held } = this.#dice;
    const dice = { moment: momentOf(this.#scene), faces, held: [...held], entered: this.#entered };
    if (this.on.notes) this.on.notes.dice = dice;
  }

  #restoreDice() {
    const noted = this.on.notes?.dice;
    if (noted?.moment !== momentOf(this.#scene)) return;
    this.#dice.faces = noted.faces;
    this.#dice.held = new Set(noted.held);
    if (!this.#state.awaitsThrow) return;
    // A whole throw had been sent, and the table has not taken it.
    this.#setEntered(noted.faces.includes(null) ? noted.entered : []);
  }

  #draw({ isRolling = false } = {}) {
    const { active, away, tools, instead } = this.#state;
    const rows = this.#scene.rows.map((row) => (isRolling ? { ...row, preview: null } : row));
    const scene = { ...this.#scene, rows };
    const viewed = this.#viewed;
    const onScore = active ? this.on.play : undefined;
    this.#strip.draw(scene, viewed, away);
    fill(this.#card, scoreCard(scene, { viewed, advised: this.#advised, onScore }));
    this.#dice.draw({ enabled: this.#canHold, advised: facesIn(this.#advised) });
    this.#tray.classList.toggle("over", Boolean(scene.result));
    this.#tray.classList.toggle("active", Boolean(active));
    fill(this.#status, this.#statusLines());
    fill(this.#controls, instead ?? this.#mainControl(), tools);
    this.#noteDice();
  }

  #statusLines() {
    const { result, whose_turn, rolls_left, notes } = this.#scene;
    if (result) {
      const tone = this.#tone(result);
      return [tone === "win" && icon("crown"), h("p.result", { class: tone }, result.text)];
    }
    const isOwnTurn = this.#state.active && Number.isInteger(this.#state.seat);
    const whose = h("span.whose", {}, isOwnTurn ? t("Your turn") : whose_turn);
    const turn = h("span.turn", {}, t("Turn {turn} of {turns}", this.#scene));
    return [
      h("p.now", {}, whose, h("span.rolls", {}, ` · ${rolls_left}`), turn),
      h("p.lately", {}, notes.join(" ") || this.#news),
    ];
  }

  #mainControl() {
    const { active, awaitsThrow } = this.#state;
    if (active && awaitsThrow) {
      const key = (/** @type {number} */ face) => {
        const label = t("I threw a {face}", { face });
        const onclick = () => this.#enter(face);
        return h(
          "button",
          { type: "button", "data-id": face, "aria-label": label, onclick },
          die(face),
        );
      };
      const erase = iconButton("erase", t("Erase"), () => this.#enter(null), {
        "data-id": "erase",
      });
      return [h("div.face-pad", {}, FACES.map(key)), erase];
    }
    const count = DICE - this.#dice.held.size;
    const canRoll = this.#scene.rerolls > 0 && count > 0;
    /** @type {Record<number, string>} */
    const labels = { 1: t("Roll one die"), [DICE]: t("Roll all five") };
    const label = labels[count] ?? t("Roll {count} dice", { count });
    return button(
      ".gold.roll",
      { "data-id": "roll", disabled: !active || !canRoll, onclick: () => this.#roll() },
      canRoll ? [label, keycap("R")] : t("Choose a box"),
    );
  }
}
