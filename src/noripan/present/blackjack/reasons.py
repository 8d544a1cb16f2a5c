"""Why a blackjack move is worth what it is, in a player's terms."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from noripan import blackjack
from noripan.blackjack import Action, Phase, View
from noripan.blackjack.notation import title
from noripan.core.game import Advice
from noripan.locale import _
from noripan.match.kinds.blackjack import GRADES_FROM
from noripan.present.words import percent

if TYPE_CHECKING:
    from noripan.blackjack import Outlook


def why(view: View, outlook: "Outlook", action: Action) -> str:
    match action:
        case Action.HIT if len(view.hand.cards) + 1 == view.rules.charlie:
            return _(
                "the next card makes a Charlie {chance} of the time",
                chance=percent(1 - outlook.bust_chance),
            )
        case Action.HIT if outlook.bust_chance == 0:
            return _("one more card cannot bust you")
        case Action.HIT:
            return _(
                "the next card busts you {chance} of the time", chance=percent(outlook.bust_chance)
            )
        case Action.STAND:
            return _(
                "wins {wins} of the time, ties {ties}",
                wins=percent(outlook.stand_win_chance),
                ties=percent(outlook.stand_tie_chance),
            )
        case Action.DOUBLE:
            return _("twice the stake on exactly one more card")
        case Action.SPLIT:
            return _("two hands, each starting from {card}", card=view.hand.cards[0])
        case Action.SURRENDER:
            return _("loses half the bet instead of risking it all")
        case Action.DECLINE if view.phase is Phase.SURRENDER:
            chance = percent(outlook.dealer_blackjack_chance)
            return _(
                "risks the whole bet; the dealer has blackjack {chance} of the time", chance=chance
            )
        case Action.INSURE:
            chance = percent(outlook.dealer_blackjack_chance)
            return _(
                "the dealer has blackjack {chance} of the time; it takes over 33% to pay",
                chance=chance,
            )
    return _("no side bet, so nothing won or lost on it")


def notes(view: View, outlook: "Outlook", advice: Sequence[Advice[Action]]) -> list[str]:
    lines = []
    if view.phase is Phase.PLAYING:
        chance = percent(outlook.dealer_bust_chance)
        lines.append(_("The dealer busts {chance} of the time.", chance=chance))
    basic = blackjack.basic_move(view)
    value = next(each.value for each in advice if each.move is basic)
    if advice[0].value - value >= GRADES_FROM[0]:
        lines.append(
            _(
                "Basic strategy says “{basic}”, which is no mistake; these cards favour “{best}”.",
                basic=title(basic, view.phase),
                best=title(advice[0].move, view.phase),
            )
        )
    return lines
