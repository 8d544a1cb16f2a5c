"""A Yacht rule set."""

from functools import cached_property
from pathlib import Path
from typing import Literal, Self

from msgspec import Struct, convert
from msgspec.structs import asdict

from noripan.core.errors import RulesError
from noripan.core.rules.options import FLAG, Option
from noripan.core.rules.rulebook import DEFAULT_PRESET, Rulebook, RuleSource, Settings
from noripan.locale import _
from noripan.yacht.boxes import GROUPS, LOWER_BOXES, UPPER_BOXES, Box

Pay = int | Literal["all", "matching"]

_POINTS = (0, 1000)

RULEBOOK = Rulebook(
    options={
        "rolls": Option(bounds=(1, 6)),
        "straights": Option(("runs", "low-high")),
        "upper_bonus": Option(bounds=_POINTS),
        "upper_bonus_at": Option(bounds=(1, 105)),
        "yacht_is_full_house": Option(FLAG),
        "extra_yacht_bonus": Option(bounds=_POINTS),
        "joker": Option(("none", "forced", "free")),
    }
    | {
        f"boxes.{box}": Option(
            ("all", "matching", False) if box in GROUPS else ("all", False), _POINTS
        )
        for box in LOWER_BOXES
    },
    presets=("house", "house-four-rolls", "classic", "clubhouse", "yahtzee", "yatzy"),
    folder=Path(__file__).with_name("presets"),
    fixed=[f"boxes.{box}" for box in UPPER_BOXES],
)


class Rules(Struct, frozen=True, dict=True):
    rolls: int
    straights: Literal["runs", "low-high"]
    upper_bonus: int
    upper_bonus_at: int
    yacht_is_full_house: bool
    extra_yacht_bonus: int
    joker: Literal["none", "forced", "free"]
    lower: tuple[tuple[Box, Pay], ...]

    @cached_property
    def pays(self) -> dict[Box, Pay]:
        """What each lower box on the card pays."""
        return dict(self.lower)

    @cached_property
    def boxes(self) -> tuple[Box, ...]:
        """Every box on the card, from the top."""
        return (*UPPER_BOXES, *self.pays)

    @classmethod
    def from_settings(cls, settings: Settings) -> Self:
        pays = [(box, settings[f"boxes.{box}"]) for box in LOWER_BOXES]
        lower = [(box, pay) for box, pay in pays if pay is not False]
        rules = convert({**settings, "lower": lower}, cls)
        if Box.YACHT not in rules.pays and (rules.joker != "none" or rules.extra_yacht_bonus):
            raise RulesError(
                _(
                    "A joker or an extra yacht bonus needs the yacht box. "
                    "Keep that box, or set the joker to none and the extra bonus to 0."
                )
            )
        return rules

    def settings(self) -> Settings:
        others = {key: value for key, value in asdict(self).items() if key != "lower"}
        return others | {f"boxes.{box}": self.pays.get(box, False) for box in LOWER_BOXES}


def load_rules(source: RuleSource = DEFAULT_PRESET, /, **overrides: object) -> Rules:
    """A preset or a TOML file, then overrides such as `rolls=4` or `boxes={"yacht": 100}`."""
    return Rules.from_settings(RULEBOOK.load(source, overrides))
