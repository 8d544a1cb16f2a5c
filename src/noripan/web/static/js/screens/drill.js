// Practice: one position after another, the player's own mistakes among them.

import { button, fill, h, icon, keycap } from "../dom.js";
import { dropDown, tabs } from "../forms.js";
import { GAME_NAMES, GAMES, gameOrFirst } from "../games/index.js";
import { fetchPlay } from "../games/plays.js";
import { hintLines, Stage } from "../games/stage.js";
import { draft, memory } from "../memory.js";
import { call, fetched, NoAnswer, Refusal } from "../server.js";
import { announce, load, onKeys, setBar, toast } from "../shell.js";
import { t } from "../words.js";

/** @type {import("../games/adapter.js").Screen} */
export async function drillScreen(place, signal, wanted, ...parts) {
  const [ruleSet, whom] = parts;
  const game = gameOrFirst(wanted);
  setBar({ title: t("Practice") });
  const [{ games }, players, play] = await Promise.all([
    call("games"),
    call("players"),
    fetchPlay(game),
  ]);
  if (signal.aborted) return;
  const others = GAME_NAMES.flatMap((name) => GAMES[name].drill ?? []);
  const other = others.find((each) => each.name === wanted);
  const links = [
    ...GAME_NAMES.map((name) => [name, games[name].title]),
    ...others.map(({ name, title }) => [name, title()]),
  ].map(([name, label]) => ({
    href: `#/drill/${name}`,
    label,
    isCurrent: name === (other?.name ?? game),
  }));
  if (other) {
    const screen = await fetched(other.screen());
    return signal.aborted ? undefined : screen(place, signal, tabs(links), ...parts);
  }
  // A card in Stats names its player and rules in the address.
  const name = whom === undefined ? memory.get("drilled") : decodeURIComponent(whom);
  const player = players.find((each) => each.name === name)?.name ?? "";
  /** @type {Omit<Server.NextQuestion, "game">} */
  const asked = draft("drill", { player, rule_set: Number(ruleSet) || undefined, after: "" });
  const drill = new Drill(play, asked, signal);
  const topics = Object.entries(games[game].drill_topics);
  const which = dropDown(
    [["", t("Every hand")], ...topics],
    asked.topic ?? "",
    (topic) => drill.chooseTopic(topic),
    { "aria-label": t("What to practise") },
  );
  const whose = dropDown(
    players.map((each) => [each.name, each.title]),
    asked.player ?? "",
    (name) => drill.choosePlayer(name),
    { "aria-label": t("Whose mistakes") },
  );
  place.classList.add("at-table", "drill");
  fill(
    place,
    h(
      "div.drill-choices",
      {},
      tabs(links),
      topics.length > 0 && which,
      players.length > 1 && whose,
    ),
    drill.root,
  );
  onKeys(signal, (code) => drill.press(code));
  await drill.next();
}

class Drill {
  root = h("div.content");
  /** @type {Stage | null} */
  #stage = null;
  #isAnswered = false;
  #isWaiting = false;

  /**
   * @param {import("../games/plays.js").Play} game
   * @param {Omit<Server.NextQuestion, "game">} asked `after` is the ticket of the latest question.
   * @param {AbortSignal} signal
   */
  constructor(game, asked, signal) {
    this.game = game;
    this.asked = asked;
    this.signal = signal;
  }

  /** @param {string} player */
  choosePlayer(player) {
    memory.set("drilled", player);
    Object.assign(this.asked, { player, rule_set: undefined, after: "" });
    return this.next();
  }

  /** @param {string} topic */
  chooseTopic(topic) {
    Object.assign(this.asked, { topic: topic || null, after: "" });
    return this.next();
  }

  next() {
    this.#stage = null;
    const ask = () => call("question", { game: this.game.name, ...this.asked });
    return load(this.root, ask, (question) => this.#put(question));
  }

  /** @param {string} code */
  press(code) {
    const stage = this.#stage;
    if (!stage || stage.hasJustChanged) return false;
    if (!this.#isAnswered) return stage.board.press(code);
    if (code === "Enter") this.next();
    else if (code === "Escape") fill(stage.coach);
    else return false;
    return true;
  }

  /** @param {Server.QuestionView} question */
  #put(question) {
    const { game } = this;
    /** @type {Stage} */
    const stage = new Stage(game, { play: (move) => this.#answer(stage, question, move) });
    const prompt = question.is_own_mistake
      ? t("You missed this one before. What is best?")
      : t("What is the best move?");
    this.asked.after = question.ticket;
    this.#stage = stage;
    this.#isAnswered = false;
    stage.setMoment(question.ticket);
    stage.side.append(h("p.prompt", {}, prompt));
    stage.board.show({ scene: game.withPrompt(question.scene, prompt) }, { active: true });
    this.#showScore(question.scene, question);
    announce(`${game.spoken(question.scene)} ${prompt}`);
    return stage.root;
  }

  /** @type {(stage: Stage, question: Server.QuestionView, move: string) => Promise<void>} */
  async #answer(stage, { ticket, scene }, move) {
    if (this.#isWaiting) return;
    this.#isWaiting = true;
    try {
      const verdict = await call("answer", { ticket, move });
      if (stage === this.#stage) await this.#showVerdict(stage, scene, move, verdict);
    } catch (error) {
      // A server that has restarted no longer knows the question, so go on to another.
      if (error instanceof Refusal && !(error instanceof NoAnswer)) this.next();
      throw error;
    } finally {
      this.#isWaiting = false;
    }
  }

  /** @type {(stage: Stage, scene: Server.Scene, played: string, verdict: Server.AnswerView) => Promise<void>} */
  async #showVerdict(stage, scene, played, verdict) {
    const { hint, feedback } = verdict;
    const heading = h("p.verdict", { class: verdict.is_right ? "win" : "loss" }, feedback);
    const explain = () => stage.showCoach(heading, hintLines(hint, { played }));
    const instead = [
      button(".gold", { onclick: () => this.next() }, t("Next"), keycap("↵")),
      button(".why-button", { onclick: explain }, icon("hint"), t("Why?")),
    ];
    this.#isAnswered = true;
    stage.setMoment("answered");
    await stage.board.show({ scene: this.game.withPrompt(scene, "") }, { instead });
    stage.board.advise(verdict.best);
    fill(stage.side, stage.coach);
    explain();
    announce(feedback);
    this.#showScore(scene, verdict);
    if (verdict.save_problem) toast(verdict.save_problem);
  }

  /** @type {(scene: Server.Scene, score: { asked: number, right: number }) => void} */
  #showScore({ rules }, { asked, right }) {
    const detail = asked ? `${rules} · ${t("{right} of {asked} right", { asked, right })}` : rules;
    if (!this.signal.aborted) setBar({ title: t("Practice"), detail });
  }
}
