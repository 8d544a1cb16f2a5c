"""The order of play in Yacht."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import combinations
from numbers import Integral
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from noripan.core.display import Row, Tabular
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
from noripan.yacht.boxes import DICE, FACES, Dice, upper_box
from noripan.yacht.engine import refusals
from noripan.yacht.engine.card import Card
from noripan.yacht.engine.moves import SCORES, Keep, Move, Score, read_token
from noripan.yacht.rules import Rules
from noripan.yacht.scoring import allowed_boxes

MAX_PLAYERS = 6

_FACES = {str(face): face for face in FACES}
_DIE = dict.fromkeys(_FACES, 1)


class Position(Tabular, Struct, frozen=True):
    """One player's decision: their card, five dice, and how many rolls are still theirs."""

    card: Card
    dice: Dice
    rerolls: int

    @property
    def rules(self) -> Rules:
        return self.card.rules

    def legal_moves(self) -> list[Move]:
        keeps = _keeps_of(tuple(sorted(self.dice))) if self.rerolls else ()
        boxes = allowed_boxes(self.card.rules, self.card.filled, self.dice)
        return [*keeps, *map(SCORES.__getitem__, boxes)]

    def refusal(self, move: Move) -> Refusal | None:
        return self._keep_refusal(move) if isinstance(move, Keep) else self._score_refusal(move)

    def __iter__(self) -> Iterator[Row]:
        """The card, and what the dice would score in each box that may take them."""
        boxes = allowed_boxes(self.rules, self.card.filled, self.dice)
        offers: dict[object, int] = {box: self.card.points(box, self.dice) for box in boxes}
        return ({**row, "would_score": offers.get(row["box"])} for row in self.card)

    def _caption(self) -> str:
        return f"dice {' '.join(map(str, self.dice))}, rerolls {self.rerolls}"

    def _keep_refusal(self, keep: Keep) -> Refusal | None:
        if self.rerolls == 0:
            return refusals.NO_ROLLS_LEFT
        for face in keep.dice:
            if keep.dice.count(face) > self.dice.count(face):
                return refusals.not_held(face, self.dice.count(face))
        return refusals.KEEPS_ALL if len(keep.dice) == DICE else None

    def _score_refusal(self, score: Score) -> Refusal | None:
        if score.box in allowed_boxes(self.card.rules, self.card.filled, self.dice):
            return None
        if score.box not in self.rules.boxes:
            return refusals.NOT_ON_THE_CARD
        if score.box in self.card.filled:
            return refusals.BOX_FILLED
        own_box_is_open = upper_box(self.dice[0]) not in self.card.filled
        return refusals.JOKER_GOES_UP if own_box_is_open else refusals.JOKER_GOES_DOWN


@lru_cache(maxsize=256)
def _keeps_of(faces: Dice) -> tuple[Keep, ...]:
    subsets = (kept for size in range(DICE) for kept in combinations(faces, size))
    return tuple(map(Keep, dict.fromkeys(subsets)))


def _side_by_side(cards: Sequence[Iterable[Row]]) -> Iterator[Row]:
    for rows in zip(*cards, strict=True):
        seats = {f"seat {seat}": row["points"] for seat, row in enumerate(rows)}
        yield {"box": rows[0]["box"], **seats}


class Game(Tabular, Struct, frozen=True):
    cards: tuple[Card, ...]
    seat: int = 0
    dice: Dice = ()
    """The kept dice, then those thrown since. Fewer than five while a roll is under way."""
    kept: int = 0
    roll: int = 1

    @classmethod
    def start(cls, rules: Rules, players: int = 1) -> Self:
        if not isinstance(players, Integral) or not 1 <= players <= MAX_PLAYERS:
            raise RulesError(
                _("Yacht takes 1 to {most} players, not {count}.", most=MAX_PLAYERS, count=players)
            )
        return cls((Card(rules),) * players)

    @property
    def rules(self) -> Rules:
        return self.cards[0].rules

    @property
    def turn(self) -> Turn:
        if self.cards[-1].is_full:
            return None
        return CHANCE if len(self.dice) < DICE else self.seat

    @property
    def position(self) -> Position:
        return Position(self.cards[self.seat], self.dice, self.rules.rolls - self.roll)

    @property
    def opponents(self) -> tuple[Card, ...]:
        """The other players' cards, in their order of play after the seat on turn."""
        return self.cards[self.seat + 1 :] + self.cards[: self.seat]

    def view(self, seat: int | None = None) -> Self:
        if seat is not None:
            check_seat(seat, len(self.cards))
        return self  # Yacht has no secrets

    def returns(self) -> list[float]:
        return [card.total for card in self.cards]

    def legal_moves(self) -> list[Move]:
        return self.position.legal_moves() if isinstance(self.turn, int) else []

    def refusal(self, move: Move) -> Refusal | None:
        if (turn := self.turn) is None:
            return GAME_OVER
        return CHANCE_IS_NEXT if turn is CHANCE else self.position.refusal(move)

    def read_token(self, token: str) -> Move:
        return read_token(token)

    def apply(self, move: Move) -> Self:
        if refusal := self.refusal(move):
            raise refusal.error()
        if isinstance(move, Keep):
            return replace(self, dice=move.dice, kept=len(move.dice), roll=self.roll + 1)
        cards = list(self.cards)
        cards[self.seat] = cards[self.seat].write(move.box, self.dice)
        return type(self)(tuple(cards), seat=(self.seat + 1) % len(cards))

    def __iter__(self) -> Iterator[Row]:
        return _side_by_side(self.cards)

    def _rows_shown(self) -> Sequence[Row]:
        return list(_side_by_side([card._rows_shown() for card in self.cards]))

    def _caption(self) -> str:
        return "over" if self.turn is None else f"seat {self.seat}: {self.position._caption()}"

    def odds(self) -> Mapping[str, int]:
        return _DIE

    @property
    def outcomes_due(self) -> int:
        missing = DICE - len(self.dice)
        return 0 if missing == DICE and self.cards[-1].is_full else missing

    def apply_chance(self, *outcomes: str) -> Self:
        if len(outcomes) > self.outcomes_due:
            raise (GAME_OVER if self.turn is None else MOVE_IS_NEXT).error()
        dice = self.dice
        for outcome in outcomes:
            if outcome not in _FACES:
                raise refusals.not_a_face(quoted(outcome)).error()
            dice += (_FACES[outcome],)
        return replace(self, dice=dice)
