// Building and moving elements. Text only ever becomes text nodes, so a name is never markup.

/** @typedef {Node | string | number | false | null | undefined} Child */
/** @typedef {Child | readonly Children[]} Children Nested at will. What is not given is left out. */
/**
 * Attributes, `--custom` styles, `class` names, and listeners.
 * @typedef {{ [Name in keyof HTMLElementEventMap as `on${Name}`]?:
 *   (event: HTMLElementEventMap[Name]) => unknown } & Record<string, unknown>} Properties
 */
/**
 * @template {string} Selector
 * @typedef {Selector extends `${infer Tag}.${string}` ? Tag : Selector} TagOf
 */
/**
 * @template Tag
 * @typedef {Tag extends keyof HTMLElementTagNameMap ? HTMLElementTagNameMap[Tag] : HTMLElement} Html
 */

/** @param {unknown} value */
const isGiven = (value) => value !== null && value !== undefined && value !== false;

/** @type {(values: readonly unknown[]) => any[]} */
const given = (values) => values.flat(Infinity).filter(isGiven);

/** @type {(element: HTMLElement | SVGElement, classes: string[], properties: Properties, children: Children[]) => any} */
function build(element, classes, properties, children) {
  for (const name of classes) element.classList.add(name);
  for (const [name, value] of Object.entries(properties)) {
    const isAriaState = name.startsWith("aria-") && typeof value === "boolean";
    if (isAriaState) element.setAttribute(name, String(value));
    else if (!isGiven(value)) continue;
    else if (name.startsWith("on"))
      element.addEventListener(name.slice(2), /** @type {EventListener} */ (value));
    else if (name.startsWith("--")) element.style.setProperty(name, String(value));
    else if (name === "class") element.classList.add(...given([value]));
    else element.setAttribute(name, value === true ? "" : String(value));
  }
  element.append(...given(children));
  return element;
}

/**
 * An HTML element, as in `h("p.note", { id: "x" }, "text")`.
 * @type {<S extends string>(selector: S, properties?: Properties, ...children: Children[]) => Html<TagOf<S>>}
 */
export function h(selector, properties = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  return build(document.createElement(tag), classes, properties, children);
}

/** @type {(selector: string, properties?: Properties, ...children: Children[]) => SVGElement} */
export function svg(selector, properties = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  return build(element, classes, properties, children);
}

/** @param {string} id Of an element in index.html. */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {(parent: ParentNode, selector: string) => HTMLElement[]} */
export const findAll = (parent, selector) =>
  /** @type {HTMLElement[]} */ ([...parent.querySelectorAll(selector)]);

/** @param {string} name */
export function icon(name) {
  return svg("svg.icon", { "aria-hidden": true }, svg("use", { href: `#i-${name}` }));
}

/** @type {(style: string, properties: Properties, ...children: Children[]) => HTMLButtonElement} */
export function button(style, properties, ...children) {
  return h(`button.button${style}`, { type: "button", ...properties }, children);
}

/** @type {(name: string, label: string, onclick: () => unknown, properties?: Properties) => HTMLButtonElement} */
export function iconButton(name, label, onclick, properties = {}) {
  const all = { "aria-label": label, title: label, onclick, ...properties };
  return button(".round", all, icon(name));
}

/**
 * The key that works a control, shown where there is likely to be a keyboard.
 * @param {string | number} key
 */
export const keycap = (key) => h("kbd", { "aria-hidden": true }, key);

/**
 * Replace the children. Focus stays with the control of the same `data-id`, or else nearby.
 * @type {(parent: Element, ...children: Children[]) => void}
 */
export function fill(parent, ...children) {
  const wanted = given(children);
  const present = [...parent.childNodes];
  // A control that is taken out under a finger loses its tap, even if it is put back.
  if (wanted.length === present.length && wanted.every((node, at) => node === present[at])) return;
  const focused = /** @type {HTMLElement} */ (document.activeElement);
  const hadFocus = focused !== parent && parent.contains(focused);
  parent.replaceChildren(...wanted);
  if (!hadFocus) return;
  const id = CSS.escape(focused.dataset.id ?? "");
  const heir = focused.isConnected ? focused : findAll(parent, `[data-id="${id}"]:enabled`).at(0);
  const nearby = /** @type {HTMLElement | null} */ (parent.closest("[tabindex]"));
  (heir ?? nearby)?.focus({ preventScroll: true });
}

export const isStill = () =>
  document.hidden || matchMedia("(prefers-reduced-motion: reduce)").matches;

/** @type {(milliseconds: number) => Promise<void>} */
export const wait = (milliseconds) => new Promise((done) => setTimeout(done, milliseconds));

/**
 * A beat between two things that happen, where there is motion at all.
 * @param {number} milliseconds
 */
export const pause = (milliseconds) => (isStill() ? Promise.resolve() : wait(milliseconds));

/** @type {(element: Element, keyframes: Keyframe[], duration: number, options?: EffectTiming) => Promise<void>} */
export function animate(element, keyframes, duration, options = {}) {
  if (isStill()) return Promise.resolve();
  const easing = "cubic-bezier(.2, .7, .3, 1)";
  element.animate(keyframes, { duration, easing, fill: "backwards", ...options });
  return wait(duration + (options.delay ?? 0));
}
