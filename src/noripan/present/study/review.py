"""A game's review as a scene."""

from collections import Counter
from collections.abc import Sequence
from heapq import nlargest
from itertools import islice
from math import ceil
from operator import itemgetter

from msgspec import Struct
from msgspec.structs import replace

from noripan.locale import _
from noripan.match.kinds.judge import Decision, Grade, Review, Verdict
from noripan.match.saved import Saved
from noripan.match.study.review import LESSONS
from noripan.present import hints, words
from noripan.present.chances import as_loss
from noripan.present.games import presenter_for
from noripan.present.presenter import Presenter, Summary
from noripan.present.scenes import Figure, Scene
from noripan.present.study.course import Course, course_of

MOST_LISTED = 200
_MOST_PLOTTED = 400


class DecisionRow(Struct, frozen=True):
    number: int
    """Its place among the seat's decisions, from 0."""
    when: str
    when_in_short: str
    situation: str
    played: str
    played_move: str
    best: str
    best_move: str
    cost: str
    loss: str
    """The same, to be shown beside the grade."""
    lead: str
    """How far the best move is ahead, where the cost does not say it."""
    better: str
    """The same as a sentence."""
    grade: str
    """best, fine, inaccuracy, mistake or blunder, in every language."""
    grade_title: str


class PlotPoint(Struct, frozen=True):
    number: int
    """The decision's."""
    outlook: float
    grade: str


class Lesson(Struct, frozen=True):
    """A decision drawn as it stood, with the coach's reasons."""

    row: DecisionRow
    scene: Scene
    hint: hints.Hint


class GradeCount(Struct, frozen=True):
    grade: str
    title: str
    count: int


class ReviewScene(Struct, frozen=True):
    seat: int
    title: str
    summary: str
    rarity: str
    tiles: list[Figure]
    grades: list[GradeCount]
    lessons: list[Lesson]
    """The costliest decisions, and then any that were free though another move was better."""
    lessons_title: str
    plot_title: str
    baseline: float
    plot_end: float
    """The result, which rounds without a decision may have moved since the last one."""
    points: list[PlotPoint]
    """One for each decision, or in a long game for the worst of each stretch."""
    decision_count: int
    decisions: list[DecisionRow]
    """All of them, or in a long game the latest."""
    course: Course | None
    """In a game that is played for a chance."""


def review_scene(game: Saved, review: Review, *, listing_flaws: bool = False) -> ReviewScene:
    """With `listing_flaws`, a long game lists only decisions in which another move was better."""
    outline = review.outline
    grades = Counter(decision.verdict.grade for decision in outline)
    weights = (
        (number, each.verdict.weight)
        for number, each in enumerate(outline)
        if each.verdict.is_flawed
    )
    costliest = [number for number, _weight in nlargest(LESSONS, weights, key=itemgetter(1))]
    if listing_flaws and len(outline) > MOST_LISTED:
        listed = [*islice(review.flawed_backwards(), MOST_LISTED)][::-1]
    else:
        listed = [(at, review.decisions[at]) for at in range(len(outline))[-MOST_LISTED:]]
    summary = _summary(game, review)
    return ReviewScene(
        seat=review.seat,
        title=" · ".join(
            [
                words.player_name(game.setup.seats[review.seat].name),
                words.game_title(game.setup.kind.name),
                words.rules_name(game.setup.rules, game.setup.preset),
            ]
        ),
        summary=summary.sentence,
        rarity=summary.rarity,
        tiles=summary.tiles,
        grades=[GradeCount(g.name.lower(), hints.grade_title(g), grades[g]) for g in Grade],
        lessons=[lesson_on(game, review, number) for number in costliest],
        lessons_title=_lessons_title(grades, costliest),
        plot_title=summary.plot_title,
        baseline=summary.baseline,
        plot_end=review.result,
        points=_points(outline),
        decision_count=len(outline),
        decisions=[_row(number, decision) for number, decision in listed],
        course=course_of(game.setup, review) if review.swings and outline else None,
    )


