"""The games there are. Shared code finds a game's `Kind` here, and never names one."""

from functools import lru_cache

from msgspec import json

from noripan.core.errors import MalformedInput
from noripan.core.typed import quoted, squash, suggestion, vocabulary
from noripan.locale import _
from noripan.match.kinds.blackjack import BLACKJACK
from noripan.match.kinds.judge import AnyRules, Judge
from noripan.match.kinds.kind import Kind
from noripan.match.kinds.yacht import YACHT

KINDS: dict[str, Kind] = {BLACKJACK.name: BLACKJACK, YACHT.name: YACHT}


def kind_named(name: str) -> Kind:
    by_spelling = vocabulary({kind: kind.spellings for kind in KINDS.values()})
    if squash(name) not in by_spelling:
        problem = _("There is no game named {name}.", name=quoted(name))
        raise MalformedInput(f"{problem} {suggestion(name, KINDS)}")
    return by_spelling[squash(name)]


def kind_of(rules: AnyRules) -> Kind:
    for kind in KINDS.values():
        if isinstance(rules, kind.rules_type):
            return kind
    raise TypeError(f"no game has rules of type {type(rules).__qualname__}")


def judge_for(rules: AnyRules) -> Judge:
    return kind_of(rules).judge()


@lru_cache(maxsize=256)
def rules_to_text(rules: AnyRules) -> str:
    """The settings themselves, so that a saved game outlives any change to a preset."""
    stored = kind_of(rules).rulebook.to_stored(rules.settings())
    return json.encode(stored, order="sorted").decode()


@lru_cache(maxsize=256)
def rules_from_text(game: str, text: str) -> AnyRules:
    kind = kind_named(game)
    settings = kind.rulebook.from_stored(json.decode(text, type=dict[str, object]))
    rules: AnyRules = kind.rules_from(settings)
    return rules
