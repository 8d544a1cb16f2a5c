"""The coach's words: what each move is worth, and why."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct

from noripan import blackjack, yacht
from noripan.core.game import Advice
from noripan.locale import N_, _
from noripan.match.kinds import judge_for
from noripan.match.kinds.judge import AnyPosition, Grade, Verdict
from noripan.present import words
from noripan.present.blackjack import reasons as blackjack_reasons
from noripan.present.yacht import reasons as yacht_reasons

FEW = 4

_GRADES = {
    Grade.BEST: N_("best"),
    Grade.FINE: N_("fine"),
    Grade.INACCURACY: N_("inaccuracy"),
    Grade.MISTAKE: N_("mistake"),
    Grade.BLUNDER: N_("blunder"),
}


class HintLine(Struct, frozen=True):
    move: str
    label: str
    value: str
    gives_up: str
    """Beside the best move. Empty for that move and its equals."""
    why: str


class Hint(Struct, frozen=True):
    """Best first."""

    lines: list[HintLine]
    value_title: str
    notes: list[str]


def advice_for(position: AnyPosition) -> Sequence[Advice[Any]]:
    return judge_for(position.rules).advise(position)


def hint(position: AnyPosition, *, most: int | None = FEW, including: object = None) -> Hint:
    """The best few moves, or with `most=None` all of them. A blackjack hand always gets all."""
    rules, advice = position.rules, advice_for(position)
    equal_within = judge_for(rules).equal_within

    def line(each: Advice[Any], why: str, *, signed: bool = False) -> HintLine:
        gap = advice[0].value - each.value
        return HintLine(
            move=str(each.move),
            label=words.move_label(each.move),
            value=words.amount(rules, each.value, signed=signed),
            gives_up="" if gap < equal_within else f"-{words.amount(rules, gap)}",
            why=why,
        )

    if isinstance(position, yacht.Position):
        leading = advice[:most]
        shown = [*leading, *(each for each in advice[len(leading) :] if each.move == including)]
        lines = [line(each, yacht_reasons.why(position, each.move)) for each in shown]
        return Hint(lines, _("To come"), [])
    assert isinstance(position, blackjack.View)
    outlook = blackjack.outlook(position)
    lines = [
        line(each, blackjack_reasons.why(position, outlook, each.move), signed=True)
        for each in advice
    ]
    return Hint(lines, _("Per bet"), blackjack_reasons.notes(position, outlook, advice))


def grade_title(grade: Grade) -> str:
    return _(_GRADES[grade])


def objection(verdict: Verdict) -> str:
    """What the coach says before a costly move, short of giving the best one away."""
    rules = verdict.position.rules
    move, cost = words.move_label(verdict.played), words.amount(rules, verdict.cost)
    if isinstance(rules, yacht.Rules):
        return _("Coach: “{move}” gives up {cost} points on average.", move=move, cost=cost)
    return _("Coach: “{move}” gives up {cost} of your bet on average.", move=move, cost=cost)
