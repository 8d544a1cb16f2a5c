// A game's review: luck and skill apart, a plot of the outlook, and any decision as it stood.

import { fill, h, iconButton } from "../../dom.js";
import { dropDown } from "../../forms.js";
import { fetchPlay } from "../../games/plays.js";
import { hintLines, Stage } from "../../games/stage.js";
import { draft } from "../../memory.js";
import { call } from "../../server.js";
import { load, notice, patiently, setBar } from "../../shell.js";
import { t } from "../../words.js";
import { figures } from "./figures.js";
import { CoursePlot, letter } from "./plot.js";

/** @import { Children } from "../../dom.js" */
/** @import { Play } from "../../games/plays.js" */
/** @import { Course } from "./plot.js" */
/** @typedef {{ seat?: number, decision?: number }} Viewed */

const MILLISECONDS_BETWEEN_ASKS = 1000;

/** @type {import("../../games/adapter.js").Screen} */
export async function reviewScreen(place, signal, id, table = "") {
  const back = table
    ? h("a.button.small", { href: `#/table/${table}` }, t("Back to the table"))
    : null;
  setBar({ title: t("Review"), tools: back });
  const asked = { game: Number(id) || 0, table };
  const { game: name, seats } = await patiently(place, withProgress(place, asked, signal));
  const game = await fetchPlay(name);
  if (signal.aborted) return;
  /** @type {Viewed} */
  const viewed = draft("viewed", {});
  /** @param {Server.ReviewScene} review */
  const show = (review) => {
    if (viewed.seat !== review.seat)
      Object.assign(viewed, { seat: review.seat, decision: undefined });
    /** @type {[Server.ReviewScene, string][]} */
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
      review.rarity && h("p.rarity", {}, review.rarity),
    );
    fill(
      place,
      h(
        "div.page.review",
        {},
        overview,
        review.decision_count > 0 && details(review, game, asked, viewed),
      ),
    );
  };
  if (seats.length) show(seats.find((each) => each.seat === viewed.seat) ?? seats[0]);
  else
    fill(place, notice(t("Review"), t("A bot finished this game for you, so there is no review.")));
}

/**
 * The review, with a bar under the notice in `place` while a long game is gone over.
 * @type {(place: HTMLElement, asked: Server.GameToReview, signal: AbortSignal) => Promise<Server.Reviews>}
 */
async function withProgress(place, asked, signal) {
  const bar = h("progress");
  const timer = setInterval(async () => {
    if (signal.aborted) return clearInterval(timer);
    const share = await call("review_progress", asked).catch(() => null);
    if (share === null) return;
    bar.setAttribute("value", String(share));
    place.querySelector(":scope > .waiting")?.append(bar);
  }, MILLISECONDS_BETWEEN_ASKS);
  return call("review", asked).finally(() => clearInterval(timer));
}

