// The link and the QR code that bring friends to a table.

import { button, fill, h } from "../dom.js";
import { call } from "../server.js";
import { loading, toast } from "../shell.js";
import { t } from "../words.js";

/** @param {string} table */
export function invitation(table) {
  return loading(async () => {
    const { lan, public: isPublic, links, local_link } = await call("invite", { table });
    if (isPublic) return scannable(links, t("Friends anywhere scan this, or open the link."));
    if (links.length) {
      const nearby = t("Friends on the same network scan this, or open the link.");
      const summary = h("summary", {}, t("Are your friends somewhere else?"));
      const elsewhere = h("details", {}, summary, h("div.invite", {}, howToGoPublic()));
      return h("div.invite", {}, scannable(links, nearby), elsewhere);
    }
    return h(
      "div.invite",
      {},
      lan
        ? h("p", {}, t("This computer is on no network. Connect it, then start the server again."))
        : howToLetFriendsIn(),
      h("p.note", {}, t("Another browser on this computer can join already:")),
      copyable(local_link),
    );
  });
}

/** @type {(links: Server.ScannableLink[], caption: string) => HTMLElement} */
function scannable(links, caption) {
  const place = h("div.invite");
  /** @type {(at: number) => void} */
  const show = (at) =>
    fill(
      place,
      h("img", { src: links[at].qr, alt: t("QR code of the link to this table") }),
      h("p", {}, caption),
      copyable(links[at].link),
      links.length > 1 &&
        button(
          ".quiet.small",
          { "data-id": "other", onclick: () => show((at + 1) % links.length) },
          t("Try this computer's next address"),
        ),
    );
  show(0);
  return place;
}

function howToLetFriendsIn() {
  const restart = t(
    "For now only this computer can connect. To let friends in, stop the server with Ctrl-C and start it in one of these ways. This table will still be here.",
  );
  return [
    h("p", {}, restart),
    h("p", {}, t("For friends on the same network, such as the same Wi-Fi:")),
    h("code", {}, "noripan serve --lan"),
    howToGoPublic(),
  ];
}

function howToGoPublic() {
  const how = t(
    "For friends anywhere, run a tunnel or reverse proxy, and give the server its address. docs/friends.md shows a free one.",
  );
  return [h("p", {}, how), h("code", {}, "noripan serve --url https://…")];
}

/** @param {string} link */
function copyable(link) {
  const field = h("input", { readonly: true, value: link, "aria-label": t("Link to this table") });
  const copy = () => {
    field.select();
    // The newer clipboard API exists only on secure pages, which a network address is not.
    if (document.execCommand("copy")) toast(t("Copied."));
  };
  return h("div.copyable", {}, field, button("", { onclick: copy }, t("Copy")));
}
