// A shared table before its game: who has come, the invitation, and taking a seat.

import { button, fill, h } from "../dom.js";
import { toggle } from "../forms.js";
import { announce } from "../shell.js";
import { t } from "../words.js";
import { invitation } from "./invitation.js";
import {
  botButtons,
  fullTableNote,
  joinForm,
  removeButton,
  seatRow,
  waitingNote,
} from "./players.js";

/** @import { TableScreen } from "./screen.js" */

export class Lobby {
  #seats = h("ul.seats");
  #controls = h("div.lobby-controls");
  #note = h("p", {}, fullTableNote());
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
    const { table, seat, is_host, ticket } = screen.update;
    this.#seats.dataset.moment = table.revision;
    const remove = (/** @type {number} */ place) =>
      is_host && place > 0 && removeButton(screen, place);
    fill(
      this.#seats,
      table.seats.map((_each, place) => seatRow(screen.update, place, remove(place))),
    );
    const names = table.seats.map((each) => each.name);
    for (const name of names) {
      if (this.#names?.includes(name) === false) announce(t("{name} has joined.", { name }));
    }
    this.#names = names;
    if (is_host) fill(this.#controls, this.#hostControls());
    else if (seat !== null)
      fill(this.#controls, h("p.waiting", {}, t("Waiting for the host to start…")));
    else if (ticket) fill(this.#controls, h("p.waiting", {}, waitingNote(screen.update)));
    // Left alone once it is there, or each arrival would close a phone's keyboard.
    else if (!this.joinForm.isConnected) fill(this.#controls, this.#note, this.joinForm);
    this.#note.hidden = table.has_room;
  }

  #hostControls() {
    const { screen } = this;
    const { table } = screen.update;
    const start = () => screen.send({ do: "start", revision: table.revision });
    return [
      table.has_room && h("div.buttons", {}, botButtons(screen)),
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
