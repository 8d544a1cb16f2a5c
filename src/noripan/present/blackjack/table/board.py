"""The blackjack table as a scene."""

from collections.abc import Iterator, Sequence

from noripan.blackjack import Action, Game, Phase, Presence, Rules, Standing, View
from noripan.blackjack.engine.view import newcomer
from noripan.blackjack.hand_rules import INSURANCE_COSTS
from noripan.blackjack.notation import KEYS, title
from noripan.locale import _, ngettext
from noripan.match.setup import Seat
from noripan.present import words
from noripan.present.blackjack.table import results
from noripan.present.blackjack.table.scene import (
    BetRange,
    BlackjackScene,
    HandScene,
    PlayingCard,
    SeatScene,
)
from noripan.present.blackjack.table.suits import DEALER, cards_with_suits
from noripan.present.scenes import Choice

_Cards = dict[int, list[list[PlayingCard]]]


def scene(view: View) -> BlackjackScene:
    """The table with the viewer alone at it, as a review or a drill shows a position."""
    cards = cards_with_suits(view)
    return _table(view, cards, [_seat(view, cards, words.player_name(""))], is_shared=False)


def table_scene(game: Game, seats: Sequence[Seat]) -> BlackjackScene:
    view, names, to_answer = game.view(), words.seat_names(seats), game.to_answer
    cards = cards_with_suits(view)
    shown = sorted({view.seat, *game.present, *(player.seat for player in view.players)})
    views = [(game.asking(seat) if seat in to_answer else game).view(seat) for seat in shown]
    seated = [_seat(own, cards, names[own.seat], bool(seats[own.seat].bot)) for own in views]
    return _table(view, cards, seated, is_shared=len(shown) > 1)


def _table(view: View, cards: _Cards, seats: list[SeatScene], *, is_shared: bool) -> BlackjackScene:
    own = next(each for each in seats if each.seat == view.seat)
    return BlackjackScene(
        rules=words.rules_name(view.rules),
        seat=view.seat,
        seats=seats,
        phase=view.phase,
        round=view.round_number,
        dealer=HandScene(
            title=_("Dealer"),
            cards=[*cards[DEALER][0], *[None] * view.hole_is_down],
            total=results.total_of(view.dealer),
        ),
        hands=own.hands or [_hand(view, 0, [])],
        choices=own.choices,
        question=own.question,
        tally=own.tally,
        chips=own.chips,
        bets=own.bets,
        shoe=_shoe(view),
        felt_lines=_felt_lines(view.rules),
        notes=list(_notes(view, is_shared=is_shared)),
        result=results.table_result(view) if is_shared else own.result,
    )


def _seat(view: View, cards: _Cards, name: str, is_bot: bool = False) -> SeatScene:
    rules, standing = view.rules, view.standing
    is_asked = bool(view.actions)
    if view.phase is Phase.BETTING:
        has_bet = standing.presence is Presence.PLAYING and not is_asked
        hands = []
    else:
        hands = [_hand(view, *each) for each in enumerate(cards.get(view.seat, []))]
        has_bet = bool(hands)
    return SeatScene(
        seat=view.seat,
        name=name,
        is_bot=is_bot,
        hands=hands,
        chips=words.chips(standing.chips - view.staked) if rules.bets else None,
        tally=tally(standing),
        short_tally=f"{standing.wins}-{standing.losses}-{standing.ties}",
        bet=words.chips(standing.bet) if rules.bets and has_bet else None,
        status=_status(view),
        net=results.net_result(view),
        result=results.own_result(view),
        question=question_for(view) if is_asked else "",
        choices=[
            Choice(action, title(action, view.phase), KEYS.get(action, ""))
            for action in view.actions
        ],
        bets=bet_range(view) if rules.bets and view.is_between_rounds and is_asked else None,
    )


