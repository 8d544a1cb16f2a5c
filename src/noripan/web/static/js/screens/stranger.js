// What a visitor sees who has come with no link. From a phone's home screen, everyone comes so.

import { button, fill, h } from "../dom.js";
import { memory } from "../memory.js";
import { go, notice, setBar, toast } from "../shell.js";
import { t } from "../words.js";

/** @type {import("../games/adapter.js").Screen} */
export function strangerScreen(place) {
  setBar({ title: t("noripan") });
  const text = t(
    "To join a game, open the link that your host sent. If you are the host, open the whole address that noripan serve printed.",
  );
  const last = memory.get("last table");
  const back =
    last && h("a.button.gold", { href: `#/table/${last}` }, t("Back to your last table"));
  fill(place, notice(t("This table is by invitation"), text, back, linkForm()));
}

/** On an iPhone's home screen the page has no address bar, and none of the browser's memory. */
function linkForm() {
  const field = h("input", { type: "text", required: true, autocomplete: "off" });
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    const fragment = field.value.match(/#((?:host=|\/table\/)[\w-]+)/)?.[1];
    if (fragment) go(fragment);
    else toast(t("That is not a link to a table on this server."));
  };
  return h(
    "form.lobby-controls",
    { onsubmit },
    h("label.field", {}, t("Or paste the link here"), field),
    button("", { type: "submit" }, t("Open the link")),
  );
}
