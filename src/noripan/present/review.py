"""A game's review as a scene."""

from collections import Counter

from msgspec import Struct

from noripan import yacht
from noripan.locale import _, ngettext
from noripan.match.kinds.judge import Decision, Grade, Review, Verdict
from noripan.match.store.archive import Saved
from noripan.present import hints, words
from noripan.present.play import position_scene
from noripan.present.scenes import Scene

LESSONS = 3


class DecisionRow(Struct, frozen=True):
    number: int
    """Its place among the seat's decisions, from 0."""
    when: str
    when_in_short: str
    situation: str
    played: str
    played_move: str
    best: str
    cost: str
    grade: str
    """best, fine, inaccuracy, mistake or blunder, in every language."""
    grade_title: str
    outlook: float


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
    result: float
    expected: float
    luck: float
    cost: float
    grades: list[GradeCount]
    lessons: list[Lesson]
    """The costliest decisions."""
    plot_title: str
    decisions: list[DecisionRow]


def scene(game: Saved, review: Review) -> ReviewScene:
    decisions = review.decisions
    grades = Counter(decision.verdict.grade for decision in decisions)
    flawed = [number for number, each in enumerate(decisions) if each.verdict.grade > Grade.BEST]
    costliest = sorted(flawed, key=lambda number: -decisions[number].verdict.cost)[:LESSONS]
    is_yacht = isinstance(game.setup.rules, yacht.Rules)
    return ReviewScene(
        seat=review.seat,
        title=" · ".join(
            [
                words.seat_names(game.setup.seats)[review.seat],
                words.game_title(game.setup.kind.name),
                words.rules_label(game.setup.rules),
            ]
        ),
        summary=_yacht_summary(game, review) if is_yacht else _blackjack_summary(game, review),
        result=review.result,
        expected=review.expected,
        luck=review.luck,
        cost=review.cost,
        grades=[GradeCount(g.name.lower(), hints.grade_title(g), grades[g]) for g in Grade],
        lessons=[lesson(review, number) for number in costliest],
        plot_title=_("Expected final score") if is_yacht else _("Winnings, in opening bets"),
        decisions=[_row(number, decision) for number, decision in enumerate(decisions)],
    )


def lesson(review: Review, number: int) -> Lesson:
    decision = review.decisions[number]
    position = decision.verdict.position
    hint = hints.hint(position, most=2, including=decision.verdict.played)
    return Lesson(_row(number, decision), position_scene(position), hint)


def feedback(verdict: Verdict) -> str:
    """What a drill says of an answer."""
    rules, best = verdict.position.rules, words.move_label(verdict.best)
    cost = words.amount(rules, verdict.cost)
    if verdict.grade is Grade.BEST:
        return _("Right!")
    if not verdict.is_costly:
        return _("Close enough: “{best}” is better by only {cost}.", best=best, cost=cost)
    return _(
        "Not this time: “{best}” is better by {cost}. It will come back.", best=best, cost=cost
    )


def _row(number: int, decision: Decision) -> DecisionRow:
    verdict = decision.verdict
    position = verdict.position
    if isinstance(position, yacht.Position):
        roll = position.rules.rolls - position.rerolls
        when = _("Turn {turn}, roll {roll}", turn=decision.round, roll=roll)
        when_in_short = f"{decision.round}.{roll}"
        situation = words.faces(sorted(position.dice))
    else:
        when = _("Round {number}", number=decision.round)
        when_in_short = str(decision.round)
        situation = _("{hand} vs {card}", hand=" ".join(position.hand.cards), card=position.upcard)
    return DecisionRow(
        number=number,
        when=when,
        when_in_short=when_in_short,
        situation=situation,
        played=words.move_label(verdict.played),
        played_move=str(verdict.played),
        best=words.move_label(verdict.best),
        cost=words.amount(position.rules, verdict.cost),
        grade=verdict.grade.name.lower(),
        grade_title=hints.grade_title(verdict.grade),
        outlook=decision.outlook,
    )


def _yacht_summary(game: Saved, review: Review) -> str:
    figures = {
        "expected": f"{review.expected:.1f}",
        "luck": f"{review.luck:+z.1f}",
        "cost": f"{review.cost:.1f}",
    }
    if game.finished:
        return _(
            "Perfect play averages {expected}, your dice were worth {luck}, "
            "your choices cost {cost}: {result}.",
            result=round(review.result),
            **figures,
        )
    return _(
        "Perfect play averages {expected}. So far your dice were worth {luck} "
        "and your choices cost {cost}: you are on course for {result}.",
        result=f"{review.result:.1f}",
        **figures,
    )


def _blackjack_summary(game: Saved, review: Review) -> str:
    return ngettext(
        "Over {count} round, best play averages {expected} bets, your cards were worth {luck}, "
        "your choices cost {cost}: {result}.",
        "Over {count} rounds, best play averages {expected} bets, your cards were worth {luck}, "
        "your choices cost {cost}: {result}.",
        game.totals.rounds,
        expected=f"{review.expected:+z.2f}",
        luck=f"{review.luck:+z.2f}",
        cost=f"{review.cost:.2f}",
        result=f"{review.result:+z.2f}",
    )
