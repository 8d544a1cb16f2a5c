"""Counting systems, and the count that each gives for the cards seen."""

import re
from collections.abc import Sequence
from operator import mul

from msgspec import Struct

from noripan.blackjack.engine.cards import RANKS, VALUES
from noripan.blackjack.engine.shoe import SUITS, full_shoe
from noripan.blackjack.engine.view import View
from noripan.blackjack.rules import Rules
from noripan.core.errors import MalformedInput
from noripan.core.typed import normalise, quoted, squash, suggestion, vocabulary
from noripan.locale import _

DECK_SIZE = SUITS * len(RANKS)
LARGEST_TAG = 12

_TAGS = {
    "hi-lo": (-1, 1, 1, 1, 1, 1, 0, 0, 0, -1),
    "ko": (-1, 1, 1, 1, 1, 1, 1, 0, 0, -1),
    "hi-opt-1": (0, 0, 1, 1, 1, 1, 0, 0, 0, -1),
    "hi-opt-2": (0, 1, 1, 2, 2, 1, 1, 0, 0, -2),
    "omega-2": (0, 1, 1, 2, 2, 2, 1, 0, -1, -2),
    "zen": (-1, 1, 1, 2, 2, 2, 1, 0, 0, -2),
}
_NAMES = vocabulary({name: name for name in _TAGS}) | vocabulary(
    {
        "hi-lo": "high-low, 하이로우, 하이로",
        "ko": "knock-out",
        "hi-opt-1": "hi-opt-i",
        "hi-opt-2": "hi-opt-ii",
        "omega-2": "omega-ii",
    }
)


class Count(Struct, frozen=True):
    value: int
    """The count to bet and play by: the true count, or the running count if unbalanced."""
    running: int
    unseen: int
    """How many cards have not been seen since the shuffle."""
    seen: dict[str, int]
    """How many of each rank have."""


class System(Struct, frozen=True):
    tags: tuple[int, ...]
    """What A, 2 ... 9 and a ten-value each add to the running count."""

    def __post_init__(self) -> None:
        if len(self.tags) != max(VALUES.values()):
            raise MalformedInput(
                _(
                    "A system is ten tags, for A, 2 to 9 and the ten-values. This one has {count}.",
                    count=len(self.tags),
                )
            )
        if any(abs(tag) > LARGEST_TAG for tag in self.tags):
            raise MalformedInput(_("A tag is from -{most} to {most}.", most=LARGEST_TAG))
        if len(set(self.tags)) == 1:
            raise MalformedInput(_("Tags that are all the same tell nothing about the shoe."))

    @property
    def name(self) -> str:
        """What `load_system` reads back: a name, or else the tags."""
        named = (name for name, tags in _TAGS.items() if tags == self.tags)
        return next(named, ",".join(map(str, self.tags)))

    @property
    def deck_sum(self) -> int:
        return SUITS * sum(map(self.tag, RANKS))

    @property
    def is_balanced(self) -> bool:
        return self.deck_sum == 0

    def tag(self, card: str) -> int:
        return self.tags[VALUES[card] - 1]

    def start(self, rules: Rules) -> int:
        """The running count just after a shuffle."""
        return -self.deck_sum * (decks_to_count(rules) - 1)

    def convert(self, running: int, unseen: int) -> int:
        """The count, from the running count and the number of unseen cards."""
        return running * DECK_SIZE // max(unseen, 1) if self.is_balanced else running

    def count(self, view: View) -> Count:
        seen = [full - left for full, left in zip(full_shoe(view.rules), view.unseen, strict=True)]
        running = self.start(view.rules) + sum(map(mul, map(self.tag, RANKS), seen))
        unseen = sum(view.unseen)
        by_rank = dict(zip(RANKS, seen, strict=True))
        return Count(self.convert(running, unseen), running, unseen, by_rank)

    def count_at_bet(self, view: View) -> int:
        """What the count was before the round in view was dealt."""
        now, dealt = self.count(view), view.on_table
        return self.convert(now.running - sum(map(self.tag, dealt)), now.unseen + len(dealt))


SYSTEMS = {name: System(tags) for name, tags in _TAGS.items()}

SystemSource = str | Sequence[int] | System


def load_system(source: SystemSource) -> System:
    """A name in `SYSTEMS`, or ten whole tags, as numbers or as text."""
    if isinstance(source, System):
        return source
    text = source if isinstance(source, str) else " ".join(map(str, source))
    if name := _NAMES.get(squash(text)):
        return SYSTEMS[name]
    if isinstance(source, str) and not re.match(r"[\s(\[]*[-+\N{MINUS SIGN}]?\d", text):
        problem = _("{name} is neither a counting system nor ten tags.", name=quoted(text))
        raise MalformedInput(f"{problem} {suggestion(text, SYSTEMS)}")
    return System(read_whole_numbers(text))


def read_whole_numbers(text: str) -> tuple[int, ...]:
    words = re.findall(r"[^\s,;()\[\]]+", normalise(text).replace("\N{MINUS SIGN}", "-"))
    for word in words:
        if not re.fullmatch(r"[-+]?[0-9]{1,18}", word):
            raise MalformedInput(_("{text} is not a whole number.", text=quoted(word)))
    return tuple(map(int, words))


def decks_to_count(rules: Rules) -> int:
    if rules.decks == "infinite":
        raise MalformedInput(
            _(
                "An infinite deck cannot be counted: a card that is dealt changes nothing about "
                "the next. Use rules with a shoe, such as the casino preset."
            )
        )
    return rules.decks


def needs_a_system(option: str) -> MalformedInput:
    return MalformedInput(
        _("{option} needs a counting system, such as --count hi-lo.", option=option)
    )
