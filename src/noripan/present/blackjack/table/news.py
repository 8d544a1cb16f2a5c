"""What happens on the blackjack table, told step by step."""

from collections.abc import Iterator, Sequence

from noripan.blackjack import Action, Bet, Game, Hand, Join, Phase
from noripan.core.steps import Step
from noripan.locale import N_, _
from noripan.match.setup import Seat
from noripan.present import words
from noripan.present.blackjack.table.board import table_scene
from noripan.present.blackjack.table.results import total_of
from noripan.present.blackjack.table.scene import BlackjackScene
from noripan.present.scenes import Frame

_MOVES = {
    Action.STAND: N_("{name} stood."),
    Action.DOUBLE: N_("{name} doubled."),
    Action.SPLIT: N_("{name} split."),
    Action.SURRENDER: N_("{name} surrendered."),
    Action.INSURE: N_("{name} took insurance."),
    Action.RESTART: N_("{name} started afresh."),
    Action.SIT_OUT: N_("{name} chose to sit out."),
    Action.LEAVE: N_("{name} left the table."),
}


def frames(steps: Sequence[Step[Game]], seats: Sequence[Seat]) -> Iterator[Frame[BlackjackScene]]:
    """A lone player is spoken to, and several are spoken of by name."""
    names = words.seat_names(seats)
    for step in steps:
        before, after = step.before.round, step.after.round
        table = table_scene(step.after, seats)
        is_alone = len(step.after.standings) == 1
        news = [_told_to_one(step) if is_alone else _told_to_all(step, names)]
        is_revealed = after.rules.dealer_peeks and (
            len(before.dealer.cards) < 2 <= len(after.dealer.cards)
        )
        if is_revealed:
            news.append(_("The dealer shows {hand}.", hand=_spoken(after.dealer)))
        if step.after.rounds > step.before.rounds and table.result:
            if len(table.seats) > 1:
                news += [f"{each.name}: {each.net.text}." for each in table.seats if each.net]
            news.append(table.result.text)
        text = " ".join(filter(None, news))
        if step.move is not None:
            yield Frame(table, "reveal" if is_revealed else "move", text)
        else:
            yield Frame(table, "deal" if before.first_cards_due else "draw", text)


def _told_to_one(step: Step[Game]) -> str:
    before, after = step.before.round, step.after.round
    if isinstance(step.move, Bet):
        return _("You bet {chips}.", chips=words.chips(step.move.chips))
    if step.move is Action.RESTART:
        return _("You start afresh with {chips} chips.", chips=words.chips(after.rules.chips))
    # The opening deal is told from the table, since one of its cards is the hole card.
    if step.move is not None or after.first_cards_due:
        return ""
    if before.first_cards_due:
        hand = _spoken(after.player.hand)
        return _("You have {hand}. The dealer's upcard is {card}.", hand=hand, card=after.upcard)
    if before.phase is Phase.DEALER:
        return _dealer_draws(step)
    card, total = step.token, _total_drawn_to(step)
    if len(after.player.hands) > 1:
        number = before.player.active + 1
        return _("Hand {number} draws {card}: {total}.", number=number, card=card, total=total)
    return _("You draw {card}: {total}.", card=card, total=total)


def _told_to_all(step: Step[Game], names: Sequence[str]) -> str:
    before, after = step.before.round, step.after.round
    if isinstance(step.move, Join):
        return _("{name} joined the table.", name=names[step.move.seat])
    name = names[step.before.view().seat]
    if isinstance(step.move, Bet):
        return _("{name} bet {chips}.", name=name, chips=words.chips(step.move.chips))
    if step.move is not None:
        return _(_MOVES[step.move], name=name) if step.move in _MOVES else ""
    if after.first_cards_due:
        return ""
    if before.first_cards_due:
        hands = [f"{names[each.seat]}: {_spoken(each.hand)}." for each in after.players]
        return " ".join([*hands, _("The dealer's upcard is {card}.", card=after.upcard)])
    if before.phase is Phase.DEALER:
        return _dealer_draws(step)
    if len(before.player.hands) > 1:
        name = _("{name} (hand {number})", name=name, number=before.player.active + 1)
    return _(
        "{name} drew {card}: {total}.", name=name, card=step.token, total=_total_drawn_to(step)
    )


def _dealer_draws(step: Step[Game]) -> str:
    total = total_of(step.after.round.dealer)
    return _("The dealer draws {card}: {total}.", card=step.token, total=total)


def _total_drawn_to(step: Step[Game]) -> str:
    before = step.before.round
    return total_of(step.after.round.players[before.place].hands[before.player.active])


def _spoken(hand: Hand) -> str:
    return f"{' '.join(hand.cards)} ({total_of(hand)})"
