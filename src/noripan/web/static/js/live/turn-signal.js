// Telling a player at a shared table that their turn has come: by sound, touch and the tab's title.

import { toggle } from "../forms.js";
import { memory } from "../memory.js";
import { t } from "../words.js";

const NOTES_IN_HERTZ = [659, 880];
const SECONDS_BETWEEN_NOTES = 0.13;
const SECONDS_TO_FADE = 0.5;
const VOLUME = 0.12;
const VIBRATION_MILLISECONDS = 80;

const isOn = () => memory.get("turn signal") ?? true;

export class TurnSignal {
  /** @type {Server.Update | null} */
  #update = null;
  /** @type {AudioContext | null} */
  #audio = null;

  /** @param {AbortSignal} signal */
  constructor(signal) {
    // A browser lets sound start only within a tap or a key press, and a phone stops it on sleeping.
    const allowSound = () => {
      if (!isOn() || !this.#update?.table.is_shared) return;
      this.#audio ??= window.AudioContext && new AudioContext();
      this.#audio?.resume().catch(() => {});
    };
    for (const type of ["click", "keydown"]) addEventListener(type, allowSound, { signal });
    signal.addEventListener("abort", () => this.#audio?.close());
  }

  /** @param {Server.Update} update */
  follow(update) {
    const wasWaiting = this.#update?.may_move === false;
    this.#update = update;
    this.#showTitle();
    if (!(wasWaiting && this.#isDue)) return;
    navigator.vibrate?.(VIBRATION_MILLISECONDS);
    // A note given to a sleeping context would sound at the next tap, out of turn.
    if (this.#audio?.state === "running") chime(this.#audio);
  }

  toggle() {
    const detail = t("A soft sound, and a vibration on phones that allow it.");
    return toggle(t("Tell me when it is my turn"), detail, isOn(), (on) => {
      memory.set("turn signal", on);
      this.#showTitle();
    });
  }

  get #isDue() {
    return isOn() && this.#update?.table.is_shared && this.#update.may_move;
  }

  #showTitle() {
    const game = this.#update?.table.title;
    document.title = this.#isDue ? `● ${t("Your turn")} · ${game}` : `${game} · ${t("noripan")}`;
  }
}

/** @param {AudioContext} audio */
function chime(audio) {
  for (const [place, frequency] of NOTES_IN_HERTZ.entries()) {
    const start = audio.currentTime + place * SECONDS_BETWEEN_NOTES;
    const tone = new OscillatorNode(audio, { frequency });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain.setTargetAtTime(VOLUME, start, 0.005);
    volume.gain.setTargetAtTime(0, start + 0.03, SECONDS_TO_FADE / 5);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + SECONDS_TO_FADE);
  }
}
