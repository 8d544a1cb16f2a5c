// Playing alone for a target: any score, or one more than the player's best.

import { button, fill, h, icon } from "../../dom.js";
import { lastChoice } from "../../screens/last-choice.js";
import { startGame } from "../../screens/opening.js";
import { call, Refusal } from "../../server.js";
import { t } from "../../words.js";

/** @import { Choice } from "../../screens/last-choice.js" */

/** @param {Choice} choice */
const bestOf = ({ rules, players }) => call("best", { rules, player: players[0] });

/**
 * Edits `choice.target` in place.
 * @param {Choice} choice
 */
export function targetField(choice) {
  const plain = { type: "text", inputmode: "numeric", maxlength: 6, autocomplete: "off" };
  const field = h("input", { ...plain, placeholder: t("None"), value: choice.target ?? "" });
  const read = () => {
    const typed = field.value.normalize("NFKC").replace(/[\s,]/g, "");
    const isNumber = /^\d*$/.test(typed);
    field.setCustomValidity(isNumber ? "" : t("Type a whole number."));
    choice.target = typed && isNumber ? Number(typed) : null;
  };
  field.addEventListener("input", read);
  const onclick = async () => {
    const best = await bestOf(choice);
    if (best === null) throw new Refusal(t("You have no high score under these rules yet."));
    field.value = String(best + 1);
    read();
  };
  return h(
    "div.target",
    {},
    h("label.field", {}, t("Target score"), field),
    button("", { onclick }, t("Beat my best")),
  );
}

/** For the front page, where it appears once there is a score to beat. */
export function beatMyBest() {
  const choice = lastChoice("yacht");
  const control = button(".beat-my-best", { hidden: true });
  /** @param {number | null} best */
  const offer = (best) => {
    if (best === null) return;
    const solo = { ...choice, players: choice.players.slice(0, 1), target: best + 1 };
    control.addEventListener("click", () => startGame(solo, control));
    fill(control, icon("crown"), `${t("Beat my best")} (${best})`);
    control.hidden = false;
  };
  bestOf(choice).then(offer, () => offer(null));
  return control;
}
