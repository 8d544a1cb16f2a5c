// What every screen shares: the top bar, messages, dialogs and the keyboard.

import { DOUBLE_TAP_MILLISECONDS, button, fill, h, icon, iconButton } from "./dom.js";
import { Refusal, memory, session } from "./server.js";
import { t } from "./words.js";

const TOAST_MILLISECONDS = 5000;
const NEWS_KEPT = 12;

const byId = (id) => document.getElementById(id);

export function go(path) {
  location.hash = path;
}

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
    return button(".quiet.small", { lang: code, "data-id": "language", onclick }, name);
  });
}

let toastTimer;
export function toast(text) {
  fill(byId("toast"), h("p", {}, text));
  // Shown anew, it lies above any dialog that has opened since.
  byId("toast").togglePopover(false);
  byId("toast").togglePopover(true);
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => fill(byId("toast")), TOAST_MILLISECONDS);
}

// A refusal needs no handling where it arises: its message is all there is to do.
addEventListener("unhandledrejection", (event) => {
  if (!(event.reason instanceof Refusal)) return;
  event.preventDefault();
  toast(event.reason.message);
});

/** Say this to a screen reader. */
export function announce(text) {
  const news = byId("news");
  news.append(h("p", {}, text));
  if (news.childElementCount > NEWS_KEPT) news.firstElementChild.remove();
}

export function closeDialogs() {
  for (const open of document.querySelectorAll("dialog")) open.close();
}

export function dialog(title, ...content) {
  closeDialogs();
  const sheet = h(
    "dialog",
    {
      "aria-label": title,
      onclose: () => sheet.remove(),
      // Not at once, or a double tap's second half would close what its first opened.
      onpointerdown: (event) => {
        if (event.target === sheet && event.timeStamp - opened > DOUBLE_TAP_MILLISECONDS)
          sheet.close();
      },
    },
    h(
      "header",
      {},
      h("h2", {}, title),
      iconButton("close", t("Close"), () => sheet.close()),
    ),
    h("div.sheet", { tabindex: 0 }, content),
  );
  const opened = performance.now();
  document.body.append(sheet);
  sheet.showModal();
  return sheet;
}

/** Whether the person goes ahead. Enter and Escape both mean no. */
export function confirm(title, question, yes, no) {
  const answer = (value) => () => sheet.close(value);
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

/** Run `work`, showing in `place` that it may take a while. */
export async function patiently(place, work) {
  const timer = setTimeout(() => {
    fill(place, h("p.waiting", { role: "status" }, t("The coach is working it out…")));
  }, 250);
  try {
    return await work;
  } finally {
    clearTimeout(timer);
    place.querySelector(":scope > .waiting")?.remove();
  }
}

export function notice(title, text, ...more) {
  return h("section.notice.panel", {}, h("h2", {}, title), h("p", {}, text), more);
}

/**
 * Call `handle` with the code of each key pressed, until `signal` aborts. It returns whether it
 * used the key. A code names the key's place, so it is the same with a Korean layout on.
 */
export function onKeys(signal, handle) {
  const listen = (event) => {
    const code = event.code.replace(/^Numpad(?=\d)/, "Digit").replace("NumpadEnter", "Enter");
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (document.querySelector("dialog[open]") || event.target.closest("input, select")) return;
    const isPress = code === "Enter" || code === "Space";
    if (event.repeat && !code.startsWith("Arrow")) {
      if (isPress) event.preventDefault();
      return;
    }
    // On a score box Space still rolls, since a box filled by mistake cannot be taken back.
    const isRoll = code === "Space" && event.target.matches(".preview");
    if (isRoll) event.preventDefault();
    else if (isPress && event.target.closest("button, a, summary")) return;
    if (handle(code)) event.preventDefault();
  };
  addEventListener("keydown", listen, { signal });
}
