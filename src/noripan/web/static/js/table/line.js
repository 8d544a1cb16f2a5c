// The connection to a table. It comes back by itself after a sleep or a restart of the server.

import { Refusal, keyFor, memory, session } from "../server.js";
import { t } from "../words.js";

const LONGEST_RETRY_MILLISECONDS = 3000;

function newKey(table) {
  memory.set(`seat ${table}`, crypto.getRandomValues(new BigUint64Array(2)).join("-"));
  return keyFor(table);
}

export class Line {
  #socket = null;
  #awaited = [];
  #failures = 0;
  #retry = 0;
  #isOver = false;

  /** `on` has update(message), held(faces), closed(problem) and online(boolean). */
  constructor(table, signal, on) {
    Object.assign(this, { table, on });
    // A socket that slept with its phone may look open and be dead, so waking always reconnects.
    const wake = () => document.hidden || this.#connect();
    document.addEventListener("visibilitychange", wake, { signal });
    addEventListener("online", wake, { signal });
    // A seat taken in another tab of this browser is this tab's too.
    const seated = (event) => event.key === `seat ${table}` && this.#connect();
    addEventListener("storage", seated, { signal });
    addEventListener("focus", () => this.tell({ do: "sync" }), { signal });
    signal.addEventListener("abort", () => this.#end());
    this.#connect();
  }

  /** The reply to a command. It comes after any update that the command caused. */
  async ask(command) {
    const reply = await new Promise((done) => {
      if (this.#socket?.readyState !== WebSocket.OPEN) return done(null);
      this.#awaited.push(done);
      this.#socket.send(JSON.stringify(command));
    });
    if (!reply) throw new Refusal(t("The connection dropped. Try again in a moment."));
    if (reply.problem) throw new Refusal(reply.problem);
    return reply;
  }

  /** Send a command whose failure is nothing to the player. */
  tell(command) {
    this.ask(command).catch(() => {});
  }

  #connect() {
    if (this.#isOver) return;
    this.#drop();
    const socket = new WebSocket(`ws://${location.host}/socket?lang=${session.language}`);
    this.#socket = socket;
    socket.onopen = () =>
      socket.send(JSON.stringify({ table: this.table, key: keyFor(this.table) || newKey(this.table) }));
    socket.onmessage = (event) => this.#receive(JSON.parse(event.data));
    socket.onclose = () => {
      this.#drop();
      this.on.online(false);
      const delay = Math.min(250 * 2 ** this.#failures++, LONGEST_RETRY_MILLISECONDS);
      this.#retry = setTimeout(() => this.#connect(), delay);
    };
  }

  #receive(message) {
    this.#failures = 0;
    this.on.online(true);
    if (message.type === "reply") this.#awaited.shift()(message);
    else if (message.type === "update") this.on.update(message);
    else if (message.type === "held") this.on.held(message.dice);
    else if (message.type === "closed") {
      this.#end();
      this.on.closed(message.problem);
    }
  }

  #drop() {
    clearTimeout(this.#retry);
    for (const done of this.#awaited.splice(0)) done(null);
    if (!this.#socket) return;
    this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = null;
  }

  #end() {
    this.#isOver = true;
    this.#drop();
  }
}
