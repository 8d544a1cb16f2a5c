"""A blackjack rule set."""

from fractions import Fraction
from pathlib import Path
from typing import Literal, Self

from msgspec import Struct, convert
from msgspec.structs import asdict

from noripan.core.rules.options import FLAG, Option, Ratio
from noripan.core.rules.rulebook import DEFAULT_PRESET, Rulebook, RuleSource, Settings

RULEBOOK = Rulebook(
    options={
        "decks": Option(("infinite",), (1, 8)),
        "penetration": Option(bounds=(0.0, 0.9)),
        "bets": Option(FLAG),
        "first_21_wins": Option(FLAG),
        "ties": Option(("push", "dealer")),
        "blackjack_ties": Option(("push", "dealer")),
        "blackjack_pays": Ratio(),
        "dealer_hits_soft_17": Option(FLAG),
        "dealer_peeks": Option(FLAG),
        "double_on": Option(("none", "any", "9-11", "10-11")),
        "double_after_split": Option(FLAG),
        "max_hands": Option(bounds=(1, 4)),
        "resplit_aces": Option(FLAG),
        "hit_split_aces": Option(FLAG),
        "surrender": Option(("none", "late")),
        "insurance": Option(FLAG),
    },
    presets=("house", "house-ties-lose", "casino", "casino-h17", "single-deck", "european"),
    folder=Path(__file__).with_name("presets"),
)


class Rules(Struct, frozen=True):
    decks: int | Literal["infinite"]
    penetration: float
    bets: bool
    first_21_wins: bool
    ties: Literal["push", "dealer"]
    blackjack_ties: Literal["push", "dealer"]
    blackjack_pays: str
    dealer_hits_soft_17: bool
    dealer_peeks: bool
    double_on: Literal["none", "any", "8-11", "9-11", "10-11"]
    double_after_split: bool
    max_hands: int
    resplit_aces: bool
    hit_split_aces: bool
    surrender: Literal["none", "late", "early", "early-not-ace"]
    insurance: bool
    original_bets_only: bool = False
    charlie: int | bool = False
    double_split_aces: bool = True
    chips: int = 1000
    min_bet: int = 1
    max_bet: int | bool = False

    @property
    def blackjack_ratio(self) -> Fraction:
        return Fraction(self.blackjack_pays.replace(":", "/"))

    @property
    def is_hit_or_stand(self) -> bool:
        """Whether "another card?" is the only question that a hand can face."""
        return self.double_on == "none" and self.max_hands == 1 and self.surrender == "none"

    @classmethod
    def from_settings(cls, settings: Settings) -> Self:
        return convert(settings, cls)

    def settings(self) -> Settings:
        return {key: value for key, value in asdict(self).items() if key in RULEBOOK.options}


def load_rules(source: RuleSource = DEFAULT_PRESET, /, **overrides: object) -> Rules:
    """A preset or a TOML file, then overrides such as `decks=8`."""
    return Rules.from_settings(RULEBOOK.load(source, overrides))
