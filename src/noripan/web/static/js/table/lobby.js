// A shared table before its game: who has come, the invitation, and taking a seat.

import { button, fill, h, icon, iconButton } from "../dom.js";
import { nameField, toggle } from "../forms.js";
import { tossedDice } from "../pieces.js";
import { call, memory, session } from "../server.js";
import { announce, toast } from "../shell.js";
import { t } from "../words.js";

export class Lobby {
  #seats = h("ul.seats");
  #controls = h("div.lobby-controls");
  #names = null;

  constructor(screen) {
    this.screen = screen;
    this.joinForm = joinForm(screen);
    const players = h(
      "section.panel",
      {},
      h("h2", {}, t("At the table")),
      this.#seats,
      this.#controls,
    );
    const { is_host, table } = screen.update;
    const invitation = is_host
      ? h("section.panel", {}, h("h2", {}, t("Invite")), invite(screen.link))
      : h(
          "section.game.felt",
          {},
          h("div.art", { "aria-hidden": true }, tossedDice()),
          h("h2", {}, t("{name} invites you to play", table.seats[0])),
        );
    this.root = h("div.page.lobby", {}, invitation, players);
  }

  draw() {
    const { screen } = this;
    const { table, seat, is_host } = screen.update;
    const remove = (each, place) =>
      is_host &&
      place > 0 &&
      iconButton("close", t("Remove {name}", each), () =>
        screen.once(() => screen.change("remove", { seat: place })),
      );
    fill(
      this.#seats,
      table.seats.map((each, place) => seatRow(each, place, seat, remove(each, place))),
    );
    const names = table.seats.map((each) => each.name);
    for (const name of names) {
      if (this.#names?.includes(name) === false) announce(t("{name} has joined.", { name }));
    }
    this.#names = names;
    if (is_host) fill(this.#controls, this.#hostControls());
    else if (seat !== null)
      fill(this.#controls, h("p.waiting", {}, t("Waiting for the host to start…")));
    else if (!table.has_room)
      fill(this.#controls, h("p", {}, t("Every seat is taken, but you can watch.")));
    // Left alone once it is there, or each arrival would close a phone's keyboard.
    else if (!this.joinForm.isConnected) fill(this.#controls, this.joinForm);
  }

  #hostControls() {
    const { screen } = this;
    const { table } = screen.update;
    const addBot = ([level, title]) => {
      const onclick = () => screen.once(() => screen.change("addbot", { level }));
      return button(".small", { "data-id": level, onclick }, icon("add"), title);
    };
    const start = () => screen.once(() => screen.change("start"));
    return [
      table.has_room && h("div.buttons", {}, Object.entries(session.bots).map(addBot)),
      hintsToggle(screen),
      button(
        ".gold.big",
        { "data-id": "start", disabled: table.seats.length < 2, onclick: start },
        t("Start the game"),
      ),
    ];
  }
}

export function hintsToggle(screen) {
  const onChange = (on) => screen.change("allowhints", { on });
  return toggle(
    t("Allow hints"),
    t("Everyone may ask the coach."),
    screen.update.table.hints,
    onChange,
  );
}

export function seatRow({ name, is_bot, is_present }, place, ownPlace, control) {
  const tags = [
    place === 0 && t("host"),
    place === ownPlace && t("you"),
    !is_bot && !is_present && t("away"),
  ];
  return h(
    "li",
    {},
    h(
      "span.avatar",
      { "aria-hidden": true, "data-seat": place },
      is_bot ? icon("bot") : (name.match(/[\p{L}\p{N}]/u)?.[0] ?? "·"),
    ),
    h("span.name", {}, name),
    h("span.tags", {}, tags.filter(Boolean).join(" · ")),
    control,
  );
}

function joinForm(screen) {
  const name = nameField({ required: true, value: memory.get("name") });
  const onsubmit = (event) => {
    event.preventDefault();
    screen.once(async () => {
      await screen.line.ask({ do: "join", name: name.value });
      memory.set("name", name.value);
    });
  };
  const join = button(".gold.big", { type: "submit" }, t("Take a seat"));
  return h("form.lobby-controls", { onsubmit }, h("label.field", {}, t("Your name"), name), join);
}

export function invite(table) {
  const place = h("div.invite");
  call("invite", { table }).then(({ lan, links, local_link }) => {
    const showLink = (at) =>
      fill(
        place,
        h("img", { src: links[at].qr, alt: t("QR code of the link to this table") }),
        h("p", {}, t("Friends on the same network scan this, or open the link.")),
        copyable(links[at].link),
        links.length > 1 &&
          button(
            ".quiet.small",
            { "data-id": "other", onclick: () => showLink((at + 1) % links.length) },
            t("Try this computer's next address"),
          ),
      );
    if (links.length) return showLink(0);
    fill(
      place,
      lan
        ? h("p", {}, t("This computer is on no network. Connect it, then start the server again."))
        : [
            h(
              "p",
              {},
              t(
                "For now only this computer can connect. To let friends in, stop the server with Ctrl-C and start it like this:",
              ),
            ),
            h("code", {}, "noripan serve --lan"),
            h(
              "p",
              {},
              t(
                "This table will still be here. Your friends must be on the same network, such as the same Wi-Fi.",
              ),
            ),
          ],
      h("p.note", {}, t("Another browser on this computer can join already:")),
      copyable(local_link),
    );
  });
  return place;
}

function copyable(link) {
  const field = h("input", { readonly: true, value: link, "aria-label": t("Link to this table") });
  const copy = () => {
    field.select();
    // The newer clipboard API exists only on secure pages, which a network address is not.
    if (document.execCommand("copy")) toast(t("Copied."));
  };
  return h("div.copyable", {}, field, button("", { onclick: copy }, t("Copy")));
}
