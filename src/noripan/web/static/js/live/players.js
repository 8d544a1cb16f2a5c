// Who is at a table and who wants to be: the list of players, taking a seat, and the host's say.

import { button, fill, h, icon, iconButton } from "../dom.js";
import { nameField } from "../forms.js";
import { draft, memory } from "../memory.js";
import { session } from "../server.js";
import { closeDialogs, confirm, dialog } from "../shell.js";
import { t } from "../words.js";

/** @import { Children } from "../dom.js" */
/** @import { TableScreen } from "./screen.js" */

/** @type {(name: string, isBot: boolean, place: number | null, tags: Children[], control: Children) => HTMLElement} */
function row(name, isBot, place, tags, control) {
  const initial = name.match(/[\p{L}\p{N}]/u)?.[0] ?? "·";
  return h(
    "li",
    {},
    h("span.avatar", { "aria-hidden": true, "data-seat": place }, isBot ? icon("bot") : initial),
    h("span.name", {}, name),
    h("span.tags", {}, tags.filter(Boolean).join(" · ")),
    control,
  );
}

/** @type {(update: Server.Update, place: number, control: Children) => HTMLElement} */
export function seatRow({ table, seat }, place, control) {
  const { name, is_bot, has_left } = table.seats[place];
  const tags = [
    table.is_shared && place === 0 && t("host"),
    table.is_shared && place === seat && t("you"),
    has_left ? t("has left") : awaySeats(table)[place] && t("away"),
  ];
  return row(name, is_bot, place, tags, control);
}

/** @type {(table: Server.TableView) => boolean[]} */
export const awaySeats = (table) =>
  table.seats.map(
    (each) => table.is_shared && !each.is_bot && (!each.is_present || each.has_stand_in),
  );

/** @type {(screen: TableScreen, place: number) => HTMLElement} */
export function removeButton(screen, place) {
  const { table } = screen.update;
  const seat = table.seats[place];
  const label = t("Remove {name}", seat);
  const remove = async () => {
    const hasBegun = table.frames.length > 0;
    const warning = t("They lose their seat. A bot finishes what they were playing.");
    if (hasBegun && !seat.is_bot && !(await confirm(label, warning, t("Remove"), t("Cancel"))))
      return;
    await screen.send({ do: "remove", revision: table.revision, seat: place });
  };
  return iconButton("close", label, remove);
}

/** @param {TableScreen} screen */
export function botButtons(screen) {
  const { table } = screen.update;
  /** @param {[string, string]} bot */
  const addBot = ([level, title]) => {
    const onclick = () => screen.send({ do: "addbot", revision: table.revision, level });
    return button(".small", { "data-id": level, onclick }, icon("add"), title);
  };
  return table.has_room && Object.entries(session.bots[table.game]).map(addBot);
}

/**
 * A guest's own name or, on one device, that of one more player.
 * @param {TableScreen} screen
 */
export function joinForm(screen) {
  const isGuest = screen.update.table.is_shared;
  const player = isGuest ? draft("guest", { name: memory.get("name") ?? "" }) : { name: "" };
  const name = nameField(player, { required: true });
  const onsubmit = async (/** @type {Event} */ event) => {
    event.preventDefault();
    const command = /** @type {const} */ ({ do: "join", name: player.name });
    const { question } = await screen.connection.ask(command);
    if (question) {
      const yes = t("Ask the host");
      if (!(await confirm(t("Is that you?"), question, yes, t("Use another name")))) return;
      await screen.connection.ask({ ...command, sure: true });
    }
    if (isGuest) memory.set("name", player.name);
    closeDialogs();
  };
  const field = h("label.field", {}, isGuest ? t("Your name") : t("Name"), name);
  const join = button(".gold.big", { type: "submit" }, t("Take a seat"));
  return h("form.lobby-controls", { onsubmit }, field, join);
}

/** @param {TableScreen} screen */
export function askForASeat(screen) {
  const { has_room, is_shared } = screen.update.table;
  const note = !has_room && is_shared && h("p.note", {}, fullTableNote());
  dialog(t("Take a seat"), note, joinForm(screen));
}

export const fullTableNote = () =>
  t("Every seat is taken, but you can watch. If one of them is yours, type its name.");

/**
 * What someone without a seat is waiting for, if anything.
 * @param {Server.Update} update
 */
