// A tap does what the player saw. Wherever a control has just appeared, moved or been uncovered,
// the page takes no tap for a moment: that tap was meant for what was there before.
//
// This watches the whole document, so a screen needs no code for it. Three attributes guide it:
//   data-cover    on something other than a control that may lie over controls
//   data-moment   on an area whose controls mean something new whenever its value changes
//   data-reach    on the ancestor of a control that takes taps over all of that ancestor

import { findAll } from "./dom.js";

const FRESH_MILLISECONDS = 350;
const SLACK_PIXELS = 6; // a button dips when it is pressed, and neighbours touch
const CONTROLS = "button, a, input, select, label, summary, [role=slider]";
const WATCHED = `${CONTROLS}, [data-cover], [data-moment]`;

/** @typedef {{ element: HTMLElement, name: string, box: DOMRect }} Seen */

/** @type {Seen[]} */
let onShow = [];
/** @type {Set<Seen>} What has lately come or gone. */
const changes = new Set();

/**
 * What stays the same when a control is only drawn again.
 * @param {HTMLElement} element
 */
function nameOf(element) {
  const { cover, moment, id } = element.dataset;
  const name = cover ?? moment ?? id ?? element.getAttribute("aria-label") ?? element.textContent;
  return `${element.tagName} ${name}`;
}

/** @returns {Seen[]} */
function survey() {
  const dialog = findAll(document, "dialog[open]").at(-1);
  const seen = findAll(dialog ?? document, WATCHED).map((element) => {
    const box = (element.closest("[data-reach]") ?? element).getBoundingClientRect();
    return { element, name: nameOf(element), box };
  });
  // With its backdrop, a dialog covers everything.
  const everything = new DOMRect(0, 0, innerWidth, innerHeight);
  if (dialog) seen.push({ element: dialog, name: nameOf(dialog), box: everything });
  return seen.filter(({ box }) => box.width > 0 && box.height > 0);
}

const EDGES = /** @type {const} */ (["left", "right", "top", "bottom"]);

/** @type {(one: Seen, other: Seen) => boolean} */
const isSame = (one, other) =>
  one.name === other.name &&
  EDGES.every((edge) => Math.abs(one.box[edge] - other.box[edge]) <= SLACK_PIXELS);

/** @type {(one: DOMRect, other: DOMRect) => boolean} */
const overlap = (one, other) =>
  Math.min(one.right, other.right) - Math.max(one.left, other.left) > SLACK_PIXELS &&
  Math.min(one.bottom, other.bottom) - Math.max(one.top, other.top) > SLACK_PIXELS;

/** @type {(these: Seen[], those: Seen[]) => Seen[]} */
const missingFrom = (these, those) =>
  those.filter((each) => !these.some((other) => isSame(each, other)));

function markFreshControls() {
  const changed = [...changes];
  for (const element of findAll(document, "[data-fresh]")) element.removeAttribute("data-fresh");
  for (const { element, box } of onShow) {
    if (element.matches(CONTROLS) && changed.some((change) => overlap(change.box, box)))
      element.setAttribute("data-fresh", "");
  }
}

function noteChanges() {
  const before = onShow;
  onShow = survey();
  const latest = [...missingFrom(before, onShow), ...missingFrom(onShow, before)];
  for (const change of latest) changes.add(change);
  markFreshControls();
  if (!latest.length) return;
  setTimeout(() => {
    for (const change of latest) changes.delete(change);
    markFreshControls();
  }, FRESH_MILLISECONDS);
}

/**
 * For input that reaches no control: a key, or a tap on a dialog's backdrop.
 * @param {Element} area A dialog, or an element with `data-moment`.
 */
export const hasJustChanged = (area) => [...changes].some(({ element }) => element === area);

export function guardTaps() {
  new MutationObserver(noteChanges).observe(document.body, {
    subtree: true,
    childList: true,
    attributeFilter: ["class", "hidden", "open", "data-moment"],
  });
  // Enter on a button clicks it with no pointer. A form may be sent at once from its own field.
  const ignoreIfFresh = (/** @type {Event} */ event) => {
    const { target } = event;
    if (target instanceof Element && target.matches("[data-fresh][type=button]"))
      event.stopPropagation();
  };
  addEventListener("click", ignoreIfFresh, { capture: true });
  // What the player has moved is no surprise to them.
  const lookAgain = () => {
    onShow = survey();
  };
  addEventListener("scroll", lookAgain, { capture: true, passive: true });
  addEventListener("resize", lookAgain);
}
