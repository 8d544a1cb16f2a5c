// Starting up, and choosing the screen that the address names.

import { byId, fill, h } from "./dom.js";
import { GAMES } from "./games/index.js";
import { tableScreen } from "./live/screen.js";
import { drillScreen } from "./screens/drill.js";
import { historyScreen } from "./screens/history.js";
import { homeScreen } from "./screens/home.js";
import { reviewScreen } from "./screens/review.js";
import { setupScreen } from "./screens/setup.js";
import { statsScreen } from "./screens/stats.js";
import { strangerScreen } from "./screens/stranger.js";
import { greet, Refusal, session } from "./server.js";
import { closeDialogs, failure } from "./shell.js";
import { guardTaps } from "./taps.js";

const FOR_ALL = new Map([
  ["table", tableScreen],
  ["review", reviewScreen],
]);
const FOR_THE_HOST = new Map([
  ["new", setupScreen],
  ["history", historyScreen],
  ["stats", statsScreen],
  ["drill", drillScreen],
  ...Object.values(GAMES).flatMap((game) => Object.entries(game.screens)),
]);

let leaving = new AbortController();
let needsGreeting = true;
/** @type {string | undefined} From the address, until the server has been asked about it. */
let hostKey;

async function show() {
  leaving.abort();
  leaving = new AbortController();
  const { signal } = leaving;
  hostKey = location.hash.match(/^#host=([\w-]+)/)?.[1] ?? hostKey;
  if (hostKey) history.replaceState(null, "", "/");
  const [name, ...parts] = location.hash.slice(2).split("/");
  const place = h("div.screen");
  try {
    if (hostKey || needsGreeting) await greet(hostKey);
    hostKey = undefined;
    needsGreeting = false;
    if (signal.aborted) return;
    closeDialogs();
    fill(byId("screen"), place);
    byId("screen").focus();
    scrollTo(0, 0);
    const hosts = session.is_host ? (FOR_THE_HOST.get(name) ?? homeScreen) : strangerScreen;
    await (FOR_ALL.get(name) ?? hosts)(place, signal, ...parts);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (signal.aborted) return;
    fill(byId("screen"), failure(error, show));
  }
}

addEventListener("hashchange", show);
addEventListener("relanguage", () => {
  needsGreeting = true;
  show();
});
guardTaps();
show();
