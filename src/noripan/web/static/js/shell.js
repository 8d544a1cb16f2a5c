// What every screen shares: the top bar, messages, dialogs and the keyboard.

import { button, byId, fill, h, icon, iconButton } from "./dom.js";
import { memory } from "./memory.js";
import { MissingCode, Refusal, session } from "./server.js";
import { hasJustChanged } from "./taps.js";
import { t } from "./words.js";

/** @import { Children } from "./dom.js" */

const PATIENT_MILLISECONDS = 250;
const TOAST_MILLISECONDS = 5000;
const NEWS_KEPT = 12;

/** @param {string} path */
export function go(path) {
  location.hash = path;
}

/**
 * Go where an answer leads, unless the player has gone elsewhere while waiting for it.
 * @param {Promise<string>} finding
 */
export async function goWhenAnswered(finding) {
  const from = location.hash;
  const path = await finding;
  if (location.hash === from) go(path);
}

/** @param {{ title: string, detail?: string, tools?: Children, isHome?: boolean }} bar */
export function setBar({ title, detail, tools, isHome = false }) {
  document.title = isHome ? title : `${title} · ${t("noripan")}`;
  const back = h("a.button.round", { href: "#/", "aria-label": t("Home") }, icon("back"));
  fill(
    byId("bar"),
    session.is_host && !isHome && back,
    h("div.titles", {}, !isHome && [h("h1", {}, title), detail && h("p", {}, detail)]),
    languageSwitch(),
    tools,
  );
}

function languageSwitch() {
  const others = Object.entries(session.languages).filter(([code]) => code !== session.language);
  return others.map(([code, name]) => {
    const onclick = () => {
      memory.set("language", code);
      dispatchEvent(new Event("relanguage"));
    };
    return button(
      ".quiet.small",
      { lang: code, "data-id": "language", "data-moment": code, onclick },
      name,
    );
  });
}

const toasts = byId("toast");
let toastTimer = 0;

/** @param {string} text */
export function toast(text) {
  raiseToasts();
  fill(toasts, h("p", { "data-cover": true, onclick: () => fill(toasts) }, text));
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => fill(toasts), TOAST_MILLISECONDS);
}

/** Only what is inside an open dialog lies above it. */
function raiseToasts() {
  const top = document.querySelector("dialog[open]") ?? document.body;
  if (toasts.parentElement !== top) top.append(toasts);
}

// A refusal needs no handling where it arises: its message is all there is to do.
addEventListener("unhandledrejection", (event) => {
  if (!(event.reason instanceof Refusal)) return;
  event.preventDefault();
  toast(event.reason.message);
});

/**
 * Say this to a screen reader.
 * @param {string} text
 */
export function announce(text) {
  const news = byId("news");
  news.append(h("p", {}, text));
  if (news.childElementCount > NEWS_KEPT) news.firstElementChild?.remove();
}

export function closeDialogs() {
  for (const open of document.querySelectorAll("dialog")) open.close();
}

/** @type {(title: string, ...content: Children[]) => HTMLDialogElement} */
export function dialog(title, ...content) {
  closeDialogs();
  const close = iconButton("close", t("Close"), () => sheet.close());
  /** @type {HTMLDialogElement} */
  const sheet = h(
    "dialog",
    { "aria-label": title },
    h("header", {}, h("h2", {}, title), close),
    h("div.sheet", { tabindex: 0 }, content),
  );
  sheet.addEventListener("close", () => {
    raiseToasts();
    sheet.remove();
  });
  sheet.addEventListener("click", ({ target }) => {
    const isOnBackdrop = target === sheet;
    if (isOnBackdrop && !hasJustChanged(sheet)) sheet.close();
  });
  document.body.append(sheet);
  sheet.showModal();
  return sheet;
}

/**
 * Whether the person goes ahead. Enter and Escape both mean no.
 * @type {(title: string, question: string, yes: string, no: string) => Promise<boolean>}
 */
