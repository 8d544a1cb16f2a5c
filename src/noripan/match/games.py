"""The games there are, and the little that a match must know about each."""

from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache
from typing import Any

from msgspec import Struct, json

from noripan import blackjack, yacht
from noripan.blackjack.game import Opening
from noripan.core.errors import MalformedInput
from noripan.core.game import Game
from noripan.core.rules.rulebook import DEFAULT_PRESET, Rulebook, Settings
from noripan.core.typed import quoted, squash, suggestion, vocabulary
from noripan.locale import _

AnyGame = Game[Any, Any]
AnyRules = blackjack.Rules | yacht.Rules


class Totals(Struct, frozen=True):
    """Each seat's score so far, and the rounds that it took: one for a finished Yacht game."""

    scores: list[float]
    rounds: int


class Kind(Struct, frozen=True):
    name: str
    spellings: str
    rulebook: Rulebook
    rules_from: Callable[[Settings], AnyRules]
    max_players: int
    read_deal: Callable[[str], tuple[str, ...]]
    start: Callable[[Any, int, str | None], AnyGame]
    """The first state of a chapter, from the rules, the number of seats and its opening."""
    opening_of: Callable[[Any], str | None]
    """The opening to store, if a new chapter starts at this state."""
    totals: Callable[[Any], Totals]

    @property
    def default_rules(self) -> AnyRules:
        return self.rules_from(self.rulebook.preset(DEFAULT_PRESET))


def _start_blackjack(rules: blackjack.Rules, players: int, opening: str | None) -> AnyGame:
    if opening is None:
        return blackjack.Game.start(rules)
    inherited = json.decode(opening, type=Opening, dec_hook=lambda _type, text: Fraction(text))
    return blackjack.Game.start(rules, inherited)


def _blackjack_opening(game: blackjack.Game) -> str | None:
    opening = game.opening
    return None if opening is None else json.encode(opening, enc_hook=str).decode()


BLACKJACK = Kind(
    name="blackjack",
    spellings="blackjack, 블랙잭",
    rulebook=blackjack.rules.RULEBOOK,
    rules_from=blackjack.Rules.from_settings,
    max_players=1,
    read_deal=blackjack.notation.read_cards,
    start=_start_blackjack,
    opening_of=_blackjack_opening,
    totals=lambda game: Totals([float(game.standing.net)], game.standing.rounds),
)
YACHT = Kind(
    name="yacht",
    spellings="yacht, yacht dice, 요트, 요트 다이스, 야추",
    rulebook=yacht.rules.RULEBOOK,
    rules_from=yacht.Rules.from_settings,
    max_players=yacht.game.MAX_PLAYERS,
    read_deal=lambda text: tuple(map(str, yacht.notation.read_dice(text))),
    start=lambda rules, players, opening: yacht.Game.start(rules, players),
    opening_of=lambda game: None,
    totals=lambda game: Totals([card.total for card in game.cards], int(game.turn is None)),
)
KINDS = {kind.name: kind for kind in (BLACKJACK, YACHT)}

_BY_SPELLING = vocabulary({name: kind.spellings for name, kind in KINDS.items()})


def kind_named(name: str) -> Kind:
    if squash(name) not in _BY_SPELLING:
        problem = _("There is no game named {name}.", name=quoted(name))
        raise MalformedInput(f"{problem} {suggestion(name, KINDS)}")
    return KINDS[_BY_SPELLING[squash(name)]]


def kind_of(rules: AnyRules) -> Kind:
    return BLACKJACK if isinstance(rules, blackjack.Rules) else YACHT


@lru_cache(maxsize=256)
def rules_to_text(rules: AnyRules) -> str:
    """Every rule spelt out, so that a saved game outlives any change to a preset."""
    return json.encode(rules.settings(), order="sorted").decode()


@lru_cache(maxsize=256)
def rules_from_text(game: str, text: str) -> AnyRules:
    kind = kind_named(game)
    written = json.decode(text, type=dict[str, object])
    settings = kind.rulebook.check(written)
    for key in kind.rulebook.options:
        if key not in settings:
            raise MalformedInput(_("The rule {key} is missing.", key=key))
    return kind.rules_from(settings)
