// Choosing a preset and changing it. The server says which options exist and what they take.

import { fill, h } from "../dom.js";
import { dropDown, toggle } from "../forms.js";
import { call } from "../server.js";
import { t } from "../words.js";

const LONGEST_LIST = 8;

const optionTitles = () => ({
  decks: t("Decks"),
  penetration: t("Share dealt before a reshuffle"),
  bets: t("Bet with chips"),
  first_21_wins: t("Drawing to 21 wins at once"),
  ties: t("Equal totals"),
  blackjack_ties: t("Two blackjacks"),
  blackjack_pays: t("Blackjack pays"),
  dealer_hits_soft_17: t("The dealer hits soft 17"),
  dealer_peeks: t("The dealer peeks for blackjack"),
  double_on: t("Double on"),
  double_after_split: t("Double after a split"),
  max_hands: t("Most hands after splitting"),
  resplit_aces: t("Split aces again"),
  hit_split_aces: t("Hit split aces"),
  surrender: t("Surrender"),
  insurance: t("Insurance"),
  rolls: t("Rolls in a turn"),
  straights: t("Straights"),
  upper_bonus: t("Upper bonus"),
  upper_bonus_at: t("Subtotal for the bonus"),
  yacht_is_full_house: t("Five alike are a full house"),
  extra_yacht_bonus: t("Bonus for each extra yacht"),
  joker: t("Joker"),
});

const wordTitles = () => ({
  infinite: t("Infinite"),
  push: t("A tie"),
  dealer: t("The dealer wins"),
  none: t("None"),
  any: t("Any two cards"),
  late: t("After the peek"),
  runs: t("Four and five in a row"),
  "low-high": t("1 to 5, and 2 to 6"),
  forced: t("Upper box first"),
  free: t("Any box"),
  all: t("All five dice"),
  matching: t("The matching dice"),
  false: t("Not on the card"),
});

/** Edits `rules`, which is { game, preset, changes }, in place. */
export function rulesForm(form, boxTitles, rules, onChange = () => {}) {
  const options = h("div.options");
  const words = h("div");
  const problem = h("p.problem", { role: "status" });
  const base = () => form.presets.find((preset) => preset.name === rules.preset).settings;
  const titles = { ...optionTitles(), ...boxTitles };
  let latest = 0;

  async function explain() {
    const asked = ++latest;
    const answer = await call("explain", rules).catch((error) => error);
    if (asked !== latest) return;
    const isWrong = answer instanceof Error;
    const inFormsWords = (key) => (titles[key] ? `“${titles[key]}”` : key);
    fill(problem, isWrong && answer.message.replace(/^[a-z_.\d-]{5,}/, inFormsWords));
    fill(words, !isWrong && rulesInWords(answer));
    if (!isWrong) onChange();
  }

  function drawOptions() {
    const control = (option) =>
      optionControl(
        option,
        titles[option.key] ?? option.key,
        { ...base(), ...rules.changes }[option.key],
        (value) => {
          if (value === base()[option.key]) delete rules.changes[option.key];
          else rules.changes[option.key] = value;
          explain();
        },
      );
    fill(options, form.options.map(control));
  }

  const presetCard = ({ name, summary }) => {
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
    return h("label.preset", {}, radio, h("b", {}, name), h("small", {}, summary));
  };

  drawOptions();
  explain();
  const open = Object.keys(rules.changes).length > 0;
  const changing = h("details", { open }, h("summary", {}, t("Change the rules")), problem, options);
  // The browser cannot point at a wrong field that is folded away.
  changing.addEventListener("invalid", () => (changing.open = true), true);
  return [
    h(
      "div.presets",
      { role: "radiogroup", "aria-label": t("Presets") },
      form.presets.map(presetCard),
    ),
    changing,
    h("details", {}, h("summary", {}, t("These rules in words")), words),
  ];
}

function optionControl({ words, bounds }, title, value, onChange) {
  if (words.includes(true)) return toggle(title, null, value, onChange);
  const row = (...controls) => h("div.option", {}, h("span", {}, title), controls);
  const named = { "aria-label": title };
  const choices = words.map((word) => [word, wordTitles()[word] ?? word]);
  if (!bounds && words.length) return row(dropDown(choices, value, onChange, named));
  if (!bounds)
    return row(
      h("input", {
        ...named,
        value,
        required: true,
        onchange: (event) => onChange(event.target.value),
      }),
    );
  const [min, max] = bounds;
  const isWhole = Number.isInteger(max);
  if (isWhole && max - min < LONGEST_LIST) {
    const numbers = Array.from({ length: max - min + 1 }, (_, at) => [min + at, min + at]);
    return row(dropDown([...numbers, ...choices], value, onChange, named));
  }
  const isNumber = typeof value === "number";
  const number = h("input", {
    ...named,
    type: "number",
    min,
    max,
    step: isWhole ? 1 : "any",
    required: true,
    value: isNumber ? value : min,
    disabled: !isNumber,
    onchange: () => onChange(Number(number.value)),
  });
  const choose = (word) => {
    number.disabled = word !== null;
    onChange(word ?? Number(number.value));
  };
  const kinds = [...choices, [null, t("Fixed points")]];
  return row(number, words.length > 0 && dropDown(kinds, isNumber ? null : value, choose, named));
}

export function rulesInWords({ title, points, boxes }) {
  const heads = [t("Box"), t("Needs"), t("Pays")].map((head) => h("th", { scope: "col" }, head));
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