export function confirm(title, question, yes, no) {
  const answer = (/** @type {string} */ value) => () => sheet.close(value);
  const sheet = dialog(
    title,
    h("p", { id: "question" }, question),
    h(
      "div.buttons",
      {},
      button(".gold", { autofocus: true, onclick: answer("") }, no),
      button("", { onclick: answer("yes") }, yes),
    ),
  );
  sheet.setAttribute("aria-describedby", "question");
  return new Promise((done) => {
    sheet.addEventListener("close", () => done(sheet.returnValue === "yes"));
  });
}

const waiting = () => h("p.waiting", { role: "status" }, t("The coach is working it out…"));

/**
 * Run `work`, showing in `place` that it may take a while.
 * @type {<T>(place: HTMLElement, work: Promise<T>) => Promise<T>}
 */
export async function patiently(place, work) {
  const timer = setTimeout(() => fill(place, waiting()), PATIENT_MILLISECONDS);
  try {
    return await work;
  } finally {
    clearTimeout(timer);
    place.querySelector(":scope > .waiting")?.remove();
  }
}

/** @type {WeakMap<Element, object>} */
const latestLoads = new WeakMap();

/**
 * Fill `place` with what `draw` makes of an answer, or else say why not and offer another try.
 * A later load into the same place overrules this one.
 * @type {<T>(place: HTMLElement, ask: () => Promise<T>, draw: (answer: T) => Children) => Promise<void>}
 */
export async function load(place, ask, draw) {
  const asking = ask();
  latestLoads.set(place, asking);
  const isLatest = () => latestLoads.get(place) === asking;
  const timer = setTimeout(() => isLatest() && fill(place, waiting()), PATIENT_MILLISECONDS);
  try {
    const answer = await asking;
    if (isLatest()) fill(place, draw(answer));
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const again = () => load(place, ask, draw);
    if (isLatest()) fill(place, failure(error, again));
  } finally {
    clearTimeout(timer);
  }
}

/**
 * An element whose content is on its way.
 * @param {() => Promise<Children>} make
 */
export function loading(make) {
  const place = h("div");
  load(place, make, (content) => content);
  return place;
}

/** @type {(refusal: Refusal, again?: () => unknown) => HTMLElement} */
export function failure(refusal, again) {
  const onclick = refusal instanceof MissingCode ? () => location.reload() : again;
  return notice(
    t("That did not work"),
    refusal.message,
    button(".gold", { onclick }, t("Try again")),
  );
}

/** @type {(title: string, text: string, ...more: Children[]) => HTMLElement} */
export function notice(title, text, ...more) {
  return h("section.notice.panel", {}, h("h2", {}, title), h("p", {}, text), more);
}

/** @param {KeyboardEvent} event */
export const keyCode = ({ code }) =>
  code.replace(/^Numpad(?=\d)/, "Digit").replace("NumpadEnter", "Enter");

/**
 * Call `handle` with the code of each key pressed, until `signal` aborts. It returns whether it
 * used the key. A code names the key's place, so it is the same with a Korean layout on.
 * @type {(signal: AbortSignal, handle: (code: string) => boolean) => void}
 */
export function onKeys(signal, handle) {
  const listen = (/** @type {KeyboardEvent} */ event) => {
    const target = /** @type {Element} */ (event.target);
    const code = keyCode(event);
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (document.querySelector("dialog[open]") || target.closest("input, select")) return;
    const isPress = code === "Enter" || code === "Space";
    if (event.repeat && !code.startsWith("Arrow")) {
      if (isPress) event.preventDefault();
      return;
    }
    // Space keeps its meaning on a control that would do something for good, as a score box does.
    const isForTheGame = code === "Space" && target.matches("[data-enter-only]");
    if (isForTheGame) event.preventDefault();
    else if (isPress && target.closest("button, a, summary")) return;
    if (handle(code)) event.preventDefault();
  };
  addEventListener("keydown", listen, { signal });
}
