// Choosing a system, and setting the trainer up.

import { h } from "../../../dom.js";
import { dropDown, toggle } from "../../../forms.js";
import { call } from "../../../server.js";
import { loading } from "../../../shell.js";
import { t } from "../../../words.js";

/** @import { Properties } from "../../../dom.js" */

export const FIRST_SYSTEM = "hi-lo";
const HI_LO_TAGS = "-1,1,1,1,1,1,0,0,0,-1";
const PLAIN = { type: "text", autocomplete: "off", spellcheck: "false" };

/** @type {(label: string, value: string, onInput: (text: string) => unknown, properties?: Properties) => HTMLElement} */
export function textField(label, value, onInput, properties = {}) {
  const field = h("input", { ...PLAIN, value, ...properties });
  field.addEventListener("input", () => onInput(field.value));
  return h("label.field", {}, label, field);
}

/**
 * Edits `chosen.system` in place: a name, or ten tags.
 * @type {(systems: Record<string, string>, chosen: { system: string }, onChange?: () => unknown) => HTMLElement[]}
 */
export function systemFields(systems, chosen, onChange = () => {}) {
  const isNamed = Object.hasOwn(systems, chosen.system);
  let tags = isNamed ? HI_LO_TAGS : chosen.system;
  /** @param {string} text */
  const onTags = (text) => {
    chosen.system = tags = text;
    onChange();
  };
  const own = textField(t("Tags for A, 2 … 9, 10"), tags, onTags, { maxlength: 80 });
  /** @param {string} name */
  const choose = (name) => {
    own.hidden = Boolean(name);
    chosen.system = name || tags;
    onChange();
  };
  own.hidden = isNamed;
  /** @type {[string, string][]} */
  const choices = [...Object.entries(systems), ["", t("My own tags")]];
  const list = dropDown(choices, isNamed ? chosen.system : "", choose);
  return [h("label.field", {}, t("System"), list), own];
}

/**
 * Edits `choice.counting` in place.
 * @param {import("../../../screens/last-choice.js").Choice} choice
 */
export function trainerOptions(choice) {
  const counting = choice.counting ?? { system: FIRST_SYSTEM };
  /** @type {[number | null, string][]} */
  const tops = [[null, t("All")]];
  for (const count of [5, 18]) tops.push([count, t("The best {count}", { count })]);
  const top = dropDown(tops, counting.top ?? null, (top) => Object.assign(counting, { top }));
  /** @param {string} text */
  const onRamp = (text) => Object.assign(counting, { ramp: text.trim() || null });
  const details = loading(async () =>
    h(
      "div.counting-fields",
      {},
      systemFields(await call("systems"), counting),
      h("label.field", {}, t("Indices"), top),
      textField(t("Units at 0, +1, +2 …"), counting.ramp ?? "", onRamp, {
        placeholder: t("By the edge"),
      }),
    ),
  );
  details.hidden = !choice.counting;
  /** @param {boolean} isOn */
  const onToggle = (isOn) => {
    choice.counting = isOn ? counting : null;
    details.hidden = !isOn;
  };
  const about = t("Keep the count. Plays and bets are graded by it. Needs a shoe, as in Casino.");
  return [toggle(t("Counting trainer"), about, Boolean(choice.counting), onToggle), details];
}
