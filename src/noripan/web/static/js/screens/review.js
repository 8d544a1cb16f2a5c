// A game's review: luck and skill apart, a plot of the outlook, and any decision as it stood.

import { Stage, hintLines } from "../boards/stage.js";
import { fill, h, iconButton } from "../dom.js";
import { dropDown } from "../forms.js";
import { call } from "../server.js";
import { notice, patiently, setBar } from "../shell.js";
import { t } from "../words.js";
import { OutlookPlot } from "./plot.js";
import { figures } from "./stats.js";

const DECISIONS_LISTED = 200;

export async function reviewScreen(place, signal, id, table = "") {
  const back = table
    ? h("a.button.small", { href: `#/table/${table}` }, t("Back to the table"))
    : null;
  setBar({ title: t("Review"), tools: back });
  const asked = { game: parseInt(id) || 0, table };
  const { game, seats } = await patiently(place, call("review", asked));
  const show = (review) => {
    const choices = seats.map((each) => [each, each.title]);
    const heading =
      seats.length > 1
        ? dropDown(choices, review, show, { "aria-label": t("Whose review"), "data-id": "whose" })
        : h("h2", {}, review.title);
    const overview = h(
      "section.panel.overview",
      {},
      heading,
      figures(".figures", review.tiles),
      h("p", {}, review.summary),
    );
    fill(
      place,
      h(
        "div.page.review",
        {},
        overview,
        review.decisions.length > 0 && details(review, game, asked),
      ),
    );
  };
  if (seats.length) show(seats[0]);
  else
    fill(place, notice(t("Review"), t("A bot finished this game for you, so there is no review.")));
}

function details(review, game, asked) {
  const { decisions, grades, lessons, plot_title, baseline, plot_end } = review;
  const lesson = h("section.panel.lesson", { "aria-label": t("The chosen decision") });
  const course = { decisions, baseline, end: plot_end, label: plot_title };
  const plot = new OutlookPlot(course, (number) => {
    const isBelow = lesson.offsetTop > plot.root.offsetTop;
    if (isBelow) plot.root.scrollIntoView();
    choose(number);
  });
  let chosen;

  async function choose(number) {
    plot.choose((chosen = number));
    const answer = await call("lesson", { ...asked, seat: review.seat, number });
    if (chosen === number) fill(lesson, lessonParts(answer, game, decisions.length, choose));
  }

  const row = (decision) => {
    const onclick = async () => {
      await choose(decision.number);
      lesson.scrollIntoView({ block: "nearest" });
    };
    const what = h(
      "span",
      {},
      h("b", {}, decision.played),
      h("small", {}, `${decision.when} · ${decision.situation}`),
      decision.better && h("small", {}, decision.better),
    );
    return h("li", {}, h("button", { type: "button", onclick }, what, gradeTag(decision)));
  };
  const count = (each) =>
    h("li", {}, h("i", { "data-grade": each.grade }), `${each.title} ${each.count}`);
  choose(lessons[0]?.row.number ?? 0);
  return [
    h(
      "section.panel.course",
      {},
      h("h2", {}, plot_title),
      h("p.note", {}, t("Each dot is a decision. Pick one to see it as it stood.")),
      plot.root,
      h("ul.grades", {}, grades.map(count)),
    ),
    lesson,
    h(
      "section.panel.decisions",
      {},
      h("h2", {}, lessons.length ? t("Costliest decisions") : t("Not one mistake!")),
      h(
        "ul",
        {},
        lessons.map((each) => row(each.row)),
      ),
      h(
        "details",
        {},
        h(
          "summary",
          {},
          decisions.length > DECISIONS_LISTED ? t("The latest decisions") : t("Every decision"),
        ),
        h("ul", {}, decisions.slice(-DECISIONS_LISTED).map(row)),
      ),
    ),
  ];
}

function gradeTag({ grade, grade_title, cost }) {
  return h(
    "span.grade",
    { "data-grade": grade },
    grade === "best" ? grade_title : `${grade_title} −${cost}`,
  );
}

function lessonParts({ row, scene, hint }, game, count, choose) {
  const stage = new Stage(game, {});
  stage.board.show({ scene }).then(() => stage.board.advise(row.best_move));
  const step = (name, label, number) =>
    iconButton(name, label, () => choose(number), {
      "data-id": name,
      disabled: number < 0 || number >= count,
    });
  return [
    h(
      "header",
      {},
      h("h2", {}, row.when),
      gradeTag(row),
      step("back", t("Previous decision"), row.number - 1),
      step("next", t("Next decision"), row.number + 1),
    ),
    row.better && h("p.note", {}, row.better),
    stage.root,
    hintLines(hint, { played: row.played }),
  ];
}