def lesson_on(game: Saved, review: Review, number: int) -> Lesson:
    decision = review.decisions[number]
    position = decision.verdict.position
    presenter = presenter_for(position.rules)
    hint = presenter.hint(position, most=2, including=decision.verdict.played)
    seats = game.setup.seats
    scene = presenter.position_scene(position, seats[review.seat :] + seats[: review.seat])
    return Lesson(_row(number, decision), scene, hint)


def feedback(verdict: Verdict) -> str:
    """What a drill says of an answer."""
    presenter = presenter_for(verdict.position.rules)
    best, gap = presenter.label_in(verdict.position, verdict.best), presenter.gap_in_words(verdict)
    if verdict.best == verdict.played:
        return _("Right!")
    if verdict.grade is Grade.BEST:
        return _("No mistake, though here “{best}” is better by {gap}.", best=best, gap=gap)
    if not verdict.is_costly:
        if presenter.gap(verdict) != _cost(presenter, verdict):
            return _("Close enough, though here “{best}” is better by {gap}.", best=best, gap=gap)
        return _("Close enough: “{best}” is better by only {cost}.", best=best, cost=gap)
    return _("Not this time: “{best}” is better by {cost}. It will come back.", best=best, cost=gap)


def _summary(game: Saved, review: Review) -> Summary:
    summary = presenter_for(game.setup.rules).summary(game, review)
    if review.decisions:
        return summary
    if review.rounds:
        return replace(summary, sentence=f"{_('You had no move to choose.')} {summary.sentence}")
    return replace(summary, sentence=_("There is no move to review."), tiles=[])


def _points(outline: Sequence[Decision]) -> list[PlotPoint]:
    numbered, size, points = enumerate(outline), ceil(len(outline) / _MOST_PLOTTED), []
    while stretch := list(islice(numbered, size)):
        number, worst = max(stretch, key=lambda each: each[1].verdict.grade)
        points.append(PlotPoint(number, worst.outlook, worst.verdict.grade.name.lower()))
    return points


def _lessons_title(grades: Counter[Grade], lessons: list[int]) -> str:
    if grades.total() > grades[Grade.BEST]:
        return _("Costliest decisions")
    return _("No mistakes, but there was more to be had") if lessons else _("Not one mistake!")


def _cost(presenter: Presenter, verdict: Verdict) -> str:
    """In the unit that the move was graded by."""
    if verdict.by_plan:
        return ""
    return presenter.gap(verdict) if verdict.by_chance else presenter.amount(verdict.cost)


def _lead(presenter: Presenter, verdict: Verdict) -> str:
    gap = presenter.gap(verdict)
    if verdict.best == verdict.played or verdict.by_plan or gap == _cost(presenter, verdict):
        return ""
    return gap


def _row(number: int, decision: Decision) -> DecisionRow:
    verdict = decision.verdict
    position = verdict.position
    presenter = presenter_for(position.rules)
    moment, best, lead = (
        presenter.moment(decision),
        presenter.label_in(verdict.position, verdict.best),
        _lead(presenter, verdict),
    )
    is_free_but_beaten = verdict.grade is Grade.BEST and verdict.best != verdict.played
    return DecisionRow(
        number=number,
        when=moment.when,
        when_in_short=moment.when_in_short,
        situation=moment.situation,
        played=presenter.label_in(verdict.position, verdict.played),
        played_move=str(verdict.played),
        best=best,
        best_move=str(verdict.best),
        cost=_cost(presenter, verdict),
        loss=as_loss(_cost(presenter, verdict)),
        lead=lead,
        better=lead and _("“{best}” is better by {gap}", best=best, gap=lead),
        grade=verdict.grade.name.lower(),
        grade_title=_("no mistake") if is_free_but_beaten else hints.grade_title(verdict.grade),
    )
