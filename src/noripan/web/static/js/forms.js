// Form controls that several screens use.

import { h } from "./dom.js";
import { t } from "./words.js";

/** @import { Properties } from "./dom.js" */

/** @type {(title: string, detail: string | null, checked: boolean, onChange: (on: boolean) => unknown) => HTMLElement} */
export function toggle(title, detail, checked, onChange) {
  const onchange = async () => {
    const wanted = box.checked;
    try {
      await onChange(wanted);
    } catch (error) {
      box.checked = !wanted;
      throw error;
    }
  };
  const box = h("input", { type: "checkbox", role: "switch", "data-id": title, checked });
  box.addEventListener("change", onchange);
  return h("label.toggle", {}, h("span", {}, title, detail && h("small", {}, detail)), box);
}

/** @type {(checked: boolean, onChange: (on: boolean) => unknown) => HTMLElement} */
export const coachToggle = (checked, onChange) =>
  toggle(t("Coach mode"), t("Warns you before a costly move."), checked, onChange);

/**
 * A drop-down of [value, label] pairs. Values keep their types.
 * @type {<T>(choices: [T, string | number][], chosen: T, onChange: (value: T) => unknown, properties?: Properties) => HTMLSelectElement}
 */
export function dropDown(choices, chosen, onChange, properties = {}) {
  const options = choices.map(([value, label]) =>
    h("option", { selected: value === chosen }, label),
  );
  const select = h("select", properties, options);
  select.addEventListener("change", () => onChange(choices[select.selectedIndex][0]));
  return select;
}

/** @param {{ href: string, label: string, isCurrent: boolean }[]} links */
export function tabs(links) {
  const all = links.map(({ href, label, isCurrent }) =>
    h("a", { href, "aria-current": isCurrent ? "page" : null }, label),
  );
  return h("nav.tabs", {}, all);
}

/**
 * Edits `person.name` in place.
 * @type {(person: { name?: string }, properties: Properties) => HTMLInputElement}
 */
export function nameField(person, properties) {
  const plain = { type: "text", autocomplete: "off", spellcheck: "false" };
  const field = h("input", { ...plain, value: person.name, ...properties });
  field.addEventListener("input", () => {
    person.name = field.value;
  });
  return field;
}
