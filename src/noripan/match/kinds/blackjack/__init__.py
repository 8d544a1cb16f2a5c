"""Blackjack in a match: each round is a chapter, which opens with the shoe and the chips."""

from collections.abc import Sequence
from fractions import Fraction

from msgspec import json

from noripan import blackjack
from noripan.blackjack import Action, Bet, Game, Join, Move, Phase, Rules, View
from noripan.blackjack.engine.game import MAX_PLAYERS, MAX_SEATS, Opening
from noripan.blackjack.notation import read_cards
from noripan.blackjack.rules import RULEBOOK
from noripan.locale import N_
from noripan.match.kinds.judge import Judge
from noripan.match.kinds.kind import Bots, Kind, Seating, Total

# In opening bets. The first only absorbs rounding.
GRADES_FROM = (1e-9, 0.01, 0.05, 0.2)


_BOT_TITLES = {"basic": N_("Basic bot")}


class BlackjackBots(Bots[Rules, Game]):
    """Basic strategy, at the smallest bet."""

    levels = _BOT_TITLES
    stand_in = "basic"

    def prepare(self, level: str, rules: Rules) -> None:
        blackjack.basic_chart(rules)

    def move(self, level: str, game: Game) -> Move:
        view = game.view()
        if Action.RESTART in view.actions:
            return Action.RESTART
        if view.phase is Phase.SETTLED:
            return Action.AGAIN
        if view.phase is Phase.BETTING:
            return Bet(view.rules.min_bet)
        return blackjack.basic_move(view)


class BlackjackSeating(Seating[Game]):
    max_seats = MAX_SEATS

    def present(self, game: Game) -> Sequence[int]:
        return game.present

    def joining(self, seat: int) -> Join:
        return Join(seat)

    def is_joining(self, move: object) -> bool:
        return isinstance(move, Join)

    def leaving(self, game: Game) -> Action | None:
        return Action.LEAVE if game.waiting else None


class Blackjack(Kind[Rules, Game]):
    name = "blackjack"
    title = N_("Blackjack")
    spellings = "blackjack, 블랙잭"
    rulebook = RULEBOOK
    rules_type = Rules
    has_winner = False
    max_players = MAX_PLAYERS
    bots = BlackjackBots()
    seating = BlackjackSeating()

    def read_deal(self, text: str) -> tuple[str, ...]:
        return read_cards(text)

    def start(self, rules: Rules, players: int, opening: str | None) -> Game:
        if opening is None:
            return Game.start(rules, players=players)
        inherited = json.decode(opening, type=Opening, dec_hook=lambda _type, text: Fraction(text))
        return Game.start(rules, inherited)

    def opening_of(self, game: Game) -> str | None:
        opening = game.opening
        return None if opening is None else json.encode(opening, enc_hook=str).decode()

    def totals(self, game: Game) -> list[Total]:
        return [
            Total(float(each.net), each.rounds, float(each.won) if game.rules.bets else None)
            for each in game.standings
        ]

    def judge(self) -> Judge[Rules, Game, View, Action]:
        from noripan.match.kinds.blackjack.judge import BlackjackJudge

        return BlackjackJudge()


BLACKJACK = Blackjack()
