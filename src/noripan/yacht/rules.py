"""A Yacht rule set: each option, declared once, and the presets."""

from functools import cached_property
from pathlib import Path
from typing import Annotated, Literal, Self

from msgspec import Struct, convert
from msgspec.structs import asdict

from noripan.core.display import OneRow, Row
from noripan.core.errors import RulesError
from noripan.core.rules.options import Choice, Numbers, Option, on_or_off, options_of
from noripan.core.rules.rulebook import DEFAULT_PRESET, Preset, Rulebook, RuleSource, Settings
from noripan.locale import N_, _
from noripan.yacht.boxes import GROUPS, LOWER_BOXES, TITLES, UPPER_BOXES, Box

Pay = int | Literal["all", "matching"]

_MOST_POINTS = 1000
_USUAL_POINTS = {Box.FULL_HOUSE: 25, Box.SMALL_STRAIGHT: 30, Box.LARGE_STRAIGHT: 40, Box.YACHT: 50}
_USUAL_POINTS_ELSEWHERE = 20


class Rules(OneRow, Struct, frozen=True, kw_only=True, dict=True, cache_hash=True):
    """The options are in the order of the page's form, and of the rules in words."""

    rolls: Annotated[
        int,
        Option(
            N_("Rolls in a turn"),
            Numbers(
                1,
                6,
                N_("You may roll up to {rolls} times a turn, keeping any dice between rolls."),
                N_("You roll once a turn."),
            ),
        ),
    ]
    straights: Annotated[
        Literal["runs", "low-high"],
        Option(
            N_("Straights"),
            choices=(
                Choice("runs", N_("Four and five in a row")),
                Choice("low-high", N_("1 to 5, and 2 to 6")),
            ),
        ),
    ]
    upper_bonus: Annotated[
        int,
        Option(
            N_("Upper bonus"),
            Numbers(
                0,
                _MOST_POINTS,
                N_("Reaching {upper_bonus_at} in Ones to Sixes earns a bonus of {upper_bonus}."),
                sentence_at_low="",
            ),
        ),
    ]
    upper_bonus_at: Annotated[
        int,
        Option(
            N_("Subtotal for the bonus"),
            Numbers(1, 105),
            matters_if=lambda rules: rules.upper_bonus,
        ),
    ]
    yacht_is_full_house: Annotated[
        bool,
        Option(
            N_("Five alike are a full house"),
            choices=on_or_off(on=N_("Five alike count as a full house too.")),
            matters_if=lambda rules: Box.FULL_HOUSE in rules.boxes,
        ),
    ]
    extra_yacht_bonus: Annotated[
        int,
        Option(
            N_("Bonus for each extra yacht"),
            Numbers(
                0,
                _MOST_POINTS,
                N_(
                    "While the Yacht box holds points, each later five alike earns "
                    "{extra_yacht_bonus} more."
                ),
                sentence_at_low="",
            ),
        ),
    ]
    joker: Annotated[
        Literal["none", "forced", "free"],
        Option(
            N_("Joker"),
            choices=(
                Choice("none", N_("None")),
                Choice(
                    "forced",
                    N_("Upper box first"),
                    N_(
                        "Once the Yacht box is filled, five alike are a joker. It must go in the "
                        "upper box of its face; failing that in a lower box, all of which it "
                        "fits; failing that in another upper box, for zero."
                    ),
                ),
                Choice(
                    "free",
                    N_("Any box"),
                    N_(
                        "Once the Yacht box is filled, five alike are a joker, which may go in any "
                        "open box. If the upper box of its face is filled, it fits every lower box."
                    ),
                ),
            ),
        ),
    ]
    lower: tuple[tuple[Box, Pay], ...]

    @cached_property
    def pays(self) -> dict[Box, Pay]:
        """What each lower box on the card pays."""
        return dict(self.lower)

    @cached_property
    def boxes(self) -> tuple[Box, ...]:
        """Every box on the card, from the top."""
        return (*UPPER_BOXES, *self.pays)

    @cached_property
    def is_like_clubhouse(self) -> bool:
        return RULEBOOK.nearest_preset(self.settings()) == "clubhouse"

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

    def __repr__(self) -> str:
        return RULEBOOK.as_call(self.settings())

    def _figures(self) -> Row:
        return self.settings()

    def settings(self) -> Settings:
        others = {key: value for key, value in asdict(self).items() if key != "lower"}
        return others | {f"boxes.{box}": self.pays.get(box, False) for box in LOWER_BOXES}


def _box_option(box: Box) -> Option:
    usual = _USUAL_POINTS.get(box, _USUAL_POINTS_ELSEWHERE)
    matching = [Choice("matching", N_("The matching dice"))] if box in GROUPS else []
    return Option(
        TITLES[box],
        Numbers(0, _MOST_POINTS, label=N_("Fixed points"), usual=usual),
        (Choice("all", N_("All five dice")), *matching, Choice(False, N_("Not on the card"))),
    )


RULEBOOK = Rulebook(
    options=options_of(Rules) | {f"boxes.{box}": _box_option(box) for box in LOWER_BOXES},
    basics=(
        N_(
            "Each turn, roll five dice and write them in one open box, for zero if they do not "
            "fit. The game ends when every box is filled."
        ),
    ),
    presets={
        "house": Preset(
            N_("House rules"), N_("13 boxes, three rolls, no bonus. Both straights pay 30.")
        ),
        "house-four-rolls": Preset(
            N_("Four rolls"), N_("Four rolls a turn; a full house pays 25, a large straight 40.")
        ),
        "classic": Preset(
            N_("Classic"), N_("The old 12-box game. The straights are 1 to 5 and 2 to 6.")
        ),
        "clubhouse": Preset(
            N_("Clubhouse"), N_("The 12-box game known in Korea as 야추, with a bonus of 35.")
        ),
        "yahtzee": Preset(
            N_("Yahtzee"), N_("13 boxes, a bonus of 35, 100 for each extra yacht, and jokers.")
        ),
        "yatzy": Preset(
            N_("Yatzy"), N_("The Scandinavian game: 15 boxes with pairs, and a bonus of 50.")
        ),
    },
    folder=Path(__file__).with_name("presets"),
    fixed=[f"boxes.{box}" for box in UPPER_BOXES],
)


RulesOrSource = Rules | RuleSource


def load_rules(source: RulesOrSource = DEFAULT_PRESET, /, **overrides: object) -> Rules:
    """A preset, a TOML file or a rule set, then overrides such as `boxes={"yacht": 100}`."""
    if isinstance(source, Rules):
        changes = RULEBOOK.check(overrides)
        return Rules.from_settings(source.settings() | changes) if changes else source
    return Rules.from_settings(RULEBOOK.load(source, overrides))
