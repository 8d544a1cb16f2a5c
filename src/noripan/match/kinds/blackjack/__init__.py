"""Blackjack in a match: each round is a chapter, which opens with the shoe and the chips."""

from collections.abc import Sequence
from fractions import Fraction
from typing import TYPE_CHECKING

from msgspec import json
from msgspec.structs import replace

from noripan import blackjack
from noripan.blackjack import Action, Bet, Game, Join, Move, Phase, Rules, View
from noripan.blackjack.engine.game import MAX_PLAYERS, MAX_SEATS, Opening
from noripan.blackjack.notation import read_cards
from noripan.blackjack.rules import RULEBOOK
from noripan.core.errors import IllegalMove, MalformedInput
from noripan.locale import N_, _
from noripan.match.kinds.judge import AnyPosition, Judge
from noripan.match.kinds.kind import Bots, Kind, Rounds, Total

if TYPE_CHECKING:
    from noripan.match.setup import Counting, Setup

# In opening bets. The first only absorbs rounding.
GRADES_FROM = (1e-9, 0.01, 0.05, 0.2)

CASINO = "casino"
"""The preset to practise under, where the rules last played have no shoe or no splitting."""
COUNTED_LESSON, CONVERSION_LESSON = "counted", "conversion"
"""The first word of a lesson that turns on the count, and so belongs to the counting drill."""
_LARGEST_SETTING = 1_000_000
_DRILL_TOPICS = {"hard": "hard, 하드", "soft": "soft, 소프트", "pairs": "pairs, pair, 페어"}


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

    def stand_in_move(self, game: Game) -> Move:
        """It never adds to the stake, since the chips are someone else's."""
        view = game.view()
        free = tuple(each for each in view.actions if each not in (Action.DOUBLE, Action.SPLIT))
        return blackjack.basic_move(replace(view, actions=free))


class BlackjackRounds(Rounds[Game]):
    max_seats = MAX_SEATS
    sitting_out = Action.SIT_OUT

    def present(self, game: Game) -> Sequence[int]:
        return game.present

    def joining(self, seat: int) -> Join:
        return Join(seat)

    def is_joining(self, move: object) -> bool:
        return isinstance(move, Join)

    def leaving(self, game: Game) -> Action | None:
        return Action.LEAVE if game.waiting else None

    def question(self, game: Game) -> str | None:
        if game.waiting:
            return f"{game.rounds}.between"
        is_an_offer = game.phase in (Phase.SURRENDER, Phase.INSURANCE)
        return f"{game.rounds}.{game.phase}" if is_an_offer else None

    def to_answer(self, game: Game) -> Sequence[int]:
        return game.to_answer

    def asking(self, game: Game, seat: int) -> Game:
        return game.asking(seat)

    def read_answer(self, game: Game, token: str) -> list[str]:
        """A bet also says yes to another round, and to fresh chips where they are needed."""
        move, view = game.read_token(token), game.view()
        if isinstance(move, Join):
            raise IllegalMove(_("That move is not open to you here."))
        if isinstance(move, Bet) and game.waiting and game.rules.bets:
            refusal = view.standing_at_bet.bet_refusal(move.chips, game.rules)
            first = [each for each in view.actions if each in (Action.AGAIN, Action.RESTART)]
        else:
            refusal, first = game.refusal(move), []
        if refusal:
            raise refusal.error()
        return [str(each) for each in (*first, move)]


class Blackjack(Kind[Rules, Game]):
    name = "blackjack"
    title = N_("Blackjack")
    spellings = "blackjack, 블랙잭"
    rulebook = RULEBOOK
    rules_type = Rules
    has_winner = False
    max_players = MAX_PLAYERS
    bots = BlackjackBots()
    rounds = BlackjackRounds()
    drill_topics = _DRILL_TOPICS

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

    def judge(self) -> Judge[Rules, Game, View, Move]:
        from noripan.match.kinds.blackjack.judge import BlackjackJudge

        return BlackjackJudge()

    def read_position(self, rules: Rules, text: str) -> AnyPosition:
        from noripan.match.kinds.blackjack.stored import from_text  # it imports this package

        return from_text(rules, text)

    def judge_of(self, setup: "Setup") -> Judge[Rules, Game, View, Move]:
        from noripan.match.kinds.blackjack.judge import BlackjackJudge
        from noripan.match.kinds.blackjack.trainer import Trainer

        return BlackjackJudge(Trainer.of(setup))

    def read_counting(
        self, system: str, top: int | None, ramp: str | None, ramp_from: int | None
    ) -> "Counting":
        from noripan.blackjack.counting.ramps import Betting
        from noripan.blackjack.counting.systems import load_system
        from noripan.match.setup import Counting

        given = Betting.of(ramp, ramp_from, None, None).ramp
        return Counting(
            load_system(system).name, top, () if ramp is None else given.bets, given.start
        )

    def check_counting(self, rules: Rules, counting: "Counting") -> None:
        from noripan.blackjack.counting import Ramp, load_system

        load_system(counting.system).start(rules)
        if counting.top is not None and counting.top < 0:
            raise MalformedInput(_("The number of indices cannot be negative."))
        if max(counting.top or 0, abs(counting.ramp_from)) > _LARGEST_SETTING:
            raise MalformedInput(
                _("--top and --ramp-from go up to {most:,}.", most=_LARGEST_SETTING)
            )
        if counting.ramp:
            Ramp(counting.ramp, counting.ramp_from)
            if not rules.bets:
                raise MalformedInput(_("These rules have no bets, so there is no use for a ramp."))

    def rules_to_drill(self, topic: str, rules: Rules, *, are_chosen: bool) -> Rules:
        if topic != "pairs" or rules.max_hands > 1:
            return rules
        if are_chosen:
            raise MalformedInput(_("These rules have no splitting, so pairs play as any hand."))
        return blackjack.load_rules(CASINO)


BLACKJACK = Blackjack()
