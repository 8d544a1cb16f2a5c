// The Yacht board: a scene drawn as a score card and a tray of dice.

import { animate, button, fill, h, icon, iconButton, keycap, pause } from "../dom.js";
import { confetti, die } from "../pieces.js";
import { announce } from "../shell.js";
import { t } from "../words.js";
import { DICE, DiceTray } from "./dice-tray.js";
import { playerStrip, scoreCard } from "./score-card.js";

const FACES = [1, 2, 3, 4, 5, 6];
const ARROWS = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1 };

const facesIn = (move) => (move?.startsWith("keep") ? move.split(" ").slice(1).map(Number) : []);

export class YachtBoard {
  #scene = null;
  #state = {};
  #viewed = 0;
  #advised = null;
  #entered = []; // real dice, as far as they have been tapped in
  #news = "";
  #strip = h("div.players", { role: "group", "aria-label": t("Players") });
  #card = h("div.paper");
  #status = h("div.status");
  #controls = h("div.controls");
  #dice = new DiceTray((place) => this.#toggle(place));
  #tray = h("div.tray.felt", {}, this.#status, this.#dice.root, this.#controls);

  /** `on` has play(move), and for a live table hold(faces) and throw(faces). */
  constructor(on) {
    this.on = on;
    this.parts = [this.#strip, this.#card, this.#tray];
  }

  /**
   * Draw a frame, and resolve when its motion is over. Of `state`: `active`, whether this player
   * may move; `held`, `awaitsThrow`, `seats`, `seat`; `tools`, buttons to go beside the main one;
   * and `instead`, what to show in its place.
   */
  async show({ scene, event, news }, state = {}) {
    const before = this.#scene;
    const moment = (of) => of && [of.turn, of.seat, of.rerolls, of.dice].join();
    const isNew = moment(scene) !== moment(before);
    const heldBefore = this.#dice.heldFaces.join();
    this.#scene = scene;
    this.#state = state;
    if (isNew) this.#takeUp(event, before);
    if (event === "score") this.#news = news;
    if (event === "roll" && isNew) {
      this.#draw({ isRolling: true });
      await this.#dice.tumble();
    }
    if (!scene.rerolls && scene.dice.length === DICE) this.#dice.hold([]);
    else if (state.held) this.#dice.hold(state.held);
    this.#draw();
    if (event === "keep" && this.#dice.heldFaces.join() !== heldBefore) await pause(320);
    if (event === "score" && isNew && before) await this.#celebrate(before);
  }

  showHeld(faces) {
    this.#dice.hold(faces);
    this.#draw();
  }

  /** Light up the dice or the box of this move. */
  advise(move) {
    this.#advised = move;
    this.#draw();
  }

  /** Get the move ready, short of making it. */
  prepare(move) {
    this.advise(move);
    if (!move.startsWith("keep")) return this.#card.querySelector(".advised button")?.focus();
    this.showHeld(facesIn(move));
    this.on.hold?.(this.#dice.heldFaces);
    this.#controls.querySelector(".roll")?.focus();
  }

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

  get #canHold() {
    return Boolean(this.#state.active && !this.#state.awaitsThrow && this.#scene.rerolls);
  }

  #takeUp(event, before) {
    const { dice, kept, seat } = this.#scene;
    const isBetweenRolls = dice.length < DICE && !this.#state.awaitsThrow && before;
    if (isBetweenRolls) this.#dice.hold(dice);
    else this.#dice.lay(dice.slice(0, kept), dice.slice(kept));
    this.#advised = null;
    this.#entered = [];
    if (before?.result) this.#news = "";
    this.#viewed =
      event === "score" && before ? (before.seat ?? 0) : (seat ?? this.#state.seat ?? 0);
  }

  async #celebrate(before) {
    const { rows, players, result, seat } = this.#scene;
    const scorer = before.seat;
    const row = rows.find((each, at) => each.scores[scorer] !== before.rows[at].scores[scorer]);
    const line = row && this.#card.querySelector(`[data-box="${row.box}"]`);
    if (!line) return;
    animate(line, [{ backgroundColor: "#f6d684" }, {}], 1100, { easing: "ease-in" });
    animate(line.querySelector(".viewed b"), [{ transform: "scale(2.4)" }, {}], 380);
    const isYacht = row.box === "yacht" && row.scores[scorer] > 0;
    if (isYacht || (result && this.#tone() === "win")) confetti(this.#tray.parentElement);
    await pause(players.length > 1 ? 750 : 280);
    this.#viewed = seat ?? this.#state.seat ?? scorer;
    this.#draw();
  }

  #tone() {
    const { result, players } = this.#scene;
    const own = players[this.#state.seat];
    if (!own || players.length === 1) return result.tone;
    if (!own.is_winner) return "loss";
    return result.tone === "tie" ? "tie" : "win";
  }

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
    this.on.play(["keep", ...this.#dice.heldFaces].join(" "));
  }

  #step(direction) {
    const boxes = [...this.#card.querySelectorAll("button")];
    const at = boxes.indexOf(document.activeElement);
    boxes.at(at < 0 ? Math.min(direction, 0) : (at + direction) % boxes.length)?.focus();
  }

  /** Add a real die's face, or with null take the last one back. */
  #enter(face) {
    const kept = this.#scene.dice;
    const entered = face ? [...this.#entered, face] : this.#entered.slice(0, -1);
    const isWhole = kept.length + entered.length === DICE;
    this.#entered = isWhole ? [] : entered;
    this.#dice.lay(kept, entered);
    this.#draw();
    if (isWhole) this.on.throw(entered);
  }

  #draw({ isRolling = false } = {}) {
    const { active, seats, tools, instead } = this.#state;
    const hidden = (row) => ({ ...row, preview: null });
    const scene = isRolling ? { ...this.#scene, rows: this.#scene.rows.map(hidden) } : this.#scene;
    const viewed = this.#viewed;
    const onView = (seat) => {
      this.#viewed = seat;
      this.#draw();
    };
    const onScore = active && this.on.play;
    fill(this.#strip, playerStrip(scene, { viewed, seats, onView }));
    fill(this.#card, scoreCard(scene, { viewed, advised: this.#advised, onScore }));
    this.#dice.draw({ enabled: this.#canHold, advised: facesIn(this.#advised) });
    this.#tray.classList.toggle("over", Boolean(scene.result));
    this.#tray.classList.toggle("active", Boolean(active));
    fill(this.#status, this.#statusLines());
    fill(this.#controls, instead ?? this.#mainControl(), tools);
  }

  #statusLines() {
    const { result, status, notes } = this.#scene;
    if (result) {
      const tone = this.#tone();
      return [tone === "win" && icon("crown"), h("p.result", { class: tone }, result.text)];
    }
    const isOwnTurn = this.#state.active && Number.isInteger(this.#state.seat);
    const now = isOwnTurn ? `${t("Your turn")} · ${status.split(" · ").at(-1)}` : status;
    const turn = h("span.turn", {}, t("Turn {turn} of {turns}", this.#scene));
    return [
      h("p.now", {}, h("span", {}, now), turn),
      h("p.lately", {}, notes.join(" ") || this.#news),
    ];
  }

  #mainControl() {
    const { active, awaitsThrow } = this.#state;
    if (active && awaitsThrow) {
      const key = (face) => {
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
      return h("div.face-pad", {}, FACES.map(key), erase);
    }
    const count = DICE - this.#dice.held.size;
    const canRoll = this.#scene.rerolls > 0 && count > 0;
    const labels = { 1: t("Roll one die"), [DICE]: t("Roll all five") };
    const label = labels[count] ?? t("Roll {count} dice", { count });
    return button(
      ".gold.roll",
      { "data-id": "roll", disabled: !active || !canRoll, onclick: () => this.#roll() },
      canRoll ? [label, keycap("R")] : t("Choose a box"),
    );
  }
}
