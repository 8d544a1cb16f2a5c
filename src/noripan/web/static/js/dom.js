// Building and moving elements. Text only ever becomes text nodes, so a name is never markup.

// For this long after a move, input is ignored: the second half of a double tap would otherwise
// land on the next position.
export const DOUBLE_TAP_MILLISECONDS = 350;

const isGiven = (value) => value !== null && value !== undefined && value !== false;
const nodes = (children) => children.flat(Infinity).filter(isGiven);

function build(element, classes, properties, children) {
  for (const name of classes) element.classList.add(name);
  for (const [name, value] of Object.entries(properties ?? {})) {
    if (name.startsWith("aria-") && typeof value === "boolean") element.setAttribute(name, value);
    else if (!isGiven(value)) continue;
    else if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) element.style.setProperty(name, value);
    else if (name === "class") element.classList.add(...nodes([value]));
    else element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...nodes(children));
  return element;
}

/** An HTML element, as in `h("p.note", { id: "x" }, "text")`. */
export function h(selector, properties, ...children) {
  const [tag, ...classes] = selector.split(".");
  return build(document.createElement(tag), classes, properties, children);
}

export function svg(selector, properties, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  return build(element, classes, properties, children);
}

export function icon(name) {
  return svg("svg.icon", { "aria-hidden": true }, svg("use", { href: `#i-${name}` }));
}

export function button(style, properties, ...children) {
  return h(`button.button${style}`, { type: "button", ...properties }, children);
}

export function iconButton(name, label, onclick, properties = {}) {
  return button(
    ".round",
    { "aria-label": label, title: label, onclick, ...properties },
    icon(name),
  );
}

/** The key that works a control, shown where there is likely to be a keyboard. */
export const keycap = (key) => h("kbd", { "aria-hidden": true }, key);

/** Replace the children. Focus stays with the control of the same `data-id`, or else nearby. */
export function fill(parent, ...children) {
  const focused = parent.contains(document.activeElement) ? document.activeElement : null;
  parent.replaceChildren(...nodes(children));
  if (!focused || focused === parent) return;
  const id = CSS.escape(focused.dataset.id ?? "");
  const heir = focused.isConnected ? focused : parent.querySelector(`[data-id="${id}"]:enabled`);
  (heir ?? parent.closest("[tabindex]"))?.focus({ preventScroll: true });
}

export const isStill = () =>
  document.hidden || matchMedia("(prefers-reduced-motion: reduce)").matches;

export const wait = (milliseconds) => new Promise((done) => setTimeout(done, milliseconds));

/** A beat between two things that happen, where there is motion at all. */
export const pause = (milliseconds) => (isStill() ? Promise.resolve() : wait(milliseconds));

export function animate(element, keyframes, duration, options = {}) {
  if (isStill()) return Promise.resolve();
  const timing = { duration, easing: "cubic-bezier(.2, .7, .3, 1)", fill: "backwards", ...options };
  element.animate(keyframes, timing);
  return wait(duration + (options.delay ?? 0));
}
