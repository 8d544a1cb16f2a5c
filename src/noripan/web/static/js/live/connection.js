// The connection to a table. It comes back by itself after a sleep, a stall or a server's restart.

import { memory } from "../memory.js";
import { keyFor, NoAnswer, newKey, Refusal, session, setCutOff } from "../server.js";
import { t } from "../words.js";

const LONGEST_RETRY_MILLISECONDS = 3000;
// The server is never silent for more than a third of this.
const SILENCE_MILLISECONDS = 4500;

/**
 * @typedef {object} Listeners
 * @property {(update: Server.Update) => void} update
 * @property {(faces: number[]) => void} held
 * @property {(problem: string) => void} closed
 */

/**
 * A guest's key is made here, before any seat is taken, so that no lost reply can take it away.
 * @param {string} table
 */
function ownKey(table) {
  if (!keyFor(table)) memory.set(`seat ${table}`, newKey());
  return keyFor(table);
}

export class Connection {
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {((reply: Server.Reply | null) => void)[]} */
  #awaited = [];
  #failures = 0;
  #timer = 0; // until silence means a lost connection, or until the next attempt
  #isOver = false;

  /**
   * @param {string} table
   * @param {AbortSignal} signal
   * @param {Listeners} on
   */
  constructor(table, signal, on) {
    this.table = table;
    this.on = on;
    // A socket that slept with its phone may look open and be dead, so waking always reconnects.
    const wake = () => document.hidden || this.#connect();
    document.addEventListener("visibilitychange", wake, { signal });
    addEventListener("online", wake, { signal });
    // Two tabs that open at once each make a key, and the one stored last is this browser's.
    addEventListener("storage", ({ key }) => key === `seat ${table}` && this.#connect(), {
      signal,
    });
    addEventListener("focus", () => this.tell({ do: "sync" }), { signal });
    signal.addEventListener("abort", () => this.#end());
    this.#connect();
  }

  /**
   * The reply to a command. It comes after any update that the command caused.
   * @param {Server.Command} command
   */
  async ask(command) {
    const socket = this.#socket;
    if (socket?.readyState !== WebSocket.OPEN)
      throw new Refusal(t("The connection dropped. Try again in a moment."));
    /** @type {Server.Reply | null} */
    const reply = await new Promise((done) => {
      this.#awaited.push(done);
      socket.send(JSON.stringify(command));
    });
    if (!reply)
      throw new NoAnswer(t("The connection dropped. The table will show if that went through."));
    if (reply.problem) throw new Refusal(reply.problem);
    return reply;
  }

  /**
   * Send a command whose failure is nothing to the player.
   * @param {Server.Command} command
   */
  tell(command) {
    this.ask(command).catch(() => {});
  }

  #connect() {
    if (this.#isOver) return;
    this.#drop();
    const origin = location.origin.replace(/^http/, "ws");
    const socket = new WebSocket(`${origin}/socket?lang=${session.language}`);
    this.#socket = socket;
    socket.onopen = () =>
      socket.send(JSON.stringify({ table: this.table, key: ownKey(this.table) }));
    socket.onmessage = (event) => this.#receive(JSON.parse(event.data));
    socket.onclose = () => this.#retry();
    // On a slow network the handshake alone may take that long.
    this.#after(SILENCE_MILLISECONDS * (this.#failures > 1 ? 2 : 1), () => this.#retry());
  }

  /** @param {Server.Outgoing} message */
  #receive(message) {
    this.#failures = 0;
    this.#after(SILENCE_MILLISECONDS, () => this.#retry());
    setCutOff(this, false);
    if (message.type === "reply") this.#awaited.shift()?.(message);
    else if (message.type === "update") this.on.update(message);
    else if (message.type === "held") this.on.held(message.dice);
    else if (message.type === "closed") {
      this.#end();
      this.on.closed(message.problem);
    }
  }

  #retry() {
    this.#drop();
    setCutOff(this, true);
    const delay = Math.min(250 * 2 ** this.#failures++, LONGEST_RETRY_MILLISECONDS);
    this.#after(delay, () => this.#connect());
  }

  /** @type {(milliseconds: number, action: () => void) => void} */
  #after(milliseconds, action) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(action, milliseconds);
  }

  #drop() {
    clearTimeout(this.#timer);
    for (const done of this.#awaited.splice(0)) done(null);
    if (!this.#socket) return;
    this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = null;
  }

  #end() {
    this.#isOver = true;
    this.#drop();
    setCutOff(this, false);
  }
}
