"""Why one blackjack move beats another, in a sentence made from how often each wins and loses."""

from typing import TYPE_CHECKING

from msgspec import Struct

from noripan.blackjack import Action, Phase, View
from noripan.blackjack.notation import title
from noripan.locale import _
from noripan.present.chances import chance_figure
from noripan.present.words import percent

if TYPE_CHECKING:
    from noripan.blackjack import Chances, Outlook

_INSURANCE_BREAKS_EVEN = 1 / 3
_MOST_DECIMALS = 3
_ROUNDING = 1e-9


class Contest(Struct, frozen=True):
    """A decision, and two of its moves, of which `best` is worth more than `rival`."""

    view: View
    outlook: "Outlook"
    chances: "dict[Action, Chances]"
    best: Action
    rival: Action

    @property
    def names(self) -> dict[str, str]:
        phase = self.view.phase
        return {"best": title(self.best, phase), "rival": title(self.rival, phase)}


def why_better(contest: Contest) -> str:
    reason: str | None
    if contest.view.phase is Phase.INSURANCE:
        reason = _about_insurance(contest)
    elif Action.SURRENDER in (contest.best, contest.rival):
        reason = _about_surrender(contest)
    elif contest.best in (Action.DOUBLE, Action.SPLIT):
        reason = _for_a_second_bet(contest)
    elif contest.rival in (Action.DOUBLE, Action.SPLIT):
        reason = _against_a_second_bet(contest)
    else:
        reason = _for_hitting(contest) if contest.best is Action.HIT else _for_standing(contest)
    return reason or _(
        "Counting every bet at stake, it does better than “{rival}”.", **contest.names
    )


def _about_insurance(contest: Contest) -> str:
    chance = _apart(contest.chances[Action.INSURE].win, _INSURANCE_BREAKS_EVEN)[0]
    if contest.best is Action.INSURE:
        return _(
            "Insurance pays off if the dealer has blackjack over one time in three, and with so "
            "many tens left it is {chance}.",
            chance=chance,
        )
    return _(
        "Insurance pays off if the dealer has blackjack over one time in three, and here it is "
        "only {chance}.",
        chance=chance,
    )


def _about_surrender(contest: Contest) -> str:
    other = contest.rival if contest.best is Action.SURRENDER else contest.best
    chances = contest.chances[other]
    figures = {"wins": percent(chances.win), "loses": percent(chances.lose)}
    if other is Action.SPLIT and contest.best is Action.SURRENDER:
        return _(
            "Each split hand would win {wins} of the time and lose {loses}, and together they "
            "cost more than surrendering.",
            **figures,
        )
    if other is Action.SPLIT:
        return _(
            "Each hand wins {wins} of the time and loses {loses}, and together they do better "
            "than surrendering.",
            **figures,
        )
    if contest.best is Action.SURRENDER:
        return _(
            "“{rival}” wins {wins} of the time and loses {loses}, which costs more than "
            "surrendering.",
            **contest.names,
            **figures,
        )
    return _(
        "It wins {wins} of the time and loses {loses}, which is too good to surrender.", **figures
    )


def _for_a_second_bet(contest: Contest) -> str | None:
    best, rival = contest.chances[contest.best], contest.chances[contest.rival]
    if contest.best is Action.SPLIT and best.win > rival.win + _ROUNDING:
        wins, other = _apart(best.win, rival.win)
        return _(
            "Starting again from one {card}, each hand wins {wins} of the time, against {other} "
            "for “{rival}”.",
            card=contest.view.hand.cards[0],
            wins=wins,
            other=other,
            **contest.names,
        )
    if best.win < best.lose + _ROUNDING:
        return None
    wins, loses = _apart(best.win, best.lose)
    if contest.best is Action.SPLIT:
        return _(
            "Each hand wins more often than it loses, {wins} against {loses}, so two bets earn "
            "more than “{rival}”.",
            wins=wins,
            loses=loses,
            **contest.names,
        )
    return _(
        "With just one more card you win more often than you lose, {wins} against {loses}, so "
        "twice the bet earns more than “{rival}”.",
        wins=wins,
        loses=loses,
        **contest.names,
    )


def _against_a_second_bet(contest: Contest) -> str | None:
    rival = contest.chances[contest.rival]
    if rival.lose > rival.win + _ROUNDING:
        loses, wins = _apart(rival.lose, rival.win)
        return _(
            "“{rival}” would put a second bet on cards that lose more often than they win: "
            "{loses} against {wins}.",
            loses=loses,
            wins=wins,
            **contest.names,
        )
    if comparison := _comparison(contest):
        return _("A second bet is not worth it, because {comparison}.", comparison=comparison)
    return None


def _for_hitting(contest: Contest) -> str | None:
    view, outlook = contest.view, contest.outlook
    if not (comparison := _comparison(contest)):
        return None
    if len(view.hand.cards) + 1 == view.rules.charlie:
        return _(
            "Any card that does not bust you makes a Charlie, so {comparison}.",
            comparison=comparison,
        )
    if outlook.bust_chance == 0:
        return _("One more card cannot bust you, and {comparison}.", comparison=comparison)
    if outlook.stand_win_chance < outlook.dealer_bust_chance + _ROUNDING:
        return _(
            "Standing wins only if the dealer busts, so even with the risk {comparison}.",
            comparison=comparison,
        )
    return _("Even with the risk of busting, {comparison}.", comparison=comparison)


def _for_standing(contest: Contest) -> str | None:
    outlook = contest.outlook
    if not (comparison := _comparison(contest)):
        return None
    if outlook.bust_chance == 0:
        return _("Another card tends to spoil this hand, so {comparison}.", comparison=comparison)
    return _(
        "Another card busts you {chance} of the time, and {comparison}.",
        chance=percent(outlook.bust_chance),
        comparison=comparison,
    )


def _comparison(contest: Contest) -> str | None:
    """By wins or by losses, whichever does more for the best move."""
    best, rival = contest.chances[contest.best], contest.chances[contest.rival]
    more_wins, fewer_losses = best.win - rival.win, rival.lose - best.lose
    if max(more_wins, fewer_losses) < _ROUNDING:
        return None
    if more_wins >= fewer_losses:
        wins, other = _apart(best.win, rival.win)
        return _(
            "“{best}” wins more often than “{rival}”: {wins} against {other}",
            wins=wins,
            other=other,
            **contest.names,
        )
    loses, other = _apart(best.lose, rival.lose)
    return _(
        "“{best}” loses less often than “{rival}”: {loses} against {other}",
        loses=loses,
        other=other,
        **contest.names,
    )


def _apart(first: float, second: float) -> tuple[str, str]:
    """Two chances, with as few decimals as tell them apart."""
    for decimals in range(_MOST_DECIMALS + 1):
        one, other = (
            chance_figure(each, exact=True, decimals=decimals) for each in (first, second)
        )
        if one != other:
            break
    return one, other
