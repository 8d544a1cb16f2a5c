"""The blackjack coach's hints and objections."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from noripan import blackjack
from noripan.blackjack import Action, Move, Phase, Rules, View
from noripan.blackjack.notation import title
from noripan.core.game import Advice
from noripan.locale import _
from noripan.match.kinds.blackjack import GRADES_FROM
from noripan.present.blackjack.reasons import Contest, why_better
from noripan.present.chances import chance_figure
from noripan.present.hints import Hint, HintLine, losses
from noripan.present.words import percent

if TYPE_CHECKING:
    from noripan.blackjack import Chances, Outlook

_EQUAL_WITHIN, _CLOSE_WITHIN = GRADES_FROM[:2]
_TEMPTING_WITHIN = 0.1


def hint(view: View, played: Move | None) -> Hint:
    """Always every move, since a hand has few. The best is set against `played`, or the next."""
    advice, outlook = blackjack.advise(view), blackjack.outlook(view)
    chances, lost = blackjack.chances(view), losses(advice, _EQUAL_WITHIN)
    lines = [
        HintLine(
            move=each.move,
            label=title(each.move, view.phase),
            value=f"{each.value:+z.3f}",
            gives_up=f"-{lost[each.move]:.3f}" if each.move in lost else "",
            why=_how_it_ends(view, each.move, chances[each.move]),
        )
        for each in advice
    ]
    lead = _("“{best}” is best.", best=lines[0].label)
    if len(advice) > 1:
        rival = played if isinstance(played, Action) and played in lost else _rival(advice)
        lead = _lead(Contest(view, outlook, chances, advice[0].move, rival), lost.get(rival, 0))
    return Hint(lines, _("Per bet"), _notes(view, outlook, advice), lead=[lead])


def objection(view: View, move: Action, cost: float) -> str:
    chances = blackjack.chances(view)[move]
    words = {"move": title(move, view.phase), "cost": amount_in_words(cost, view.rules)}
    if move is Action.SURRENDER:
        return _("Coach: this hand is too good to surrender. That gives up {cost}.", **words)
    words |= {"wins": percent(chances.win), "loses": percent(chances.lose)}
    if move is Action.SPLIT:
        return _(
            "Coach: there is a better move. Each split hand wins {wins} of the time and loses "
            "{loses}. On average that gives up {cost}.",
            **words,
        )
    return _(
        "Coach: there is a better move. “{move}” wins {wins} of the time and loses {loses}. "
        "On average that gives up {cost}.",
        **words,
    )


def amount_in_words(bets: float, rules: Rules) -> str:
    if not rules.bets:
        return _("{amount} wins", amount=f"{bets:.{2 if bets >= 0.1 else 3}f}")
    if bets >= 1:
        return _("{times:.1f} times your bet", times=bets)
    share = chance_figure(bets, exact=True, decimals=int(bets < 0.1))
    return _("{share} of your bet", share=share)


def _rival(advice: Sequence[Advice[Action]]) -> Action:
    """The next best move, passing over a double or a surrender that would tempt nobody."""
    best, *others = advice
    for each in others:
        is_close = best.value - each.value < _TEMPTING_WITHIN
        if is_close or each.move not in (Action.DOUBLE, Action.SURRENDER):
            return each.move
    return others[0].move


def _lead(contest: Contest, gap: float) -> str:
    if not gap:
        return _("“{best}” and “{rival}” are equally good.", **contest.names)
    if gap < _CLOSE_WITHIN:
        verdict = _("“{best}” is best, but only just.", **contest.names)
    else:
        verdict = _("“{best}” is best.", **contest.names)
    return f"{verdict} {why_better(contest)}"


def _how_it_ends(view: View, move: Action, chances: "Chances") -> str:
    if move is Action.SURRENDER:
        if view.rules.surrender == "late" and blackjack.outlook(view).dealer_blackjack_chance:
            return _("loses half the bet, or all of it to a blackjack")
        return _("always loses half the bet")
    if move is Action.DECLINE and view.phase is Phase.INSURANCE:
        return _("no side bet, so nothing won or lost on it")
    parts = [_("wins {chance}", chance=percent(chances.win))]
    if chances.tie:
        parts.append(_("ties {chance}", chance=percent(chances.tie)))
    parts.append(_("loses {chance}", chance=percent(chances.lose)))
    match move:
        case Action.DOUBLE:
            parts.append(_("at twice the bet"))
        case Action.SPLIT:
            parts.append(_("for each hand"))
        case Action.INSURE:
            parts.append(_("paid 2 to 1"))
    return ", ".join(parts)


def _notes(view: View, outlook: "Outlook", advice: Sequence[Advice[Action]]) -> list[str]:
    notes = []
    if view.phase is Phase.PLAYING:
        chance = percent(outlook.dealer_bust_chance)
        notes.append(_("The dealer busts {chance} of the time.", chance=chance))
    if view.phase is Phase.SURRENDER:
        chance = percent(outlook.dealer_blackjack_chance)
        notes.append(_("The dealer has blackjack {chance} of the time.", chance=chance))
    basic = blackjack.basic_move(view)
    if basic in losses(advice, _EQUAL_WITHIN):
        notes.append(
            _(
                "Basic strategy says “{basic}”, which is no mistake; these cards favour “{best}”.",
                basic=title(basic, view.phase),
                best=title(advice[0].move, view.phase),
            )
        )
    return notes
