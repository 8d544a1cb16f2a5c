// What a person at a table can do other than move: come back, play again, or stand in a bot.

import { button, h, icon, keycap } from "../dom.js";
import { t } from "../words.js";

/** @import { Children } from "../dom.js" */
/** @import { TableScreen } from "./screen.js" */

/** @type {(table: Server.TableView) => boolean[]} */
export const awaySeats = (table) =>
  table.seats.map((each) => table.is_shared && !each.is_bot && !each.is_present);

export class Offers {
  #takeBack;

  /** @param {TableScreen} screen */
  constructor(screen) {
    this.screen = screen;
    // Made once, since bots redraw the board many times while a finger is on its way.
    this.#takeBack = this.#button(".gold.anytime", t("Take my seat back"), { do: "takeback" });
  }

  /** @returns {Children} Null for a player who is to move. */
  current() {
    const { screen } = this;
    const { table, seat, is_host, may_move } = screen.update;
    const own = seat === null ? null : table.seats[seat];
    if (own?.is_bot && own.is_guest && !table.is_over) return this.#takeBack;
    if (own && table.is_over) {
      const again = [table.is_shared ? t("Rematch") : t("Play again"), keycap("N")];
      const href = `#/review/${table.game_id}/${screen.link}`;
      return [
        this.#button(".gold", again, { do: "rematch", revision: table.revision }),
        table.game_id !== null && h("a.button", { href }, icon("stats"), t("Review")),
      ];
    }
    if (may_move) return null;
    const onTurn = screen.game.seatOnTurn(screen.scene);
    if (!own || onTurn === null) return h("p.idle", {}, t("You are watching"));
    if (is_host && awaySeats(table)[onTurn]) {
      const label = t("{name} is away: let a bot play", table.seats[onTurn]);
      return this.#button("", label, { do: "handover", seat: onTurn });
    }
    return h("p.idle", {}, t("Waiting for {name}…", table.seats[onTurn]));
  }

  /** @type {(style: string, label: Children, command: Server.Command) => HTMLElement} */
  #button(style, label, command) {
    return button(
      style,
      { "data-id": command.do, onclick: () => this.screen.send(command) },
      label,
    );
  }
}