/** @type {(review: Server.ReviewScene, game: Play, asked: Server.GameToReview, viewed: Viewed) => Children} */
function details(review, game, asked, viewed) {
  const { decisions, decision_count, points, grades, lessons, course } = review;
  const lesson = h("section.panel.lesson", { "aria-label": t("The chosen decision") });
  const courses = coursesOf(review);
  const plot = new CoursePlot(points, courses[0], (number) => {
    const isBelow = lesson.offsetTop > plot.root.offsetTop;
    if (isBelow) plot.root.scrollIntoView();
    choose(number);
  });

  /** @param {number} number */
  async function choose(number) {
    viewed.decision = number;
    plot.choose(number);
    const ask = () => call("lesson", { ...asked, seat: review.seat, number });
    await load(lesson, ask, (answer) => {
      plot.describe(answer.row);
      return lessonParts(answer, game, decision_count, choose);
    });
  }

  /** @param {Server.DecisionRow} decision */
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
  /** @type {(point: Server.TurningPoint, number: number) => HTMLElement} */
  const turningPoint = ({ place, is_luck, cause, when, what, change, is_gain }, number) => {
    const onclick = async () => {
      const at = course?.decisions.findIndex((each) => each >= place) ?? -1;
      await choose(at < 0 ? decision_count - 1 : at);
      lesson.scrollIntoView({ block: "nearest" });
    };
    const about = h(
      "span",
      {},
      what,
      h("small", {}, `${when} · `, h("b", { class: !is_luck && "choice" }, cause)),
    );
    const size = h("b.change", { class: is_gain ? "up" : "down" }, change);
    return h(
      "li",
      {},
      h("button", { type: "button", onclick }, h("b", {}, letter(number)), about, size),
    );
  };
  const legend = h(
    "ul.grades.rivals",
    {},
    course?.lines.map(({ name }, seat) => h("li", {}, h("i", { "data-seat": seat }), name)),
  );
  /** @param {Course} chosen */
  const showPlot = (chosen) => {
    plot.show(chosen);
    legend.hidden = chosen.lines.length === 1;
  };
  showPlot(courses[0]);
  /** @type {[Course, string][]} */
  const plots = courses.map((each) => [each, each.title]);
  /** @param {Server.GradeCount} each */
  const count = (each) =>
    h("li", {}, h("i", { "data-grade": each.grade }), `${each.title} ${each.count}`);
  choose(Math.min(viewed.decision ?? lessons[0]?.row.number ?? 0, decision_count - 1));
  return [
    h(
      "section.panel.course",
      {},
      course
        ? dropDown(plots, courses[0], showPlot, { "aria-label": t("Plot"), "data-id": "plot" })
        : h("h2", {}, review.plot_title),
      h("p.note", {}, t("Pick a moment to see that decision as it stood.")),
      plot.root,
      legend,
      h("ul.grades", {}, grades.map(count)),
      Boolean(course?.turning_points.length) && [
        h("h2", {}, t("Turning points")),
        h("ul.turning-points", {}, course?.turning_points.map(turningPoint)),
      ],
      course?.note && h("p.note", {}, course.note),
    ),
    lesson,
    h(
      "section.panel.decisions",
      {},
      h("h2", {}, review.lessons_title),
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
          decisions.length < decision_count ? t("The latest decisions") : t("Every decision"),
        ),
        h("ul", {}, decisions.map(row)),
      ),
    ),
  ];
}

/** @type {(review: Server.ReviewScene) => Course[]} The chances, if there are any, come first. */
function coursesOf({ seat, course, points, plot_title, baseline, plot_end }) {
  const outlooks = points.map((each) => each.outlook);
  if (outlooks.at(-1) !== plot_end) outlooks.push(plot_end);
  const places = [...points.keys()];
  const outlook = { title: plot_title, lines: [outlooks], own: 0, places, baseline };
  if (!course) return [outlook];
  const lines = course.lines.map((line) => line.chances.map((chance) => chance * 100));
  const chances = {
    title: course.title,
    lines,
    own: seat,
    places: course.decisions,
    baseline: lines[seat][0],
    isPercent: true,
    marks: course.turning_points.map((point) => point.place),
  };
  return [chances, outlook];
}

/** @param {Server.DecisionRow} decision */
function gradeTag({ grade, grade_title, loss }) {
  return h(
    "span.grade",
    { "data-grade": grade },
    grade === "best" ? grade_title : `${grade_title} ${loss.replace("-", "−")}`,
  );
}

/** @type {(lesson: Server.Lesson, game: Play, count: number, choose: (number: number) => unknown) => Children} */
function lessonParts({ row, scene, hint }, game, count, choose) {
  const stage = new Stage(game, {});
  stage.board.show({ scene }).then(() => stage.board.advise(row.best_move));
  /** @type {(name: string, label: string, number: number) => HTMLElement} */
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
    stage.root,
    hintLines(hint, { played: row.played_move }),
  ];
}
