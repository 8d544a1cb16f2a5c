// Practice: one position after another, the player's own mistakes among them.

import { button, fill, h, icon, keycap } from "../../dom.js";
import { dropDown, tabs } from "../../forms.js";
import { GAME_NAMES, GAMES, gameOrFirst } from "../../games/index.js";
import { fetchPlay } from "../../games/plays.js";
import { hintLines, Stage } from "../../games/stage.js";
import { draft } from "../../memory.js";
import { call, fetched } from "../../server.js";
import { announce, load, onKeys, setBar, toast } from "../../shell.js";
import { t } from "../../words.js";
import { firstPlayer, playerChoice, showScore, wasRefused } from "./practice.js";

/** @type {import("../../games/adapter.js").Screen} */
export async function drillScreen(place, signal, wanted, ...parts) {
  setBar({ title: t("Practice") });
  const others = GAME_NAMES.flatMap((name) => GAMES[name].drill ?? []);
  const other = others.find((each) => each.name === wanted);
  const current = other?.name ?? gameOrFirst(wanted);
  const games = await call("games");
  const links = [
    ...GAME_NAMES.map((name) => [name, games[name].title]),
    ...others.map(({ name, title }) => [name, title()]),
  ].map(([name, label]) => ({ href: `#/drill/${name}`, label, isCurrent: name === current }));
  const screen = other ? await fetched(other.screen()) : positionDrill(current, games[current]);
  if (!signal.aborted) await screen(place, signal, tabs(links), ...parts);
}

/** @type {(game: string, form: Server.GameForm) => import("../../games/adapter.js").DrillScreen} */
const positionDrill = (game, form) => async (place, signal, otherDrills, ruleSet, whom) => {
  const [players, play] = await Promise.all([call("players"), fetchPlay(game)]);
  if (signal.aborted) return;
  const player = firstPlayer(players, whom);
  /** @type {Omit<Server.NextQuestion, "game">} */
  const asked = draft("drill", { player, rule_set: Number(ruleSet) || undefined, after: "" });
  const drill = new Drill(play, asked, signal);
  const topics = Object.entries(form.drill_topics);
  const which = dropDown(
    [["", t("Every hand")], ...topics],
    asked.topic ?? "",
    (topic) => drill.chooseTopic(topic),
    { "aria-label": t("What to practise") },
  );
  const whose = playerChoice(players, asked.player ?? "", (name) => drill.choosePlayer(name));
  place.classList.add("at-table", "drill");
  fill(
    place,
    h("div.drill-choices", {}, otherDrills, topics.length > 0 && which, whose),
    drill.root,
  );
  onKeys(signal, (code) => drill.press(code));
  await drill.next();
};

class Drill {
  root = h("div.content");
  /** @type {Stage | null} */
  #stage = null;
  #isAnswered = false;
  #isWaiting = false;

  /**
   * @param {import("../../games/plays.js").Play} game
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
    showScore(this.signal, question.scene.rules, question);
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
      if (wasRefused(error)) this.next();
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
    showScore(this.signal, scene.rules, verdict);
    if (verdict.save_problem) toast(verdict.save_problem);
  }
}
