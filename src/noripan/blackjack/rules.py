"""A blackjack rule set: each option, declared once, and the presets."""

from fractions import Fraction
from pathlib import Path
from typing import Annotated, Literal, Self

from msgspec import Struct, convert
from msgspec.structs import asdict

from noripan.core.display import OneRow, Row
from noripan.core.errors import RulesError
from noripan.core.rules.options import (
    Choice,
    Numbers,
    Option,
    Ratios,
    Shares,
    on_or_off,
    options_of,
)
from noripan.core.rules.rulebook import DEFAULT_PRESET, Preset, Rulebook, RuleSource, Settings
from noripan.locale import N_, _

LONGEST_CHARLIE = 7

_MOST_CHIPS = 1_000_000_000
_DOUBLE_ON_TOTALS = N_(
    "On a two-card {double_on} you may double the stake and take exactly one card."
)


class Rules(OneRow, Struct, frozen=True, kw_only=True, cache_hash=True):
    """The options are in the order of the page's form, and of the rules in words."""

    decks: Annotated[
        int | Literal["infinite"],
        Option(
            N_("Decks"),
            Numbers(1, 8, N_("The shoe holds {decks} decks."), N_("The shoe holds 1 deck.")),
            (
                Choice(
                    "infinite",
                    N_("Infinite"),
                    N_("The deck is infinite: every rank is always equally likely."),
                ),
            ),
        ),
    ]
    penetration: Annotated[
        float,
        Option(
            N_("Share dealt before a reshuffle"),
            Shares(
                0,
                0.9,
                N_(
                    "It is reshuffled between rounds, once {penetration} is dealt or too few "
                    "cards remain."
                ),
                N_("It is reshuffled after every round."),
            ),
            matters_if=lambda rules: rules.decks != "infinite",
        ),
    ]
    bets: Annotated[
        bool,
        Option(
            N_("Bet with chips"),
            choices=on_or_off(off=N_("There are no bets, only a tally of wins, losses and ties.")),
        ),
    ]
    chips: Annotated[
        int,
        Option(
            N_("Starting chips"),
            Numbers(1, _MOST_CHIPS, N_("You start with {chips} chips and bet before each deal.")),
            matters_if=lambda rules: rules.bets,
        ),
    ] = 1000
    min_bet: Annotated[
        int,
        Option(
            N_("Smallest bet"),
            Numbers(1, _MOST_CHIPS, N_("The smallest bet is {min_bet}."), sentence_at_low=""),
            matters_if=lambda rules: rules.bets,
        ),
    ] = 1
    max_bet: Annotated[
        int | bool,
        Option(
            N_("Largest bet"),
            Numbers(
                1,
                _MOST_CHIPS,
                N_("The largest opening bet is {max_bet}."),
                label=N_("A limit"),
                usual=500,
            ),
            (Choice(False, N_("No limit")),),
            matters_if=lambda rules: rules.bets,
        ),
    ] = False
    dealer_peeks: Annotated[
        bool,
        Option(
            N_("The dealer peeks for blackjack"),
            choices=on_or_off(
                on=N_(
                    "Each side gets two cards, one of the dealer's face down. Blackjack, which is "
                    "21 on two cards, ends the round at once."
                ),
                off=N_(
                    "You get two cards and the dealer one. The dealer's second comes after your "
                    "play, and may make blackjack: 21 on two cards."
                ),
            ),
        ),
    ]
    original_bets_only: Annotated[
        bool,
        Option(
            N_("A dealer blackjack takes the opening bet only"),
            choices=on_or_off(
                on=N_(
                    "That blackjack takes your opening bet alone, whatever your hands did since."
                ),
                off=N_("That blackjack takes every stake still in play."),
            ),
            matters_if=lambda rules: not rules.dealer_peeks,
        ),
    ] = False
    insurance: Annotated[
        bool,
        Option(
            N_("Insurance"),
            choices=on_or_off(
                on=N_(
                    "Under an ace you may insure for half your bet. It pays 2:1 on a dealer "
                    "blackjack."
                )
            ),
        ),
    ]
    first_21_wins: Annotated[
        bool,
        Option(
            N_("Drawing to 21 wins at once"),
            choices=on_or_off(
                on=N_("Drawing to 21 wins at once."), off=N_("A hand of 21 stands by itself.")
            ),
        ),
    ]
    charlie: Annotated[
        int | bool,
        Option(
            N_("Cards for a Charlie win"),
            Numbers(
                5,
                LONGEST_CHARLIE,
                N_("A hand of {charlie} cards that is not bust wins 1:1 at once."),
            ),
            (Choice(False, N_("None")),),
        ),
    ] = False
    double_on: Annotated[
        Literal["none", "any", "8-11", "9-11", "10-11"],
        Option(
            N_("Double on"),
            choices=(
                Choice("none", N_("None")),
                Choice(
                    "any",
                    N_("Any two cards"),
                    N_(
                        "On any first two cards you may double the stake and take exactly one card."
                    ),
                ),
                Choice("8-11", N_("hard 8 to 11"), _DOUBLE_ON_TOTALS),
                Choice("9-11", N_("hard 9 to 11"), _DOUBLE_ON_TOTALS),
                Choice("10-11", N_("hard 10 or 11"), _DOUBLE_ON_TOTALS),
            ),
        ),
    ]
    max_hands: Annotated[
        int,
        Option(
            N_("Most hands after splitting"),
            Numbers(
                1,
                4,
                N_(
                    "Two cards of the same value may be split, into {max_hands} hands at most. 21 "
                    "after a split is not blackjack."
                ),
                sentence_at_low="",
            ),
        ),
    ]
    double_after_split: Annotated[
        bool,
        Option(
            N_("Double after a split"),
            choices=on_or_off(
                on=N_("You may double after a split."), off=N_("You may not double after a split.")
            ),
            matters_if=lambda rules: rules.max_hands > 1 and rules.double_on != "none",
        ),
    ]
    hit_split_aces: Annotated[
        bool,
        Option(
            N_("Hit split aces"),
            choices=on_or_off(
                on=N_("Split aces may take more cards."), off=N_("Split aces get one card each.")
            ),
            matters_if=lambda rules: rules.max_hands > 1,
        ),
    ]
    double_split_aces: Annotated[
        bool,
        Option(
            N_("Double split aces"),
            choices=on_or_off(off=N_("Split aces may not be doubled.")),
            matters_if=lambda rules: (
                rules.max_hands > 1
                and rules.hit_split_aces
                and rules.double_after_split
                and rules.double_on == "any"
            ),
        ),
    ] = True
    resplit_aces: Annotated[
        bool,
        Option(
            N_("Split aces again"),
            choices=on_or_off(
                on=N_("Aces may be split again."), off=N_("Aces may be split once only.")
            ),
            matters_if=lambda rules: rules.max_hands > 2,
        ),
    ]
    surrender: Annotated[
        Literal["none", "late", "early", "early-not-ace"],
        Option(
            N_("Surrender"),
            choices=(
                Choice("none", N_("None")),
                Choice(
                    "late",
                    N_("Late"),
                    N_(
                        "As your first move you may surrender for half your bet back, unless the "
                        "dealer has blackjack."
                    ),
                ),
                Choice(
                    "early",
                    N_("Early"),
                    N_(
                        "As your first move you may surrender for half your bet back, even if the "
                        "dealer turns out to have blackjack."
                    ),
                ),
                Choice(
                    "early-not-ace",
                    N_("Early except against an ace"),
                    N_(
                        "Unless the dealer shows an ace, you may surrender as your first move for "
                        "half your bet back, even if the dealer turns out to have blackjack."
                    ),
                ),
            ),
        ),
    ]
    dealer_hits_soft_17: Annotated[
        bool,
        Option(
            N_("The dealer hits soft 17"),
            choices=on_or_off(
                on=N_("The dealer draws to 17, and hits a soft 17."),
                off=N_("The dealer draws to 17, and stands on a soft 17."),
            ),
        ),
    ]
    ties: Annotated[
        Literal["push", "dealer"],
        Option(
            N_("Equal totals"),
            choices=(
                Choice("push", N_("A tie"), N_("The higher total wins. Equal totals tie.")),
                Choice(
                    "dealer",
                    N_("The dealer wins"),
                    N_("The higher total wins. The dealer wins equal totals."),
                ),
            ),
        ),
    ]
    blackjack_pays: Annotated[
        str, Option(N_("Blackjack pays"), Ratios(N_("Your blackjack pays {blackjack_pays}.")))
    ]
    blackjack_ties: Annotated[
        Literal["push", "dealer"],
        Option(
            N_("Two blackjacks"),
            choices=(
                Choice("push", N_("A tie"), N_("Two blackjacks tie.")),
                Choice(
                    "dealer",
                    N_("The dealer wins"),
                    N_("The dealer's blackjack wins even against yours."),
                ),
            ),
        ),
    ]

    @property
    def blackjack_ratio(self) -> Fraction:
        return Fraction(self.blackjack_pays.replace(":", "/"))

    @property
    def is_hit_or_stand(self) -> bool:
        """Whether "another card?" is the only question that a hand can face."""
        return self.double_on == "none" and self.max_hands == 1 and self.surrender == "none"

    @classmethod
    def from_settings(cls, settings: Settings) -> Self:
        rules = convert(settings, cls)
        if rules.min_bet > rules.chips:
            raise RulesError(
                _(
                    "The smallest bet, {least:,}, is more than the starting chips, {chips:,}.",
                    least=rules.min_bet,
                    chips=rules.chips,
                )
            )
        if rules.max_bet and rules.min_bet > rules.max_bet:
            raise RulesError(
                _(
                    "The smallest bet, {least:,}, is more than the largest, {most:,}.",
                    least=rules.min_bet,
                    most=rules.max_bet,
                )
            )
        return rules

    def __repr__(self) -> str:
        return RULEBOOK.as_call(self.settings())

    def _figures(self) -> Row:
        return self.settings()

    def settings(self) -> Settings:
        return asdict(self)


