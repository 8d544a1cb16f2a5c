"""Positions as people describe them, and the check that a game could reach one."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import combinations_with_replacement
from numbers import Integral

from noripan.core.errors import ImpossiblePosition, MalformedInput
from noripan.core.typed import normalise, quoted
from noripan.locale import _
from noripan.yacht import scoring
from noripan.yacht.boxes import DICE, FACES, Box
from noripan.yacht.engine import refusals
from noripan.yacht.engine.card import Card
from noripan.yacht.engine.game import Position
from noripan.yacht.notation import read_box, read_dice, title
from noripan.yacht.rules import Rules

_ENTRY = re.compile(r"(?P<box>[^=]+)=\s*(?P<points>-?[0-9]{1,9})\s*")


def position(
    rules: Rules,
    dice: str | Iterable[int],
    rerolls: int | None = None,
    card: str | Mapping[str, int] | Mapping[Box, int] = "",
) -> Position:
    """A position such as `position(rules, "22355", 2, "ones=3,yacht=50")`.

    `card` lists the filled boxes. Without `rerolls`, the dice are the turn's first roll.
    """
    filled: dict[Box, int] = {}
    for name, points in _read_entries(card) if isinstance(card, str) else card.items():
        box = read_box(str(name), rules)
        if box in filled:
            raise ImpossiblePosition(_("The card lists {box} twice.", box=title(box)))
        filled[box] = points
    described = Position(
        Card(rules, filled),
        read_dice(dice) if isinstance(dice, str) else tuple(dice),
        rules.rolls - 1 if rerolls is None else rerolls,
    )
    check_position(described)
    return described


def _read_entries(text: str) -> Iterator[tuple[str, int]]:
    for part in filter(str.strip, normalise(text).split(",")):
        if not (entry := _ENTRY.fullmatch(part)):
            raise MalformedInput(
                _("{text} is not a box with its points, such as ones=3.", text=quoted(part))
            )
        yield entry["box"], int(entry["points"])


def check_position(position: Position) -> None:
    """Raise an error that names the cause, unless there is a move to make here."""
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
    check_card(position.card)
    if position.card.is_full:
        raise ImpossiblePosition(_("The card is full, so there is no move to make."))


def check_card(card: Card) -> None:
    possible = _possible_points(card.rules)
    for box, points in card.filled.items():
        if box not in possible:
            raise ImpossiblePosition(
                _("{box} is not on the card under these rules.", box=quoted(box))
            )
        if not isinstance(points, Integral) or points not in possible[box]:
            raise ImpossiblePosition(
                _(
                    "{box} cannot hold {points} under these rules. It can hold: {choices}.",
                    box=title(box),
                    points=quoted(points),
                    choices=", ".join(map(str, sorted(possible[box]))),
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
