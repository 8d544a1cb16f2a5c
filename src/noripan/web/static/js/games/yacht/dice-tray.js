// The five dice: which are held, and their tumble. A held die keeps its place through a roll.

import { animate, fill, h, isStill, keycap } from "../../dom.js";
import { t } from "../../words.js";
import { die } from "./dice.js";

export const DICE = 5;
const PLACES = [...Array(DICE).keys()];
const TUMBLE_MILLISECONDS = 480;

export class DiceTray {
  /** @type {(number | null)[]} */
  faces = PLACES.map(() => null);
  /** @type {Set<number>} */
  held = new Set();
  #lifts = PLACES.map(() => h("span.lift"));

  /** @param {(place: number) => void} onToggle */
  constructor(onToggle) {
    this.buttons = PLACES.map((place) =>
      h(
        "button.die-place",
        { type: "button", "data-id": `die ${place}`, onclick: () => onToggle(place) },
        this.#lifts[place],
        h("span.tag", { "aria-hidden": true }, t("Held")),
        keycap(place + 1),
      ),
    );
    this.root = h("div.dice", { role: "group", "aria-label": t("Dice") }, this.buttons);
  }

  get heldFaces() {
    return [...this.held].flatMap((place) => this.faces[place] ?? []).sort();
  }

  get freePlaces() {
    return PLACES.filter((place) => !this.held.has(place));
  }

  /**
   * Places that show these faces, the held ones for choice. Fewer, if some are not there.
   * @param {number[]} faces
   */
  placesOf(faces) {
    const left = [...this.held, ...this.freePlaces];
    return faces.flatMap((face) => {
      const at = left.findIndex((place) => this.faces[place] === face);
      return at < 0 ? [] : left.splice(at, 1);
    });
  }

  /** @param {number[]} faces */
  hold(faces) {
    this.held = new Set(this.placesOf(faces));
  }

  /** @param {number} place */
  toggle(place) {
    if (!this.held.delete(place)) this.held.add(place);
  }

  /**
   * Hold the `kept` faces, and put those `thrown` in the other places.
   * @type {(kept: number[], thrown: number[]) => void}
   */
  lay(kept, thrown) {
    if (this.placesOf(kept).length < kept.length) this.faces = PLACES.map((at) => kept[at] ?? null);
    this.hold(kept);
    for (const [at, place] of this.freePlaces.entries()) this.faces[place] = thrown[at] ?? null;
  }

  /** @param {{ enabled: boolean, advised: number[] }} state */
  draw({ enabled, advised }) {
    const advisedPlaces = this.placesOf(advised);
    this.buttons.forEach((button, place) => {
      const face = this.faces[place];
      const shown = face ?? t("not thrown");
      button.setAttribute("aria-label", t("Die {number}: {shown}", { number: place + 1, shown }));
      button.setAttribute("aria-pressed", String(this.held.has(place)));
      button.setAttribute("aria-disabled", String(!enabled));
      button.classList.toggle("advised", advisedPlaces.includes(place));
      fill(this.#lifts[place], die(face));
    });
  }

  async tumble() {
    if (isStill()) return;
    const lifts = this.freePlaces.map((place) => this.#lifts[place]);
    // The faces that flash past are only for show: the server has already thrown the dice.
    const flash = () => {
      for (const lift of lifts) fill(lift, die(Math.ceil(Math.random() * 6)));
    };
    const flashing = setInterval(flash, 70);
    const spread = () => Math.random() * 2 - 1;
    const landings = lifts.map((lift) => {
      const turn = Math.sign(spread()) * 400;
      const path = [
        { transform: `translate(${spread() * 60}%, -75%) rotate(${turn}deg) scale(1.2)` },
        { transform: `translate(${spread() * 15}%, 8%) rotate(${turn / 4}deg)`, offset: 0.5 },
        { transform: `translateY(-14%) rotate(${turn / 16}deg) scale(1.05)`, offset: 0.75 },
        { transform: "none" },
      ];
      return animate(lift, path, TUMBLE_MILLISECONDS - Math.random() * 90, { easing: "ease-out" });
    });
    flash();
    await Promise.race(landings);
    clearInterval(flashing);
  }
}
