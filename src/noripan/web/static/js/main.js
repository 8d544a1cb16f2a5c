// Starting up, and choosing the screen that the address names.

import { byId, fill, h } from "./dom.js";
import { fetched, greet, Refusal, session } from "./server.js";
import { closeDialogs, failure } from "./shell.js";
import { guardTaps } from "./taps.js";

/** @type {(name: string) => Promise<import("./games/adapter.js").Screen>} */
async function screenNamed(name) {
  if (name === "table") return (await import("./live/screen.js")).tableScreen;
  if (name === "review") return (await import("./screens/study/review.js")).reviewScreen;
  if (!session.is_host) return (await import("./screens/stranger.js")).strangerScreen;
  if (name === "new") return (await import("./screens/setup.js")).setupScreen;
  if (name === "history") return (await import("./screens/study/history.js")).historyScreen;
  if (name === "stats") return (await import("./screens/study/stats.js")).statsScreen;
  if (name === "drill") return (await import("./screens/study/drill.js")).drillScreen;
  const [{ GAMES }, { homeScreen }] = await Promise.all([
    import("./games/index.js"),
    import("./screens/home.js"),
  ]);
  const owner = Object.values(GAMES).find((game) => Object.hasOwn(game.screens, name));
  return owner ? owner.screens[name]() : homeScreen;
}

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
    const screen = await fetched(screenNamed(name));
    if (!signal.aborted) await screen(place, signal, ...parts);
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
