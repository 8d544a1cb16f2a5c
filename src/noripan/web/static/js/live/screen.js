// A live table: its lobby, and then its game, kept in step with the server.

import { button, fill, h, icon, iconButton, keycap } from "../dom.js";
import { fetchPlay } from "../games/plays.js";
import { Stage, spokenHint } from "../games/stage.js";
import { draft, memory } from "../memory.js";
import { call, MissingCode, session } from "../server.js";
import {
  announce,
  closeDialogs,
  confirm,
  failure,
  notice,
  onKeys,
  patiently,
  setBar,
} from "../shell.js";
import { t } from "../words.js";
import { Connection } from "./connection.js";
import { Lobby } from "./lobby.js";
import { Log } from "./log.js";
import { openMenu } from "./menu.js";
import { Offers } from "./offers.js";
import { awaySeats, Notices, PlayerList } from "./players.js";
import { TurnSignal } from "./turn-signal.js";
import { WinBar } from "./win-bar.js";

/** @import { BoardState, Screen } from "../games/adapter.js" */
/** @import { Play } from "../games/plays.js" */

const SLOW_BOT_MILLISECONDS = 2500;

/** @type {Screen} */
export function tableScreen(place, signal, link = "") {
  setBar({ title: t("Table") });
  new TableScreen(place, signal, link);
}

export class TableScreen {
  /** @type {Server.Update | null} */
  #update = null;
  /** @type {Play | null} */
  #game = null;
  /** @type {Stage | null} */
  #stage = null;
  /** @type {import("../games/adapter.js").Strip<any> | null} */
  #strip = null;
  /** @type {Lobby | null} */
  #lobby = null;
  /** @type {Promise<unknown>} */
  #showing = Promise.resolve();
  #jobs = 0;
  #isSending = false;
  #log = new Log();
  #offers = new Offers(this);
  #notices = new Notices(this);
  players = new PlayerList(this);
  #hintButton = button(
    ".hint-button",
    { "data-id": "hint", onclick: () => this.#hint() },
    icon("hint"),
    h("span", {}, t("Hint")),
    keycap("?"),
  );
  #unsaved = h("p.banner", { role: "status", hidden: true });
  #content = h("div.content");

  /**
   * @param {HTMLElement} place
   * @param {AbortSignal} signal
   * @param {string} link
   */
  constructor(place, signal, link) {
    this.link = link;
    this.signal = signal;
    this.turnSignal = new TurnSignal(signal);
    place.classList.add("at-table");
    this.winBar = new WinBar(link);
    fill(place, this.#unsaved, this.#notices.root, this.winBar.root, this.#content);
    this.connection = new Connection(link, signal, {
      update: (update) => this.#queue(() => this.#busily(() => this.#show(update))),
      held: (faces) => this.#queue(() => this.#stage?.board.showHeld?.(faces)),
      closed: (problem) => this.#queue(() => this.#showClosed(problem)),
    });
    onKeys(signal, (code) => this.#press(code));
  }

  /** The one on show. No control exists before the first. */
  get update() {
    return /** @type {Server.Update} */ (this.#update);
  }

  get revision() {
    return this.update.table.revision;
  }

  get game() {
    return /** @type {Play} */ (this.#game);
  }

  /** The table as it stands, once the game has begun. */
  get scene() {
    const { frames } = this.update.table;
    return frames[frames.length - 1].scene;
  }

  /**
   * Send a command, unless another is still under way.
   * @param {Server.Command} command
   */
  send(command) {
    return this.#alone(() => this.connection.ask(command));
  }

  /** @param {string} move */
  play(move) {
    return this.#alone(async () => {
      const command = /** @type {const} */ ({ do: "play", revision: this.revision, move });
      const asking = this.connection.ask(command);
      const coach = this.update.table.coach && this.#stage?.coach;
      const { question } = await (coach ? patiently(coach, asking) : asking);
      if (question) {
        if (!(await confirm(t("Are you sure?"), question, t("Play it anyway"), t("Think again"))))
          return;
        await this.connection.ask({ ...command, sure: true });
      }
      await this.#showing;
    });
  }

  /** @param {() => Promise<unknown>} work */
  async #alone(work) {
    if (this.#isSending) return;
    this.#isSending = true;
    try {
      await this.#busily(work);
    } finally {
      this.#isSending = false;
    }
  }

  /** @param {() => unknown} job */
  #queue(job) {
    this.#showing = this.#showing.then(() => this.signal.aborted || job()).catch(reportError);
  }

  /** @param {() => Promise<unknown>} work */
  async #busily(work) {
    this.#content.toggleAttribute("data-busy", ++this.#jobs > 0);
    try {
      await work();
    } finally {
      this.#content.toggleAttribute("data-busy", --this.#jobs > 0);
    }
  }

