// What a person at a table can do other than move: sit down, come back, play on or play again.

import { button, h, icon, keycap } from "../dom.js";
import { t } from "../words.js";
import { askForASeat, waitingNote } from "./players.js";

/** @import { Children } from "../dom.js" */
/** @import { TableScreen } from "./screen.js" */

const LETTERS_ON_A_BUTTON = 12;

/** @param {Server.SeatView} seat */
function shortName({ name }) {
  const letters = [...name];
  const isLong = letters.length > LETTERS_ON_A_BUTTON;
  return isLong ? `${letters.slice(0, LETTERS_ON_A_BUTTON - 1).join("")}…` : name;
}

export class Offers {
  /** @type {Map<string, HTMLElement>} Kept, since others move while a finger is on its way. */
  #buttons = new Map();

  /** @param {TableScreen} screen */
  constructor(screen) {
    this.screen = screen;
  }

  /** @returns {Children} Null for a player who is to move. */
  current() {
    const { screen } = this;
    const { table, seat, may_move } = screen.update;
    if (may_move) return null;
    const own = seat === null ? null : table.seats[seat];
    const review =
      own &&
      table.game_id !== null &&
      h(
        "a.button",
        { href: `#/review/${table.game_id}/${screen.link}` },
        icon("stats"),
        t("Review"),
      );
    if (own && table.is_over) {
      const again = [table.is_shared ? t("Rematch") : t("Play again"), keycap("N")];
      const rematch = () => screen.send({ do: "rematch", revision: table.revision });
      return [button(".gold", { "data-id": "rematch", onclick: rematch }, again), review];
    }
    const waiting = waitingNote(screen.update);
    if (waiting && table.is_shared) return h("p.idle", {}, waiting);
    if (!own) return this.#button("join", ".gold", t("Take a seat"), () => askForASeat(screen));
    const comeBack = () => screen.send({ do: "takeback" });
    if (own.has_left && table.is_shared)
      return [this.#button("takeback", ".gold", t("Sit down again"), comeBack), review];
    if (own.has_stand_in)
      return this.#button("takeback", ".gold", t("Take my seat back"), comeBack);
    const withdraw = () => screen.send({ do: "withdraw", revision: screen.revision });
    const mayChange = table.is_shared && own.answer.length > 0;
    return [this.#waiting(), mayChange && this.#button("withdraw", "", t("Change"), withdraw)];
  }

  #waiting() {
    const { screen } = this;
    const { table, is_host } = screen.update;
    const place = table.seats.findIndex((each) =>
      table.has_rounds ? each.holds_up : is_host && each.is_awaited && !each.is_present,
    );
    if (table.is_shared && place >= 0) {
      const name = shortName(table.seats[place]);
      const label = table.has_rounds
        ? t("Play on without {name}", { name })
        : t("{name} is away: let a bot play", { name });
      const handOver = () => screen.send({ do: "handover", seat: place });
      return this.#button(`handover ${place}`, "", label, handOver);
    }
    const onTurn = screen.game.seatOnTurn(screen.scene);
    const awaited = table.seats.filter((each) => each.is_awaited);
    if (!awaited.length && onTurn !== null) awaited.push(table.seats[onTurn]);
    const name = awaited.map(shortName).join(", ");
    return h("p.idle", {}, t("Waiting for {name}…", { name }));
  }

  /** @type {(id: string, style: string, label: string, onclick: () => unknown) => HTMLElement} */
  #button(id, style, label, onclick) {
    const made =
      this.#buttons.get(`${id} ${label}`) ??
      button(`${style}.anytime`, { "data-id": id, onclick }, h("span", {}, label));
    this.#buttons.set(`${id} ${label}`, made);
    return made;
  }
}
