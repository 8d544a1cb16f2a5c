// A shared table before its game: who has come, the invitation, and taking a seat.

import { button, fill, h, icon, iconButton } from "../dom.js";
import { nameField, toggle } from "../forms.js";
import { draft, memory } from "../memory.js";
import { session } from "../server.js";
import { announce } from "../shell.js";
import { t } from "../words.js";
import { invitation } from "./invitation.js";

/** @import { Children } from "../dom.js" */
/** @import { TableScreen } from "./screen.js" */

export class Lobby {
  #seats = h("ul.seats");
  #controls = h("div.lobby-controls");
  /** @type {string[] | null} */
  #names = null;

  /** @param {TableScreen} screen */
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
    const welcome = is_host
      ? h("section.panel", {}, h("h2", {}, t("Invite")), invitation(screen.link))
      : h(
          "section.game.felt",
          {},
          h("div.art", { "aria-hidden": true }, screen.game.art()),
          h("h2", {}, t("{name} invites you to play", table.seats[0])),
        );
    this.root = h("div.page.lobby", {}, welcome, players);
  }

  draw() {
    const { screen } = this;
    const { table, seat, is_host } = screen.update;
    this.#seats.dataset.moment = table.revision;
    /** @type {(each: Server.SeatView, place: number) => Children} */
    const remove = (each, place) =>
      is_host &&
      place > 0 &&
      iconButton("close", t("Remove {name}", each), () =>
        screen.send({ do: "remove", revision: table.revision, seat: place }),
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
    /** @param {[string, string]} bot */
    const addBot = ([level, title]) => {
      const onclick = () => screen.send({ do: "addbot", revision: table.revision, level });
      return button(".small", { "data-id": level, onclick }, icon("add"), title);
    };
    const start = () => screen.send({ do: "start", revision: table.revision });
    return [
      table.has_room && h("div.buttons", {}, Object.entries(session.bots[table.game]).map(addBot)),
      hintsToggle(screen),
      button(
        ".gold.big",
        { "data-id": "start", disabled: table.seats.length < 2, onclick: start },
        t("Start the game"),
      ),
    ];
  }
}

/** @param {TableScreen} screen */
export function hintsToggle(screen) {
  const onChange = (/** @type {boolean} */ on) => screen.connection.ask({ do: "allowhints", on });
  return toggle(
    t("Allow hints"),
    t("Everyone may ask the coach."),
    screen.update.table.hints,
    onChange,
  );
}

/** @type {(seat: Server.SeatView, place: number, ownPlace: number | null, control: Children) => HTMLElement} */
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

/** @param {TableScreen} screen */
function joinForm(screen) {
  const guest = draft("guest", { name: memory.get("name") ?? "" });
  const name = nameField(guest, { required: true });
  const onsubmit = async (/** @type {Event} */ event) => {
    event.preventDefault();
    await screen.send({ do: "join", name: guest.name });
    memory.set("name", guest.name);
  };
  const join = button(".gold.big", { type: "submit" }, t("Take a seat"));
  return h("form.lobby-controls", { onsubmit }, h("label.field", {}, t("Your name"), name), join);
}
