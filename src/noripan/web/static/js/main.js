// Starting up, and choosing the screen that the address names.

import { button, fill, h } from "./dom.js";
import { chartScreen } from "./screens/chart.js";
import { drillScreen } from "./screens/drill.js";
import { historyScreen } from "./screens/history.js";
import { homeScreen } from "./screens/home.js";
import { reviewScreen } from "./screens/review.js";
import { setupScreen } from "./screens/setup.js";
import { statsScreen } from "./screens/stats.js";
import { Refusal, greet, session } from "./server.js";
import { closeDialogs, notice, setBar } from "./shell.js";
import { tableScreen } from "./table/screen.js";
import { t } from "./words.js";

// Each takes the element to fill, a signal that aborts when it is left, and the address's parts.
const FOR_ALL = new Map([
  ["table", tableScreen],
  ["review", reviewScreen],
]);
const FOR_THE_HOST = new Map([
  ["new", setupScreen],
  ["history", historyScreen],
  ["stats", statsScreen],
  ["chart", chartScreen],
  ["drill", drillScreen],
]);

let leaving = new AbortController();
let needsGreeting = true;

async function show() {
  leaving.abort();
  leaving = new AbortController();
  const { signal } = leaving;
  const hostKey = location.hash.match(/^#host=([\w-]+)/)?.[1];
  if (hostKey) history.replaceState(null, "", "/");
  const [name, ...parts] = location.hash.slice(2).split("/");
  const place = h("div.screen");
  try {
    if (hostKey || needsGreeting) await greet(hostKey);
    needsGreeting = false;
    if (signal.aborted) return;
    closeDialogs();
    fill(document.getElementById("screen"), place);
    document.getElementById("screen").focus();
    scrollTo(0, 0);
    const hosts = session.is_host ? (FOR_THE_HOST.get(name) ?? homeScreen) : strangerScreen;
    await (FOR_ALL.get(name) ?? hosts)(place, signal, ...parts);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (signal.aborted) return;
    const again = button(".gold", { onclick: show }, t("Try again"));
    fill(document.getElementById("screen"), notice(t("That did not work"), error.message, again));
  }
}

function strangerScreen(place) {
  setBar({ title: t("noripan") });
  const text = t(
    "To join a game, open the link that your host sent. If you are the host, open the whole address that noripan serve printed.",
  );
  fill(place, notice(t("This table is by invitation"), text));
}

addEventListener("hashchange", show);
addEventListener("relanguage", () => {
  needsGreeting = true;
  show();
});
show();
