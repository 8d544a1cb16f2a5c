// The counting drill: flashed cards, true counts and index plays.

import { button, fill, h, keycap, wait } from "../../../dom.js";
import { dropDown } from "../../../forms.js";
import { draft } from "../../../memory.js";
import {
  firstPlayer,
  playerChoice,
  showScore,
  wasRefused,
} from "../../../screens/study/practice.js";
import { call } from "../../../server.js";
import { announce, load, onKeys, toast } from "../../../shell.js";
import { hasJustChanged } from "../../../taps.js";
import { t } from "../../../words.js";
import { playingCard } from "../cards.js";
import { keyOf } from "../controls.js";
import { CountPad } from "./pad.js";
import { lastStudy } from "./study.js";
import { discardTray } from "./table.js";

const PLACES_FOR_A_CARD = 3;

/** @type {import("../../adapter.js").DrillScreen} */
export async function countingDrill(place, signal, otherDrills, system = "", source = "", whom) {
  const [systems, players] = await Promise.all([call("systems"), call("players")]);
  if (signal.aborted) return;
  /** @type {Server.NextTask} */
  const asked = draft("drill", {
    player: firstPlayer(players, whom),
    system: decodeURIComponent(system) || null,
    rules: source === "studied" ? lastStudy().rules : null,
    only: null,
    after: "",
  });
  const lists = h("div.drill-choices");
  /** @param {Partial<Server.NextTask>} change */
  const choose = (change) => {
    Object.assign(asked, change, { after: "" });
    return drill.next();
  };
  /** @type {[Server.NextTask["only"], string][]} */
  const skills = [
    [null, t("Every skill")],
    ["cards", t("Running count")],
    ["conversion", t("True count")],
    ["indices", t("Index plays")],
  ];
  /** @param {string} chosen */
  const drawLists = (chosen) => {
    /** @param {string} label */
    const named = (label) => ({ "aria-label": label, "data-id": label });
    const all = Object.entries({ ...systems, [chosen]: systems[chosen] ?? t("My own tags") });
    fill(
      lists,
      dropDown(all, chosen, (system) => choose({ system }), named(t("System"))),
      dropDown(skills, asked.only, (only) => choose({ only }), named(t("What to practise"))),
      playerChoice(players, asked.player ?? "", (player) => choose({ player })),
    );
  };
  const drill = new CountingDrill(asked, signal, (chosen) => {
    if (chosen !== asked.system) drawLists(chosen);
    asked.system = chosen;
  });
  drawLists(asked.system ?? Object.keys(systems)[0]);
  fill(
    place,
    h(
      "div.page.narrow.counting-drill",
      {},
      h("div.drill-choices", {}, otherDrills),
      lists,
      drill.root,
    ),
  );
  onKeys(signal, (code) => !hasJustChanged(drill.root) && drill.press(code));
  await drill.next();
}

class CountingDrill {
  root = h("section.panel");
  /** @type {(code: string) => boolean} */
  press = () => false;
  #felt = h("div.felt");
  #below = h("div.answering");
  /** @type {Server.TaskView | null} The one on show, until it is answered. */
  #open = null;

  /**
   * @param {Server.NextTask} asked `after` is the ticket of the latest question.
   * @param {AbortSignal} signal
   * @param {(system: string) => void} onSystem
   */
  constructor(asked, signal, onSystem) {
    this.asked = asked;
    this.signal = signal;
    this.onSystem = onSystem;
  }

  next() {
    this.#open = null;
    this.#offer(null, () => false);
    return load(
      this.root,
      () => call("counting_task", this.asked),
      (view) => this.#put(view),
    );
  }

  /** @type {(content: import("../../../dom.js").Children, press: (code: string) => boolean) => void} */
  #offer(content, press) {
    fill(this.#below, content);
    this.press = press;
  }

  /** @type {(label: string, choose: () => unknown, ...above: (HTMLElement | HTMLElement[])[]) => void} */
  #offerOne(label, choose, ...above) {
    this.#offer([above, button(".gold.big", { onclick: choose }, label, keycap("↵"))], (code) => {
      if (code === "Enter") choose();
      return code === "Enter";
    });
  }

  /** @param {Server.TaskView} view */
  #put(view) {
    const { title, is_own_mistake, given, note, cards, tray, table } = view.task;
    this.#open = view;
    this.asked.after = view.ticket;
    this.onSystem(view.system);
    showScore(this.signal, view.task.setting, view);
    this.root.dataset.moment = view.ticket;
    this.#felt.hidden = false;
    if (table) fill(this.#felt, [table.dealer, ...table.hands].map(handShown));
    else fill(this.#felt, tray ? discardTray(tray) : playingCard(null));
    announce(given);
    if (cards.length) this.#offerOne(t("Start"), () => this.#flash(view));
    else this.#ask(view);
    const again = is_own_mistake && h("small", {}, ` · ${t("You missed this one before.")}`);
    return [
      h("h2", {}, title, again),
      h("p.given", {}, given, note && h("small", {}, note)),
      this.#felt,
      this.#below,
    ];
  }

  /**
   * Each card lies in another place than the last, so that two of a rank are seen as two.
   * @param {Server.TaskView} view
   */
  async #flash(view) {
    this.#offer(null, () => false);
    for (const [number, card] of view.task.cards.entries()) {
      const place = (number % PLACES_FOR_A_CARD) - 1;
      fill(this.#felt, h("div.flashed", { "--place": place }, playingCard(card)));
      announce(card.rank);
      await wait(view.task.pace * 1000);
      if (view !== this.#open || this.signal.aborted) return;
    }
    this.#felt.hidden = true;
    this.#ask(view);
  }

  /** @param {Server.TaskView} view */
  #ask(view) {
    const { question, table } = view.task;
    const start = performance.now();
    /** @param {string | number} given */
    const give = (given) => this.#answer(view, String(given), (performance.now() - start) / 1000);
    const asking = h("p.question", {}, question);
    announce(question);
    if (!table) {
      const pad = new CountPad(give);
      return this.#offer([asking, pad.root], (code) => pad.press(code));
    }
    /** @param {Server.Choice} choice */
    const move = (choice) =>
      button("", { onclick: () => give(choice.move) }, choice.label, keycap(keyOf(choice)));
    this.#offer([asking, h("div.buttons", {}, table.choices.map(move))], (code) => {
      const choice = table.choices.find((each) => code === `Key${keyOf(each)}`);
      if (choice) give(choice.move);
      return Boolean(choice);
    });
  }

  /** @type {(view: Server.TaskView, given: string, seconds: number) => Promise<void>} */
  async #answer(view, given, seconds) {
    if (view !== this.#open) return;
    this.#open = null;
    try {
      const answer = await call("counting_answer", { ticket: view.ticket, given, seconds });
      if (view.ticket !== this.asked.after) return;
      const { is_right, verdict, why } = answer.feedback;
      const said = h("p.verdict", { class: is_right ? "win" : "loss" }, verdict);
      this.#offerOne(
        t("Next"),
        () => this.next(),
        said,
        why.map((line) => h("p", {}, line)),
      );
      announce([verdict, ...why].join(" "));
      showScore(this.signal, view.task.setting, answer);
      if (answer.save_problem) toast(answer.save_problem);
    } catch (error) {
      if (wasRefused(error)) this.next();
      else this.#open ??= view;
      throw error;
    }
  }
}

/** @param {Server.HandScene} hand */
const handShown = ({ title, total, cards }) =>
  h("figure", {}, h("div", {}, cards.map(playingCard)), h("figcaption", {}, `${title} ${total}`));