RULEBOOK = Rulebook(
    options=options_of(Rules),
    basics=(
        N_("Get nearer to 21 than the dealer without going over."),
        N_("J, Q and K count 10. An ace counts 11, or 1 where 11 would take the hand over 21."),
        N_("Hit to take a card, or stand. Over 21 loses at once."),
    ),
    presets={
        "house": Preset(
            N_("House rules"), N_("The simple game: hit or stand, no bets, and 21 wins at once.")
        ),
        "house-ties-lose": Preset(
            N_("Dealer wins ties"), N_("The simple game, but the dealer wins ties.")
        ),
        "casino": Preset(
            N_("Casino"), N_("Six decks and chips: double, split, insurance, blackjack pays 3:2.")
        ),
        "casino-h17": Preset(
            N_("Casino H17"),
            N_("Casino rules, where the dealer hits soft 17 and you may surrender."),
        ),
        "single-deck": Preset(
            N_("Single deck"), N_("One deck; the dealer hits soft 17; no double after a split.")
        ),
        "european": Preset(N_("European"), N_("No hole card; double on 9 to 11; split once.")),
    },
    folder=Path(__file__).with_name("presets"),
)


RulesOrSource = Rules | RuleSource


def load_rules(source: RulesOrSource = DEFAULT_PRESET, /, **overrides: object) -> Rules:
    """A preset, a TOML file or a rule set, then overrides such as `decks=8`."""
    if isinstance(source, Rules):
        changes = RULEBOOK.check(overrides)
        return Rules.from_settings(source.settings() | changes) if changes else source
    return Rules.from_settings(RULEBOOK.load(source, overrides))
