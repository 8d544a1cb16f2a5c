"""The Yacht coach's hints and objections: plain words first, and then the figures."""

from noripan import yacht
from noripan.core.game import Advice
from noripan.locale import _
from noripan.match.kinds.judge import Verdict
from noripan.match.kinds.yacht.goals import POINT_GRADES_FROM, Ranking, Situation, Target
from noripan.present import words
from noripan.present.chances import as_loss, chance_figure, chance_title, how_often
from noripan.present.hints import Hint, HintLine
from noripan.present.yacht.reasons import drawbacks, main_aims, move_label, why
from noripan.yacht import Keep, Move, Rules, Score
from noripan.yacht.notation import title

_TELLING_SHARE = 0.2
"""Beside the weightiest reason, one that weighs less than this would mislead."""


def hint(situation: Situation, most: int | None, including: Move | None) -> Hint:
    ranking = situation.ranking()
    leading, rest = ranking.advice[:most], ranking.advice[most:] if most else []
    shown = [*leading, *(each for each in rest if each.move == including)]
    lead = [_verdict_in_words(situation, ranking)]
    if rival := _rival(situation, ranking, including):
        lead += [each.sentence for each in drawbacks(situation, ranking, rival)[:1]]
    is_estimate = ranking.by_chance and not ranking.exact
    return Hint(
        lines=[_line(situation, ranking, each) for each in shown],
        value_title=chance_title(situation.target) if ranking.by_chance else _("To come"),
        aside_title=_("Final") if ranking.by_chance else "",
        lead=lead,
        notes=[_("~ marks an estimate. The last turns are exact.")] if is_estimate else [],
    )


def objection(verdict: Verdict[Situation, Move]) -> str:
    """It never names the best move, which is left for the player to find."""
    situation, move = verdict.position, move_label(verdict.played, verdict.position.rules)
    cost = gap_figure(verdict.gap, by_chance=verdict.by_chance, exact=verdict.exact)
    found = drawbacks(situation, situation.ranking(), verdict.played)
    telling = [each for each in found if each.points >= _TELLING_SHARE * found[0].points]
    if reason := next((each.sentence for each in telling if not each.names_best), None):
        if verdict.by_chance:
            return _("Coach: {reason} It takes {cost} off your chance.", reason=reason, cost=cost)
        return _("Coach: {reason} It gives up {cost} points on average.", reason=reason, cost=cost)
    if verdict.by_chance:
        return _("Coach: “{move}” takes {cost} off your chance.", move=move, cost=cost)
    return _("Coach: “{move}” gives up {cost} points on average.", move=move, cost=cost)


def gap_figure(gap: float, *, by_chance: bool, exact: bool) -> str:
    if by_chance:
        return chance_figure(gap, exact=exact)
    return "<0.01" if POINT_GRADES_FROM[0] <= gap < 0.005 else f"{gap:z.2f}"


def _line(situation: Situation, ranking: Ranking, advice: Advice[Move]) -> HintLine:
    move, by_chance, exact = advice.move, ranking.by_chance, ranking.exact
    total = situation.position.card.total
    loss = gap_figure(ranking.gap(move), by_chance=by_chance, exact=exact)
    return HintLine(
        move=str(move),
        label=move_label(move, situation.rules),
        value=gap_figure(advice.value, by_chance=by_chance, exact=exact),
        gives_up="" if ranking.is_best(move) else as_loss(loss),
        why=why(situation, move),
        aside=f"{total + advice.points:.1f}" if isinstance(advice, yacht.ChanceAdvice) else "",
    )


def _rival(situation: Situation, ranking: Ranking, played: Move | None) -> Move | None:
    """The move to set the best against: the player's, or else the likeliest to tempt them."""
    if played is not None:
        return None if ranking.is_best(played) else played
    position = situation.position
    worse = [each.move for each in ranking.advice if not ranking.is_best(each.move)]
    if ranking.by_chance and (for_points := yacht.advise(position)[0].move) in worse:
        return for_points
    if position.rerolls or not worse:
        return next(iter(worse), None)
    boxes = [move for move in worse if isinstance(move, Score)]
    return max(boxes, key=lambda move: position.card.points(move.box, position.dice))


def _verdict_in_words(situation: Situation, ranking: Ranking) -> str:
    best = ranking.advice[0]
    if ranking.settled_at is not None:
        return _settled(situation, ranking.settled_at, exact=ranking.exact)
    if not ranking.by_chance:
        return _plan(situation, best.move)
    total, doing = situation.position.card.total, _doing(best.move, situation.rules)
    if (target := situation.target) is not None:
        need = _("You need {need} more to reach {target}.", need=target - total, target=target)
        return f"{need} {_gets_there(doing, best.value, exact=ranking.exact)}"
    opponents = situation.opponents
    top = max(card.total for card in opponents)
    if top > total and all(card.is_full for card in opponents):
        for_a_tie = Ranking(Situation(situation.position, Target(top)).advise())
        need = _("You need {need} to tie.", need=top - total)
        return f"{need} {_gets_there(doing, for_a_tie.of(best.move).value, exact=True)}"
    often = how_often(best.value, exact=ranking.exact)
    return f"{_standing(total - top)} {_('{doing} wins {often}.', doing=doing, often=often)}"


def _gets_there(doing: str, chance: float, *, exact: bool) -> str:
    if exact and chance == 0:
        return _("{doing} falls short.", doing=doing)
    if exact and chance == 1:
        return _("{doing} gets there.", doing=doing)
    return _("{doing} gets there {often}.", doing=doing, often=how_often(chance, exact=exact))


def _standing(lead: int) -> str:
    if lead > 0:
        return _("You are {points} ahead.", points=lead)
    return _("You are {points} behind.", points=-lead) if lead else _("The scores are level.")


def _settled(situation: Situation, chance: float, *, exact: bool) -> str:
    if not exact or 0 < chance < 1:
        figure = chance_figure(chance, exact=exact, decimals=0)
        return _("Every move gives the same chance, {chance}, so play for points.", chance=figure)
    if situation.target is None:
        if chance:
            return _("You win whatever you do, so play for points.")
        return _("You can no longer win, so play for points.")
    if chance:
        return _("You reach {target} whatever you do, so play for points.", target=situation.target)
    return _("{target} is out of reach, so play for points.", target=situation.target)


def _plan(situation: Situation, move: Move) -> str:
    label = move_label(move, situation.rules)
    aims = main_aims(situation, move, 2) if isinstance(move, Keep) else []
    match [title(aim.box, situation.rules) for aim in aims]:
        case [box]:
            return _("{move}, and go for {box}.", move=label, box=box)
        case [box, other]:
            return _("{move}, and go for {box} or {other}.", move=label, box=box, other=other)
    return _("{move}: {why}.", move=label, why=why(situation, move))


def _doing(move: Move, rules: Rules) -> str:
    if isinstance(move, Score):
        return _("Scoring {box}", box=title(move.box, rules))
    return _("Keeping {dice}", dice=words.faces(move.dice)) if move.dice else _("Rolling all five")
