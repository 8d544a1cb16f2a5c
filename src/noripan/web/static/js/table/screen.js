// A live table: its lobby, and then its game, kept in step with the server.

import { Stage, spokenHint } from "../boards/stage.js";
import {
  DOUBLE_TAP_MILLISECONDS,
  button,
  fill,
  h,
  icon,
  iconButton,
  keycap,
  wait,
} from "../dom.js";
import { call, session } from "../server.js";
import { announce, confirm, notice, onKeys, patiently, setBar } from "../shell.js";
import { t } from "../words.js";
import { Line } from "./line.js";
import { Lobby } from "./lobby.js";
import { openMenu } from "./menu.js";

const LOG_LINES = 60;

export function tableScreen(place, signal, link = "") {
  setBar({ title: t("Table") });
  new TableScreen(place, signal, link);
}

class TableScreen {
  update = null; // the one on show
  #showing = Promise.resolve();
  #jobs = 0;
  #stage = null;
  #lobby = null;
  #log = h("ol");
  #offline = h("p.banner", { role: "status", hidden: true }, t("Reconnecting…"));
  #unsaved = h("p.banner", { role: "status", hidden: true });
  #content = h("div.content");

  constructor(place, signal, link) {
    Object.assign(this, { link, signal });
    place.classList.add("at-table");
    fill(place, this.#offline, this.#unsaved, this.#content);
    this.line = new Line(link, signal, {
      update: (update) => this.#queue(() => this.#busily(() => this.#show(update))),
      held: (faces) => this.#queue(() => this.#stage?.board.showHeld(faces)),
      online: (isOnline) => (this.#offline.hidden = isOnline),
      closed: (problem) => this.#queue(() => this.#showClosed(problem)),
    });
    onKeys(signal, (code) => this.#press(code));
  }

  /** Send a command about the table as it is shown. */
  change(name, details = {}) {
    const isTimeless = ["handover", "takeback", "allowhints", "coach"].includes(name);
    const seen = isTimeless ? {} : { revision: this.update.table.revision };
    return this.line.ask({ do: name, ...seen, ...details });
  }

  /** Do something that a second tap must not do again. */
  async once(work) {
    if (this.#jobs) return;
    await this.#busily(() => Promise.all([work(), wait(DOUBLE_TAP_MILLISECONDS)]));
  }

  play(...moves) {
    return this.once(async () => {
      for (const move of moves) {
        const { revision, coach } = this.update.table;
        const asking = this.change("play", { move });
        const { question } = await (coach ? patiently(this.#stage.coach, asking) : asking);
        if (question) {
          if (!(await confirm(t("Are you sure?"), question, t("Play it anyway"), t("Think again"))))
            return;
          await this.change("play", { move, revision, sure: true });
        }
        await this.#showing;
      }
    });
  }

  #queue(job) {
    this.#showing = this.#showing.then(() => this.signal.aborted || job()).catch(reportError);
  }

  async #busily(work) {
    this.#content.toggleAttribute("data-busy", ++this.#jobs > 0);
    try {
      await work();
    } finally {
      this.#content.toggleAttribute("data-busy", --this.#jobs > 0);
    }
  }

  async #show(update) {
    const { table } = update;
    const before = this.update;
    this.update = update;
    this.#unsaved.hidden = !update.save_problem;
    fill(this.#unsaved, update.save_problem);
    const menu = iconButton("menu", t("Menu"), () => openMenu(this), { "data-id": "menu" });
    setBar({ title: table.title, detail: table.rules, tools: menu });
    if (table.is_shared && update.may_move) document.title = `● ${t("Your turn")} · ${table.title}`;
    if (table.frames.length) return this.#showGame(before);
    if (!this.#lobby) fill(this.#content, (this.#lobby = new Lobby(this)).root);
    this.#lobby.draw();
  }

  async #showGame(before) {
    const { table, may_move } = this.update;
    this.#stage ??= this.#setStage();
    if (table.revision !== before?.table.revision || !table.hints) fill(this.#stage.coach);
    const state = this.#boardState();
    for (const frame of table.frames) {
      const isLast = frame === table.frames.at(-1);
      if (frame.news) announce(frame.news);
      await this.#stage.board.show(frame, isLast ? state : { ...state, active: false, held: null });
      if (frame.news) this.#note(frame);
    }
    const { scene } = table.frames.at(-1);
    if (!this.#log.firstChild)
      this.#note({ news: scene.result?.text ?? scene.status ?? scene.question });
    if (may_move && table.revision !== before?.table.revision) {
      announce([scene.status ?? scene.question, ...scene.notes].join(" "));
    }
  }

  #setStage() {
    const stage = new Stage(this.update.table.game, {
      play: (...moves) => this.play(...moves),
      throw: (dice) => this.once(() => this.change("throw", { dice })),
      hold: (dice) => this.line.tell({ do: "hold", revision: this.update.table.revision, dice }),
    });
    const title = t("What has happened");
    stage.side.append(
      h("section.log", { "aria-label": title, tabindex: 0 }, h("h2", {}, title), this.#log),
    );
    fill(this.#content, stage.root);
    return stage;
  }

  #note({ event, news }) {
    this.#log.prepend(h("li", { "data-event": event }, news));
    this.#log.children[LOG_LINES]?.remove();
  }

  #boardState() {
    const { table, seat, may_move } = this.update;
    const isAway = (each) => table.is_shared && !each.is_bot && !each.is_present;
    const seats = table.seats.map((each) => ({ ...each, is_away: isAway(each) }));
    const undo = () => this.once(() => this.change("undo"));
    return {
      active: may_move,
      held: table.held,
      awaitsThrow: table.awaits_throw,
      motto: table.motto,
      seats,
      seat: table.is_shared ? seat : null,
      instead: this.#offer(seats),
      tools: [
        table.real_dice && iconButton("undo", t("Undo"), undo, { "data-id": "undo" }),
        this.#offersHint &&
          button(
            ".hint-button",
            { "data-id": "hint", onclick: () => this.#hint() },
            icon("hint"),
            h("span", {}, t("Hint")),
            keycap("?"),
          ),
      ],
    };
  }

  get #offersHint() {
    const { table, may_move } = this.update;
    const { phase = "playing" } = table.frames.at(-1).scene;
    return (
      table.hints && may_move && !table.awaits_throw && ["playing", "insurance"].includes(phase)
    );
  }

  /** What this person can do other than move, if anything. */
  #offer(seats) {
    const { table, seat, is_host, may_move } = this.update;
    const onTurn = table.frames.at(-1).scene.seat;
    const action = (style, label, name, details) =>
      button(
        style,
        { "data-id": name, onclick: () => this.once(() => this.change(name, details)) },
        label,
      );
    if (seat !== null && seats[seat].is_bot && seats[seat].is_guest && !table.is_over) {
      return action(".gold", t("Take my seat back"), "takeback");
    }
    if (table.is_over && seat !== null) {
      const review = `#/review/${table.game_id}/${this.link}`;
      return [
        action(".gold", [table.is_shared ? t("Rematch") : t("Play again"), keycap("N")], "rematch"),
        table.game_id !== null &&
          !seats[seat].is_bot &&
          h("a.button", { href: review }, icon("stats"), t("Review")),
      ];
    }
    if (may_move) return null;
    if (is_host && seats[onTurn]?.is_away) {
      return action("", t("{name} is away: let a bot play", seats[onTurn]), "handover", {
        seat: onTurn,
      });
    }
    return h(
      "p.idle",
      {},
      seat === null ? t("You are watching") : t("Waiting for {name}…", seats[onTurn]),
    );
  }

  async #hint() {
    if (this.#jobs) return;
    const { revision } = this.update.table;
    const hint = await patiently(this.#stage.coach, call("hint", { table: this.link }));
    if (revision !== this.update.table.revision) return;
    this.#stage.showHint(hint);
    announce(spokenHint(hint));
  }

  #press(code) {
    if (!this.#stage || this.#jobs) return false;
    if (code === "Slash" && this.#offersHint) this.#hint();
    else if (code === "Escape") fill(this.#stage.coach);
    else if (code === "KeyN" && this.update.table.is_over) this.once(() => this.change("rematch"));
    else return this.#stage.board.press(code);
    return true;
  }

  #showClosed(problem) {
    this.#stage = null;
    setBar({ title: t("Table") });
    const history = session.is_host && h("a.button.gold", { href: "#/history" }, t("History"));
    fill(this.#content, notice(t("No table here"), problem, history));
  }
}