def _hand(view: View, place: int, cards: list[PlayingCard]) -> HandScene:
    hand, is_split = view.hands[place], len(view.hands) > 1
    result = results.hand_result(view, place)
    bet = hand.stakes * view.standing.bet if view.rules.bets and hand.cards else 0
    is_in_play = view.phase in (Phase.PLAYING, Phase.DEALING) and view.seat == view.acting
    return HandScene(
        title=_("Hand {number}", number=place + 1) if is_split else _("Your hand"),
        cards=list(cards),
        total=str(hand.total) if result else results.total_of(hand),
        bet=words.chips(bet) if bet else None,
        bet_chips=bet,
        active=is_in_play and place == view.active,
        result=result,
        points=str(hand.total) if hand.cards else "",
    )


def tally(standing: Standing) -> str:
    return _(
        "Won {wins} · Lost {losses} · Tied {ties}",
        wins=standing.wins,
        losses=standing.losses,
        ties=standing.ties,
    )


def _status(view: View) -> str:
    if view.standing.presence is Presence.SITTING_OUT:
        return _("Sitting out")
    if view.standing.presence is Presence.LEFT:
        return _("Has left")
    return _("Insured") if view.insured else ""


def question_for(view: View) -> str:
    if Action.RESTART in view.actions:
        fresh = words.chips(view.rules.chips)
        if view.standing.chips >= 1:
            return _(
                "You have less than the smallest bet, {least}. Start afresh with {chips}?",
                least=words.chips(view.rules.min_bet),
                chips=fresh,
            )
        return _("You are out of chips. Start afresh with {chips}?", chips=fresh)
    match view.phase:
        case Phase.BETTING:
            return _("How much do you bet?")
        case Phase.SURRENDER:
            return _("Surrender half your bet before the dealer checks?")
        case Phase.INSURANCE if view.rules.bets:
            cost = words.chips(INSURANCE_COSTS * view.standing.bet)
            return _("Insurance for {chips}? It pays 2:1 on a dealer blackjack.", chips=cost)
        case Phase.INSURANCE:
            return _("Insurance for half your stake? It pays 2:1 on a dealer blackjack.")
        case Phase.PLAYING:
            return _("Another card?") if view.rules.is_hit_or_stand else _("Your move?")
        case Phase.SETTLED:
            return _("Play again?")
    return ""


def bet_range(view: View) -> BetRange:
    """The last bet is offered again unless one tap on it would stake the whole purse."""
    standing = view.standing_at_bet
    most = standing.bets(view.rules)[-1]
    is_all_in = standing.bet >= int(standing.chips)
    suggested = min(newcomer(view.rules).bet if is_all_in else standing.bet, most)
    return BetRange(suggested, most, view.rules.min_bet, _limits(view.rules))


def _limits(rules: Rules) -> str:
    least = words.chips(rules.min_bet)
    if rules.max_bet:
        return _("Limits: {least} to {most}", least=least, most=words.chips(rules.max_bet))
    return _("Minimum bet: {least}", least=least) if rules.min_bet > 1 else ""


def _felt_lines(rules: Rules) -> list[str]:
    if rules.bets:
        winning = _("Blackjack pays {ratio}", ratio=rules.blackjack_pays)
    else:
        winning = _("21 wins at once") if rules.first_21_wins else _("Nearest to 21 wins")
    hits = rules.dealer_hits_soft_17
    lines = [winning, _("Dealer hits soft 17") if hits else _("Dealer stands on all 17s")]
    if rules.charlie:
        lines.append(_("{count}-card Charlie wins", count=rules.charlie))
    return lines


def _shoe(view: View) -> str | None:
    if view.rules.decks == "infinite":
        return None
    left = sum(view.unseen) - view.hole_is_down
    return ngettext("{count} card in the shoe", "{count} cards in the shoe", left)


def _notes(view: View, *, is_shared: bool) -> Iterator[str]:
    if view.shuffled and view.rules.penetration and view.round_number > view.rounds:
        yield _("The shoe has been reshuffled.")
    if view.insured and view.net is None and not is_shared:
        yield _("You are insured.")