  /** @param {Server.Update} update */
  async #show(update) {
    const { table } = update;
    try {
      this.#game ??= await fetchPlay(table.game);
    } catch (error) {
      if (!(error instanceof MissingCode)) throw error;
      return fill(this.#content, failure(error));
    }
    if (this.signal.aborted) return;
    const isFirst = !this.#update;
    const hasMovedOn = table.revision !== this.#update?.table.revision;
    this.#update = update;
    this.winBar.place(table);
    this.#unsaved.hidden = !update.save_problem;
    fill(this.#unsaved, update.save_problem);
    if (isFirst) {
      memory.set("last table", this.link);
      const menu = iconButton("menu", t("Menu"), () => openMenu(this), { "data-id": "menu" });
      setBar({ title: table.title, detail: table.rules, tools: menu });
    }
    this.turnSignal.follow(update);
    this.#notices.draw();
    this.players.draw();
    if (table.frames.length) return this.#showGame(hasMovedOn);
    this.#lobby ??= new Lobby(this);
    fill(this.#content, this.#lobby.root);
    this.#lobby.draw();
  }

  /** @param {boolean} hasMovedOn */
  async #showGame(hasMovedOn) {
    const { table, may_move, moves_for } = this.update;
    this.#stage ??= this.#setStage();
    const stage = this.#stage;
    stage.setMoment(may_move || table.is_over ? table.revision : "waiting");
    if (hasMovedOn || !table.hints || !may_move) fill(stage.coach);
    const state = this.#boardState();
    for (const frame of table.frames) {
      const isLast = frame === table.frames.at(-1);
      if (frame.news) announce(frame.news);
      await stage.board.show(frame, isLast ? state : { ...state, active: false, held: null });
      if (frame.news) this.#log.add(frame);
      // Only with real dice can play go backwards, by an undo here or in another window.
      else if (table.real_dice) this.#log.rewindTo(frame.scene);
    }
    this.winBar.refresh();
    this.#tellOfASlowBot();
    const { scene } = this;
    this.#strip?.follow(scene, this.update);
    const prompt = this.game.prompt(scene, moves_for);
    if (this.#log.isEmpty) this.#log.add({ scene, news: scene.result?.text ?? prompt });
    if (may_move && hasMovedOn) announce([prompt, ...scene.notes].join(" "));
  }

  /** A bot is slow only while its code compiles. The next update takes the note away. */
  #tellOfASlowBot() {
    const { update } = this;
    const seat = this.game.seatOnTurn(this.scene);
    const { seats } = update.table;
    if (seat === null || !seats[seat]?.is_bot || seats.some((each) => each.is_awaited)) return;
    const note = h("p.waiting", { role: "status" }, t("The bot is warming up (slow only once)"));
    const tell = () => this.#update === update && this.#stage && fill(this.#stage.coach, note);
    setTimeout(tell, SLOW_BOT_MILLISECONDS);
  }

  #setStage() {
    const stage = new Stage(this.game, {
      play: (move) => this.play(move),
      throw: (dice) => this.send({ do: "throw", revision: this.revision, dice }),
      hold: (dice) => this.connection.tell({ do: "hold", revision: this.revision, dice }),
      notes: draft("board", {}, { isLasting: true }),
    });
    stage.side.append(this.#log.root);
    this.#strip = this.game.Strip ? new this.game.Strip(this.link) : null;
    if (this.#strip) this.#content.before(this.#strip.root);
    fill(this.#content, stage.root);
    return stage;
  }

  /** @returns {BoardState} */
  #boardState() {
    const { table, seat, may_move, moves_for } = this.update;
    return {
      active: may_move,
      held: table.held,
      awaitsThrow: table.awaits_throw,
      away: awaySeats(table),
      seat: table.is_shared ? seat : null,
      isShared: table.is_shared,
      movesFor: moves_for,
      answers: table.seats.map((each) => each.answer),
      instead: this.#offers.current(),
      tools: [
        table.real_dice && iconButton("undo", t("Undo"), () => this.#undo(), { "data-id": "undo" }),
        this.#offersHint && this.#hintButton,
      ],
    };
  }

  async #undo() {
    if (this.#stage?.board.dropEntry?.()) this.#stage.setMoment(`undone ${performance.now()}`);
    else await this.send({ do: "undo", revision: this.revision });
    announce(t("Undone."));
  }

  get #offersHint() {
    const { table, may_move } = this.update;
    return table.hints && may_move && this.game.hasDecision(this.scene);
  }

  async #hint() {
    const stage = this.#stage;
    if (!stage || this.#jobs) return;
    const { revision } = this;
    const hint = await patiently(stage.coach, call("hint", { table: this.link }));
    if (revision !== this.revision) return;
    stage.showHint(hint);
    this.winBar.refresh();
    announce(spokenHint(hint));
  }

  /** @param {string} code */
  #press(code) {
    const stage = this.#stage;
    if (!stage || this.#jobs || stage.hasJustChanged) return false;
    if (code === "Slash" && this.#offersHint) this.#hint();
    else if (code === "Escape") fill(stage.coach);
    else if (code === "KeyN" && this.update.table.is_over)
      this.send({ do: "rematch", revision: this.revision });
    else return this.#strip?.press(code) || stage.board.press(code);
    return true;
  }

  /** @param {string} problem */
  #showClosed(problem) {
    closeDialogs();
    this.#stage = null;
    fill(this.#notices.root);
    this.winBar.root.hidden = true;
    this.#strip?.root.remove();
    setBar({ title: t("Table") });
    const history = session.is_host && h("a.button.gold", { href: "#/history" }, t("History"));
    fill(this.#content, notice(t("No table here"), problem, history));
  }
}
