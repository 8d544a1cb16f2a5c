// Form controls that several screens use.

import { h } from "./dom.js";

export function toggle(title, detail, checked, onChange) {
  const onchange = async ({ target }) => {
    const wanted = target.checked;
    try {
      await onChange(wanted);
    } catch (error) {
      target.checked = !wanted;
      throw error;
    }
  };
  return h(
    "label.toggle",
    {},
    h("span", {}, title, detail && h("small", {}, detail)),
    h("input", { type: "checkbox", role: "switch", "data-id": title, checked, onchange }),
  );
}

/** A drop-down of [value, label] pairs. Values keep their types. */
export function dropDown(choices, chosen, onChange, properties = {}) {
  const onchange = (event) => onChange(choices[event.target.selectedIndex][0]);
  const options = choices.map(([value, label]) =>
    h("option", { selected: value === chosen }, label),
  );
  return h("select", { ...properties, onchange }, options);
}

/** A row of [address, label, isCurrent] links. */
export function tabs(links) {
  const tab = ([href, label, isCurrent]) =>
    h("a", { href, "aria-current": isCurrent ? "page" : null }, label);
  return h("nav.tabs", {}, links.map(tab));
}

export const nameField = (properties) =>
  h("input", { type: "text", autocomplete: "off", spellcheck: "false", ...properties });