export function waitingNote({ table, ticket }) {
  const arrival = table.arrivals.find((each) => each.ticket === ticket);
  if (!arrival) return null;
  if (arrival.is_claim) return t("Waiting for the host to give you your seat…");
  return table.has_rounds && !table.is_over
    ? t("You will sit down for the next round.")
    : t("You will sit down for the next game.");
}

/** Above the table: what the host has decided about this visitor, or has yet to decide. */
export class Notices {
  root = h("div.notices", { role: "status" });
  #drawn = "";

  /** @param {TableScreen} screen */
  constructor(screen) {
    this.screen = screen;
  }

  draw() {
    const { table, is_host, dismissal } = this.screen.update;
    const claims = is_host ? table.arrivals.filter((each) => each.is_claim) : [];
    const wanted = JSON.stringify([claims, dismissal]);
    if (wanted === this.#drawn) return;
    this.#drawn = wanted;
    /** @param {Server.ArrivalView} claim */
    const banner = ({ name, ticket }) => {
      /** @type {(style: string, label: string, verb: "admit" | "turnaway") => HTMLElement} */
      const answer = (style, label, verb) =>
        button(style, { onclick: () => this.screen.connection.ask({ do: verb, ticket }) }, label);
      return h(
        "div.banner.claim",
        {},
        h("p", {}, t("Someone in another browser says that they are {name}.", { name })),
        answer(".gold.small", t("Give them the seat"), "admit"),
        answer(".small", t("Refuse"), "turnaway"),
      );
    };
    fill(this.root, dismissal && h("p.banner", {}, dismissal), claims.map(banner));
  }
}

/** The players of a game that has begun. It follows the table for as long as it is open. */
export class PlayerList {
  #seats = h("ul.seats");
  #more = h("div.newcomers");
  #drawn = "";

  /** @param {TableScreen} screen */
  constructor(screen) {
    this.screen = screen;
  }

  open() {
    dialog(t("Players"), this.#seats, this.#more);
    this.#drawn = "";
    this.draw();
  }

  draw() {
    if (!this.#seats.isConnected) return;
    const { screen } = this;
    const { table, is_host } = screen.update;
    const seats = table.seats.map(({ is_awaited, holds_up, answer, ...lasting }) => lasting);
    const wanted = JSON.stringify([seats, table.arrivals, table.has_room, table.is_over]);
    if (wanted === this.#drawn) return;
    this.#drawn = wanted;
    /** @param {Server.ArrivalView} arrival */
    const latecomer = ({ name, ticket }) => {
      const turnAway = () => screen.send({ do: "turnaway", ticket });
      const control = is_host && iconButton("close", t("Remove {name}", { name }), turnAway);
      return row(name, false, null, [t("waiting")], control);
    };
    fill(
      this.#seats,
      table.seats.map(
        (each, place) => !each.is_removed && seatRow(screen.update, place, this.#controls(place)),
      ),
      table.arrivals.filter((each) => !each.is_claim).map(latecomer),
    );
    const person = () =>
      button(".small", { onclick: () => askForASeat(screen) }, icon("add"), t("Person"));
    fill(
      this.#more,
      is_host && table.has_room && [!table.is_shared && person(), botButtons(screen)],
    );
  }

  /** @param {number} place */
  #controls(place) {
    const { screen } = this;
    const { table, seat, is_host } = screen.update;
    const each = table.seats[place];
    /** @type {(label: string, command: Server.Command) => HTMLElement} */
    const action = (label, command) =>
      button(".small", { onclick: () => screen.send(command).then(closeDialogs) }, label);
    const isOwn = table.is_shared ? place === seat : !each.is_bot;
    const mayStandIn = table.has_rounds ? table.is_shared && !each.is_bot : each.is_guest;
    const change = () => {
      if (each.has_left)
        return isOwn && action(t("Sit down again"), { do: "takeback", seat: place });
      if (each.has_stand_in) return isOwn && action(t("Take my seat back"), { do: "takeback" });
      const label = table.has_rounds ? t("Mark as away") : t("Let a bot play");
      return is_host && mayStandIn && action(label, { do: "handover", seat: place });
    };
    const mayGo = table.is_shared || (each.is_bot && table.has_rounds);
    return [
      !table.is_over && change(),
      is_host && place > 0 && mayGo && removeButton(screen, place),
    ];
  }
}
