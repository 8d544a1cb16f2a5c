"""A session of blackjack: round after round, and the seats, bets and chips between them."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from numbers import Integral
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from noripan.blackjack.engine import refusals
from noripan.blackjack.engine.moves import (
    BETTING_ACTIONS,
    CLOSING_ACTIONS,
    Action,
    Bet,
    BetsAndActions,
    Join,
    Move,
    read_token,
)
from noripan.blackjack.engine.round import QUESTIONS, Round, dealt_in
from noripan.blackjack.engine.shoe import Shoe, full_shoe, needs_shuffle
from noripan.blackjack.engine.view import Phase, Player, Presence, Standing, View, newcomer
from noripan.blackjack.rules import Rules
from noripan.core.errors import RulesError
from noripan.core.game import (
    CHANCE,
    CHANCE_IS_NEXT,
    GAME_OVER,
    MOVE_IS_NEXT,
    Refusal,
    Turn,
    check_seat,
)
from noripan.core.typed import quoted
from noripan.locale import _

MAX_PLAYERS = 5
"""At the table at once."""
MAX_SEATS = 30
"""In a whole session. Whoever leaves keeps a seat's number and chips, to come back to."""

# The actions that each question takes, and what is said to any other.
_BETWEEN_ROUNDS = {
    Phase.BETTING: (BETTING_ACTIONS, refusals.BET_FIRST),
    Phase.SETTLED: (CLOSING_ACTIONS, refusals.ROUND_OVER),
}
# Python 3.11 takes longer to find an enum's member than to copy a whole game.
_BETTING, _DEALING, _DEALER, _SETTLED = Phase.BETTING, Phase.DEALING, Phase.DEALER, Phase.SETTLED
_OVER, _IN, _LEFT = Phase.OVER, Presence.PLAYING, Presence.LEFT
_AGAIN, _RESTART = Action.AGAIN, Action.RESTART
_PRESENCE_AFTER = {Action.SIT_OUT: Presence.SITTING_OUT, Action.LEAVE: Presence.LEFT}


class Opening(Struct, frozen=True):
    """All that a round inherits from those before it. Saved games hold it as JSON."""

    shoe: Shoe
    standings: tuple[Standing, ...] = ()
    """Empty for a new session."""
    shuffled: bool = False
    rounds: int = 0


