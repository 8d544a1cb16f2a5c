// Practice: one position after another, the player's own mistakes among them.

import { Stage, hintLines } from "../boards/stage.js";
import { DOUBLE_TAP_MILLISECONDS, button, fill, h, keycap } from "../dom.js";
import { dropDown, tabs } from "../forms.js";
import { call, memory } from "../server.js";
import { announce, onKeys, patiently, setBar, toast } from "../shell.js";
import { t } from "../words.js";

export async function drillScreen(place, signal, wanted) {
  const game = wanted === "blackjack" ? wanted : "yacht";
  setBar({ title: t("Practice") });
  const [{ games }, players] = await Promise.all([call("games"), call("players")]);
  const content = h("div.content");
  let player = players.find((each) => each.name === memory.get("drilled"))?.name ?? "";
  let stage, question;
  let isAnswered = false;
  let busyUntil = 0;

  async function once(work) {
    if (performance.now() < busyUntil) return;
    const earliest = performance.now() + DOUBLE_TAP_MILLISECONDS;
    busyUntil = Infinity;
    await work().finally(() => (busyUntil = earliest));
  }

  function showScore({ asked, right }) {
    const detail = [
      question.scene.rules,
      asked > 0 && t("{right} of {asked} right", { asked, right }),
    ];
    if (!signal.aborted)
      setBar({ title: t("Practice"), detail: detail.filter(Boolean).join(" · ") });
  }

  async function ask(after = "") {
    question = await patiently(content, call("question", { game, player, after }));
    isAnswered = false;
    stage = new Stage(game, { play: (move) => once(() => answer(move)) });
    const prompt = question.is_own_mistake
      ? t("You missed this one before. What is best?")
      : t("What is the best move?");
    stage.side.append(h("p.prompt", {}, prompt));
    fill(content, stage.root);
    showScore(question);
    const scene = { ...question.scene, question: prompt, notes: game === "yacht" ? [prompt] : [] };
    await stage.board.show({ scene }, { active: true, motto: question.motto });
    announce(`${spoken(scene)} ${prompt}`);
  }

  const next = () => once(() => ask(question.ticket));

  async function answer(move) {
    const verdict = await call("answer", { ticket: question.ticket, move });
    const { hint, feedback } = verdict;
    isAnswered = true;
    const instead = button(".gold", { onclick: next }, t("Next"), keycap("↵"));
    await stage.board.show(
      { scene: { ...question.scene, question: "" } },
      { instead, motto: question.motto },
    );
    stage.board.advise(hint.lines[0].move);
    const played = hint.lines.find((line) => line.move === move)?.label;
    const heading = h("p.verdict", { class: verdict.is_right ? "win" : "loss" }, feedback);
    fill(stage.side, stage.coach);
    fill(stage.coach, heading, hintLines(hint, { played }));
    announce(feedback);
    showScore(verdict);
    if (verdict.save_problem) toast(verdict.save_problem);
  }

  const choosePlayer = (name) => {
    memory.set("drilled", (player = name));
    ask();
  };
  const links = ["yacht", "blackjack"].map((name) => [
    `#/drill/${name}`,
    games[name].title,
    name === game,
  ]);
  const names = players.map((each) => [each.name, each.title]);
  const whose =
    names.length > 1 &&
    dropDown(names, player, choosePlayer, { "aria-label": t("Whose mistakes") });
  place.classList.add("at-table", "drill");
  fill(place, h("div.drill-choices", {}, tabs(links), whose), content);
  onKeys(signal, (code) => {
    if (!isAnswered) return stage?.board.press(code);
    if (code === "Enter") next();
    return code === "Enter";
  });
  await ask();
}

function spoken({ dice, status, hands, dealer }) {
  if (dice) return `${dice.join(" ")}. ${status}.`;
  const told = (hand) =>
    `${hand.title}: ${hand.cards.flatMap((card) => card?.rank ?? []).join(" ")}.`;
  return [...hands, dealer].map(told).join(" ");
}
