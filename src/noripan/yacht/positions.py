"""Positions as people describe them, and the check that a game could reach one."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import combinations_with_replacement, pairwise
from numbers import Integral

from noripan.core.errors import ImpossiblePosition, MalformedInput
from noripan.core.table import Table, expected
from noripan.core.typed import as_text, normalise, quoted, squash, vocabulary
from noripan.locale import _
from noripan.yacht import scoring
from noripan.yacht.boxes import DICE, FACES, Box
from noripan.yacht.engine import refusals
from noripan.yacht.engine.card import Card
from noripan.yacht.engine.game import Game, Position
from noripan.yacht.engine.moves import Keep, Move, Score, as_move
from noripan.yacht.notation import read_box, read_dice, read_move, title
from noripan.yacht.rules import Rules, RulesOrSource, load_rules

_ENTRY = re.compile(r"(?P<box>[^=]+)=\s*(?P<points>-?[0-9]{1,9})\s*")
_EXTRA = vocabulary(
    {"extra": "extra, extra bonus, extra yacht bonus, 추가, 추가 보너스, 추가 요트 보너스"}
)

GivenCard = Card | str | Mapping[str, int] | Mapping[Box, int]
"""A card, or its filled boxes as text or a mapping. `extra` lists the extra bonuses earned."""

GivenPosition = Position | Game | Table[Move, Game]
GivenMove = Move | str | Iterable[int]

MAX_TARGET = 100_000


def position(
    rules: RulesOrSource,
    dice: str | int | Iterable[int],
    rerolls: int | None = None,
    card: GivenCard = "",
) -> Position:
    """A position such as `position(rules, "22355", 2, "ones=3,yacht=50")`.

    `card` lists the filled boxes. Without `rerolls`, the dice are the turn's first roll.
    """
    rules = load_rules(rules)
    described = Position(
        _read_card(rules, card),
        read_dice(str(dice)) if isinstance(dice, str | int) else tuple(dice),
        rules.rolls - 1 if rerolls is None else rerolls,
    )
    check_position(described)
    return described


def read_opponents(own: Card, cards: Sequence[GivenCard]) -> list[Card]:
    """The cards of those who play after `own`, in order. One card may be given by itself."""
    listed = [cards] if isinstance(cards, str | Mapping | Card) else list(cards)
    Game.start(own.rules, 1 + len(listed))
    opponents = []
    for number, given in enumerate(listed, 1):
        try:
            opponents.append(_read_card(own.rules, given))
            check_card(opponents[-1])
        except (ImpossiblePosition, MalformedInput) as error:
            whose = _("Opponent {number}: {problem}", number=number, problem=error)
            raise type(error)(whose) from None
    _check_order_of_play(own, opponents)
    return opponents


def _check_order_of_play(own: Card, opponents: Sequence[Card]) -> None:
    """Those still to play in this round come first, and then those who have played in it."""
    filled = len(own.filled)
    counts = [len(card.filled) for card in opponents]
    for number, count in enumerate(counts, 1):
        if count not in (filled, filled + 1):
            raise ImpossiblePosition(
                _(
                    "Players take turns, so an opponent has filled as many boxes as you, or one "
                    "more. You have filled {filled}, and opponent {number} has filled {count}.",
                    filled=filled,
                    number=number,
                    count=count,
                )
            )
    for number, (earlier, later) in enumerate(pairwise(counts), 1):
        if earlier > later:
            raise ImpossiblePosition(
                _(
                    "Opponent {number} has filled more boxes than opponent {next}, so cannot play "
                    "first. List the opponents in their order of play after you.",
                    number=number,
                    next=number + 1,
                )
            )


def _read_card(rules: Rules, card: GivenCard) -> Card:
    if isinstance(card, Card):
        if card.rules != rules:
            raise ImpossiblePosition(_("The card belongs to other rules."))
        return card
    filled: dict[Box, int] = {}
    extras = []
    for name, points in _read_entries(card) if isinstance(card, str) else card.items():
        if squash(str(name)) in _EXTRA:
            extras.append(points)
            continue
        box = read_box(str(name), rules)
        if box in filled:
            raise ImpossiblePosition(_("The card lists {box} twice.", box=title(box, rules)))
        filled[box] = points
    if len(extras) > 1:
        raise ImpossiblePosition(_("The card lists {box} twice.", box="extra"))
    return Card(rules, filled, *extras)


def _read_entries(text: str) -> Iterator[tuple[str, int]]:
    for part in filter(str.strip, normalise(text).split(",")):
        if not (entry := _ENTRY.fullmatch(part)):
            raise MalformedInput(
                _("{text} is not a box with its points, such as ones=3.", text=quoted(part))
            )
        yield entry["box"], int(entry["points"])


def decision_in(given: GivenPosition) -> Position:
    """The checked position, which may be given by its game or its table."""
    found = given.view if isinstance(given, Table) else given
    position = found.position if isinstance(found, Game) else expected(found, Position)
    check_position(position)
    return position


def given_move(given: GivenMove, rules: Rules) -> Move:
    """From a move, its words, or the faces to keep."""
    if isinstance(given, Keep | Score):
        return as_move(given)
    return read_move(as_text(given), rules)


def check_position(position: Position) -> None:
    """Raise an error that names the cause, unless there is a move to make here."""
    check_card(position.card)
    if position.card.is_full:
        raise ImpossiblePosition(_("The card is full, so there is no move to make."))
    if len(position.dice) != DICE:
        raise ImpossiblePosition(
            _("A position has five dice, not {count}.", count=len(position.dice))
        )
    for face in position.dice:
        if face not in FACES:
            raise ImpossiblePosition(str(refusals.not_a_face(quoted(face))))
    most = position.rules.rolls - 1
    if not isinstance(position.rerolls, Integral) or not 0 <= position.rerolls <= most:
        raise ImpossiblePosition(
            _(
                "Rerolls must be from 0 to {most} under these rules, not {count}.",
                most=most,
                count=quoted(position.rerolls),
            )
        )


def check_card(card: Card) -> None:
    possible = _possible_points(expected(card, Card).rules)
    for box, points in card.filled.items():
        if box not in possible:
            raise ImpossiblePosition(
                _("{box} is not on the card under these rules.", box=quoted(box))
            )
        if not isinstance(points, Integral) or points not in possible[box]:
            raise ImpossiblePosition(
                _(
                    "{box} cannot hold {points} under these rules. It can hold: {choices}.",
                    box=title(box, card.rules),
                    points=quoted(points),
                    choices=", ".join(map(str, sorted(possible[box]))),
                )
            )
    if card.extra_bonus != 0:
        _check_extra_bonus(card)


def _check_extra_bonus(card: Card) -> None:
    rules, each = card.rules, card.rules.extra_yacht_bonus
    if not each:
        raise ImpossiblePosition(_("These rules have no extra yacht bonus."))
    if not card.yacht_holds_points:
        raise ImpossiblePosition(_("An extra bonus needs points in the yacht box."))
    yachts = sum(
        _could_be_five_alike(rules, box, points)
        for box, points in card.filled.items()
        if box != Box.YACHT
    )
    choices = range(0, each * yachts + 1, each)
    if not isinstance(card.extra_bonus, Integral) or card.extra_bonus not in choices:
        raise ImpossiblePosition(
            _(
                "Each extra bonus is {each}, and fills another box with five alike. So this card "
                "cannot have {points}. It can have: {choices}.",
                each=each,
                points=quoted(card.extra_bonus),
                choices=", ".join(map(str, choices)),
            )
        )


def _could_be_five_alike(rules: Rules, box: Box, points: int) -> bool:
    return any(
        points == scoring.points(rules, box, (face,) * DICE, wild=wild)
        for face in FACES
        for wild in {False, rules.joker != "none"}
    )


def check_goal(target: int | None, opponents: Sequence[Card]) -> None:
    if target is None:
        return
    if opponents:
        raise MalformedInput(_("Play for a target or against opponents, not both."))
    check_target(target)


def check_target(target: int) -> None:
    if not isinstance(target, Integral) or not 0 <= target <= MAX_TARGET:
        raise MalformedInput(
            _(
                "A target is a whole number from 0 to {most:,}, not {target}.",
                most=MAX_TARGET,
                target=quoted(target),
            )
        )


@lru_cache(64)
def _possible_points(rules: Rules) -> dict[Box, set[int]]:
    rolls = [(dice, False) for dice in combinations_with_replacement(FACES, DICE)]
    rolls += [(dice, True) for dice, _wild in rolls if scoring.is_wild(rules, rules.boxes, dice)]
    return {
        box: {scoring.points(rules, box, dice, wild=wild) for dice, wild in rolls}
        for box in rules.boxes
    }