class Game(Struct, frozen=True):
    phase: Phase
    round: Round
    """The round in play or just settled. It has no players until the bets are in."""
    standings: tuple[Standing, ...]
    waiting: tuple[int, ...] = ()
    """Between rounds, the seats that have yet to answer, in turn."""
    shuffled: bool = False
    rounds: int = 0
    """How many have been settled."""

    @classmethod
    def start(cls, rules: Rules, opening: Opening | None = None, *, players: int = 1) -> Self:
        """A new session for this many players, or one that goes on from an opening."""
        if not isinstance(players, Integral) or not 1 <= players <= MAX_PLAYERS:
            raise RulesError(
                _(
                    "Blackjack takes 1 to {most} players, not {count}.",
                    most=MAX_PLAYERS,
                    count=players,
                )
            )
        opening = opening or Opening(full_shoe(rules))
        standings = opening.standings or (newcomer(rules),) * players
        round = Round(rules, opening.shoe)
        game = cls(_BETTING, round, standings, (), opening.shuffled, opening.rounds)
        return game._open(game._playing())

    @property
    def opening(self) -> Opening | None:
        """What `start` needs to rebuild this state, if it is the very start of a round."""
        if self.rules.bets:
            is_start = self.phase is _BETTING and self.waiting == self._playing()
        else:
            is_start = not self.round.first_cards
        if not is_start:
            return None
        return Opening(self.round.shoe, self.standings, self.shuffled, self.rounds)

    @property
    def rules(self) -> Rules:
        return self.round.rules

    @property
    def turn(self) -> Turn:
        if self.waiting:
            return self.waiting[0]
        if self.round.actions:
            return self.round.player.seat
        return CHANCE if self.outcomes_due else None

    @property
    def present(self) -> tuple[int, ...]:
        """The seats at the table, whether they play this round or sit it out."""
        seats = enumerate(self.standings)
        return tuple([seat for seat, each in seats if each.presence is not _LEFT])

    @property
    def to_answer(self) -> tuple[int, ...]:
        """The seat on turn, and any after it that are about to be asked the same."""
        round = self.round
        if self.phase in (Phase.SURRENDER, Phase.INSURANCE):
            return tuple(round.players[at].seat for at in round.offered(self.phase, round.place))
        return (round.player.seat,) if self.phase is Phase.PLAYING else self.waiting

    @property
    def shuffles_next(self) -> bool:
        """After a settled round: whether a shuffle is due, if all who have yet to answer play."""
        players = len({*self._playing(), *self.waiting})
        return self.phase is Phase.SETTLED and needs_shuffle(self.rules, self.round.shoe, players)

    def asking(self, seat: int) -> Self:
        """As if it were the turn of this seat of `to_answer`, to show or check its answer early.

        The answers themselves must still be applied in turn, to the real state.
        """
        if self.waiting:
            others = (each for each in self.waiting if each != seat)
            return replace(self, waiting=(seat, *others))
        place = [player.seat for player in self.round.players].index(seat)
        return replace(self, round=replace(self.round, place=place))

    def view(self, seat: int | None = None) -> View:
        round = self.round
        acting = self.waiting[0] if self.waiting else round.player.seat if round.players else 0
        seat = acting if seat is None else check_seat(seat, len(self.standings))
        own = round.player_at(seat) or Player(seat, 0, 0)
        view = round.view(own, self.standings[seat], self.shuffled, self.rounds)
        if self.phase is round.phase and not self.waiting:
            return view
        actions = self._actions() if seat == acting else ()
        return replace(view, phase=self.phase, actions=actions, acting=acting)

    def returns(self) -> list[float]:
        """Each seat's net result, in opening bets."""
        return [float(each.net) for each in self.standings]

    def legal_moves(self) -> Sequence[Move]:
        """Those of the seat on turn. A `Join` is no seat's move, so it is not listed."""
        if self.phase is Phase.BETTING:
            return BetsAndActions(self.standings[self.waiting[0]].bets(self.rules), self._actions())
        return list(self._actions())

    def refusal(self, move: Move) -> Refusal | None:
        if self.phase is _OVER:
            return GAME_OVER
        if isinstance(move, Join):
            return self._join_refusal(move.seat)
        if not self.waiting:
            return self.round.refusal(move) if self.phase in QUESTIONS else CHANCE_IS_NEXT
        if isinstance(move, Bet) and self.phase is _BETTING:
            return self.standings[self.waiting[0]].bet_refusal(move.chips, self.round.rules)
        asked, out_of_turn = _BETWEEN_ROUNDS[self.phase]
        if isinstance(move, Action) and move in asked:
            return self._answer_refusal(move)
        return out_of_turn

    def read_token(self, token: str) -> Move:
        return Join(len(self.standings)) if token == "join" else read_token(token)

    def apply(self, move: Move) -> Self:
        if refusal := self.refusal(move):
            raise refusal.error()
        if isinstance(move, Join):
            return self._join(move.seat)
        if isinstance(move, Action) and not self.waiting:
            return self._after(self.round.apply(move))
        return self._answer(move)

    def odds(self) -> Mapping[str, int]:
        return self.round.odds()

    @property
    def outcomes_due(self) -> int:
        if self.phase is _DEALING:
            return self.round.first_cards_due or 1
        return 1 if self.phase is _DEALER else 0

    def apply_chance(self, *outcomes: str) -> Self:
        if len(outcomes) > self.outcomes_due:
            raise (GAME_OVER if self.turn is None else MOVE_IS_NEXT).error()
        if (card := self.round.lacking(outcomes)) is not None:
            raise refusals.not_in_the_shoe(quoted(card)).error()
        return self._after(self.round.deal(*outcomes)) if outcomes else self

    def _actions(self) -> tuple[Action, ...]:
        if not self.waiting:
            return self.round.actions
        asked = _BETWEEN_ROUNDS[self.phase][0]
        return tuple(action for action in asked if self._answer_refusal(action) is None)

    def _answer_refusal(self, action: Action) -> Refusal | None:
        rules = self.round.rules
        is_broke = rules.bets and not self.standings[self.waiting[0]].bets(rules)
        if action is _AGAIN:
            return refusals.TOO_FEW_CHIPS if is_broke else None
        if action is _RESTART:
            return None if is_broke else refusals.STILL_HAS_CHIPS
        is_alone = action is Action.SIT_OUT and len(self.present) == 1
        return refusals.ALONE_AT_THE_TABLE if is_alone else None

    def _join_refusal(self, seat: int) -> Refusal | None:
        if not self.waiting:
            return refusals.JOIN_BETWEEN_ROUNDS
        if seat in self.present:
            return refusals.SEAT_TAKEN
        if len(self.present) == MAX_PLAYERS:
            return refusals.table_is_full(MAX_PLAYERS)
        if not 0 <= seat <= len(self.standings):
            return refusals.no_such_seat(len(self.standings))
        return refusals.too_many_seats(MAX_SEATS) if seat == MAX_SEATS else None

    def _join(self, seat: int) -> Self:
        if seat < len(self.standings):
            standing = replace(self.standings[seat], presence=Presence.PLAYING)
        else:
            standing = newcomer(self.rules)
        game = replace(self._with(seat, standing), waiting=tuple(sorted((*self.waiting, seat))))
        # The cut card was judged for a smaller table.
        if self.phase is _BETTING and game._needs_shuffle(game._playing()):
            return replace(game, round=Round(self.rules, full_shoe(self.rules)), shuffled=True)
        return game

    def _answer(self, move: Action | Bet) -> Self:
        seat = self.waiting[0]
        standing = self.standings[seat]
        if isinstance(move, Bet):
            standing = replace(standing, bet=move.chips)
        else:
            standing = replace(standing, presence=_PRESENCE_AFTER.get(move, _IN))
        if move is _RESTART:
            standing = replace(standing, chips=Fraction(self.rules.chips))
        game = self._with(seat, standing)
        if move is _RESTART and self.phase is _BETTING:
            return game  # the bet is still to come
        game = replace(game, waiting=self.waiting[1:])
        return game if game.waiting else game._all_answered()

    def _all_answered(self) -> Self:
        if playing := self._playing():
            return self._deal(playing) if self.phase is _BETTING else self._next_round(playing)
        if not self.present:
            return replace(self, phase=Phase.OVER)
        # No round is dealt to an empty table, so those who sat out are asked again.
        game = self
        for seat in self.present:
            game = game._with(seat, replace(self.standings[seat], presence=Presence.PLAYING))
        return replace(game, waiting=self.present)

    def _next_round(self, playing: tuple[int, ...]) -> Self:
        rules, shuffle = self.round.rules, self._needs_shuffle(playing)
        round = Round(rules, full_shoe(rules) if shuffle else self.round.shoe)
        return replace(self, phase=_BETTING, round=round, shuffled=shuffle)._open(playing)

    def _open(self, playing: tuple[int, ...]) -> Self:
        return replace(self, waiting=playing) if self.round.rules.bets else self._deal(playing)

    def _deal(self, playing: tuple[int, ...]) -> Self:
        rules, players = self.round.rules, []
        for seat in playing:
            standing = self.standings[seat]
            players.append(dealt_in(seat, standing.bet, standing.chips if rules.bets else None))
        return replace(self, phase=_DEALING, round=Round(rules, self.round.shoe, tuple(players)))

    def _after(self, round: Round) -> Self:
        if round.players[0].net is None:
            return replace(self, phase=round.phase, round=round)
        standings = list(self.standings)
        for player in round.players:
            assert player.net is not None
            standings[player.seat] = standings[player.seat].after(player.net, round.rules)
        return replace(
            self,
            phase=_SETTLED,
            round=round,
            standings=tuple(standings),
            waiting=self.present,
            rounds=self.rounds + 1,
        )

    def _playing(self) -> tuple[int, ...]:
        seats = enumerate(self.standings)
        return tuple([seat for seat, each in seats if each.presence is _IN])

    def _needs_shuffle(self, playing: tuple[int, ...]) -> bool:
        return needs_shuffle(self.round.rules, self.round.shoe, len(playing))

    def _with(self, seat: int, standing: Standing) -> Self:
        standings = (*self.standings[:seat], standing, *self.standings[seat + 1 :])
        return replace(self, standings=standings)
