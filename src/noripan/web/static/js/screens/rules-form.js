// Choosing a preset and changing it. The server declares the options, with all their words.

import { fill, h } from "../dom.js";
import { dropDown, toggle } from "../forms.js";
import { call, NoAnswer } from "../server.js";
import { t } from "../words.js";

/** @typedef {boolean | number | string} Setting */

const LONGEST_LIST = 8;
const PERCENT = 100;

/**
 * Edits `rules` in place.
 * @param {Server.GameForm} form
 * @param {Required<Server.RulesChoice>} rules
 */
export function rulesForm(form, rules, onChange = () => {}) {
  const options = h("div.options");
  const words = h("div");
  const edge = h("div.house-edge", { "aria-live": "polite" });
  const edgeInShort = h("p.house-edge", { "aria-hidden": true });
  const problem = h("p.problem", { role: "status" });
  const base = () => form.presets.find((preset) => preset.name === rules.preset)?.settings ?? {};
  let latest = 0;

  async function explain() {
    const asked = ++latest;
    for (const each of [edge, edgeInShort]) each.classList.add("stale");
    const answer = await call("explain", rules).catch((error) => error);
    if (asked !== latest) return;
    const isWrong = answer instanceof Error;
    fill(problem, isWrong && answer.message);
    fill(words, !isWrong && rulesInWords(answer));
    if (answer instanceof NoAnswer) onChange(); // what follows the rules must not look up to date
    if (isWrong) return showEdge(null);
    hideOptions(answer.idle);
    onChange();
    const worth = await call("edge", rules).catch(() => null);
    if (asked !== latest) return;
    showEdge(worth);
  }

  /** @param {Server.Edge | null} worth */
  function showEdge(worth) {
    fill(edge, worth && houseEdge(worth));
    fill(edgeInShort, worth?.headline);
    for (const each of [edge, edgeInShort]) each.classList.remove("stale");
  }

  /** @param {Server.FormField} field */
  const control = (field) =>
    optionControl(field, { ...base(), ...rules.changes }[field.key], (value) => {
      if (value === base()[field.key]) delete rules.changes[field.key];
      else rules.changes[field.key] = value;
      explain();
    });

  const drawOptions = () => fill(options, form.options.map(control));

  /** @param {string[]} idle */
  function hideOptions(idle) {
    form.options.forEach((field, at) => {
      const isIdle = idle.includes(field.key);
      // A wrong entry that is out of sight would stop the form with no word of why.
      if (isIdle && options.children[at].querySelector(":invalid"))
        options.children[at].replaceWith(control(field));
      options.children[at].toggleAttribute("hidden", isIdle);
    });
  }

  /** @param {Server.PresetCard} preset */
  const presetCard = ({ name, title, summary }) => {
    const onchange = () => {
      Object.assign(rules, { preset: name, changes: {} });
      drawOptions();
      explain();
    };
    const radio = h("input", {
      type: "radio",
      name: "preset",
      value: name,
      checked: name === rules.preset,
      onchange,
    });
    return h("label.preset", {}, radio, h("b", {}, title), h("small", {}, summary));
  };

  drawOptions();
  explain();
  const open = Object.keys(rules.changes).length > 0;
  const changing = h(
    "details",
    { open },
    h("summary", {}, t("Change the rules")),
    h("div.in-view", {}, problem, edgeInShort),
    options,
  );
  // The browser cannot point at a wrong field that is folded away.
  changing.addEventListener("invalid", () => changing.setAttribute("open", ""), true);
  return [
    h(
      "div.presets",
      { role: "radiogroup", "aria-label": t("Presets") },
      form.presets.map(presetCard),
    ),
    changing,
    edge,
    h("details", {}, h("summary", {}, t("These rules in words")), words),
  ];
}

/**
 * @param {Server.FormField} field
 * @param {Setting} value
 * @param {(value: Setting) => void} onChange
 */
function optionControl({ title, choices, numbers, takes_text }, value, onChange) {
  if (choices.some(([choice]) => choice === true)) return toggle(title, null, !!value, onChange);
  const named = { "aria-label": title };
  /** @param {...any} controls */
  const row = (...controls) => h("div.option", {}, h("span", {}, title), controls);
  if (takes_text) {
    const onchange = () => onChange(text.value);
    /** @type {HTMLInputElement} */
    const text = h("input", { ...named, value, required: true, onchange });
    return row(text);
  }
  if (!numbers) return row(dropDown(choices, value, onChange, named));
  const { low, high, is_share } = numbers;
  if (!is_share && high - low < LONGEST_LIST) {
    const listed = Array.from({ length: high - low + 1 }, (_, at) => low + at);
    /** @type {[Setting, string][]} */
    const all = listed.map((number) => [number, String(number)]);
    return row(dropDown([...all, ...choices], value, onChange, named));
  }
  return row(numberControls(numbers, choices, value, onChange, named));
}

/**
 * A field for a number, and a drop-down if there are choices besides. A share is in per cent.
 * @param {Server.NumberField} numbers
 * @param {[Setting, string][]} choices
 * @param {Setting} value
 * @param {(value: Setting) => void} onChange
 * @param {Record<string, string>} named
 */
function numberControls({ low, high, is_share, label, usual }, choices, value, onChange, named) {
  const scale = is_share ? PERCENT : 1;
  /** @param {number} number */
  const tidy = (number) => Number(number.toPrecision(12));
  const typed = () => tidy(Number(input.value) / scale);
  const isNumber = typeof value === "number";
  /** @type {HTMLInputElement} */
  const input = h("input", {
    ...named,
    type: "number",
    min: low * scale,
    max: high * scale,
    step: is_share ? "any" : 1,
    required: true,
    value: tidy((isNumber ? value : usual) * scale),
    disabled: !isNumber,
    // The browser's own message speaks of the field as it is shown.
    onchange: () => input.reportValidity() && onChange(typed()),
  });
  /** @param {Setting | null} choice */
  const choose = (choice) => {
    input.disabled = choice !== null;
    onChange(choice ?? typed());
  };
  /** @type {[Setting | null, string][]} */
  const kinds = [...choices, [null, label]];
  const kind = choices.length > 0 && dropDown(kinds, isNumber ? null : value, choose, named);
  return [input, is_share && "%", kind];
}

/** @param {Server.Edge} edge */
function houseEdge({ headline, preset, preset_text, changes, note }) {
  /** @param {{ name: string, text: string }} line */
  const row = ({ name, text }) => h("tr", {}, h("th", { scope: "row" }, name), h("td", {}, text));
  const lines = [{ name: preset, text: preset_text }, ...changes];
  return [
    h("b", {}, headline),
    changes.length > 0 && h("table.plain", {}, h("tbody", {}, lines.map(row))),
    h("p.note", {}, note),
  ];
}

/** @param {Server.RulesScene} rules */
export function rulesInWords({ title, points, boxes }) {
  const heads = [t("Box"), t("Needs"), t("Pays")].map((head) => h("th", { scope: "col" }, head));
  /** @param {Server.BoxRule} box */
  const row = (box) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, box.title),
      h("td", {}, box.pattern),
      h("td", {}, box.pays),
    );
  return h(
    "div.rules-in-words",
    {},
    h("p.note", {}, title),
    h(
      "ul",
      {},
      points.map((point) => h("li", {}, point)),
    ),
    boxes.length > 0 &&
      h("table.plain", {}, h("thead", {}, h("tr", {}, heads)), h("tbody", {}, boxes.map(row))),
  );
}
