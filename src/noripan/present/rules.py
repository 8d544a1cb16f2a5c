"""The presets, and any rule set in words."""

from collections.abc import Iterator

from msgspec import Struct

from noripan import blackjack, yacht
from noripan.locale import N_, _, ngettext
from noripan.match.kinds.judge import AnyRules
from noripan.match.kinds.kind import Kind
from noripan.present import words
from noripan.yacht import Box
from noripan.yacht.boxes import UPPER_BOXES, face_of
from noripan.yacht.notation import CODES, title

_PRESETS = {
    "blackjack": {
        "house": N_("The simple game: hit or stand, no bets, and 21 wins at once."),
        "house-ties-lose": N_("The simple game, but the dealer wins ties."),
        "casino": N_("Six decks and chips: double, split, insurance, blackjack pays 3:2."),
        "casino-h17": N_("Casino rules, where the dealer hits soft 17 and you may surrender."),
        "single-deck": N_("One deck; the dealer hits soft 17; no double after a split."),
        "european": N_("No hole card; double on 9 to 11; split once."),
    },
    "yacht": {
        "house": N_("13 boxes, three rolls, no bonus. Both straights pay 30."),
        "house-four-rolls": N_("Four rolls a turn; a full house pays 25, a large straight 40."),
        "classic": N_("The old 12-box game. The straights are 1 to 5 and 2 to 6."),
        "clubhouse": N_("The 12-box game known in Korea as 야추, with a bonus of 35."),
        "yahtzee": N_("13 boxes, a bonus of 35, 100 for each extra yacht, and jokers."),
        "yatzy": N_("The Scandinavian game: 15 boxes with pairs, and a bonus of 50."),
    },
}
_PATTERNS = {
    Box.ONE_PAIR: N_("two alike"),
    Box.TWO_PAIRS: N_("two different pairs"),
    Box.THREE_OF_A_KIND: N_("at least three alike"),
    Box.FOUR_OF_A_KIND: N_("at least four alike"),
    Box.FULL_HOUSE: N_("three alike and a pair"),
    Box.SMALL_STRAIGHT: N_("four in a row"),
    Box.LARGE_STRAIGHT: N_("five in a row"),
    Box.YACHT: N_("five alike"),
    Box.CHANCE: N_("any dice"),
}
_LOW_HIGH = {Box.SMALL_STRAIGHT: "1 2 3 4 5", Box.LARGE_STRAIGHT: "2 3 4 5 6"}


class Preset(Struct, frozen=True):
    name: str
    summary: str


class BoxRule(Struct, frozen=True):
    code: str
    title: str
    pattern: str
    pays: str


class RulesScene(Struct, frozen=True):
    title: str
    points: list[str]
    boxes: list[BoxRule]


def presets(kind: Kind) -> list[Preset]:
    return [Preset(name, _(_PRESETS[kind.name][name])) for name in kind.rulebook.presets]


def explain(rules: AnyRules) -> RulesScene:
    label = words.rules_label(rules, in_full=True)
    if isinstance(rules, blackjack.Rules):
        points = [*_blackjack_deal(rules), *_blackjack_moves(rules), *_blackjack_result(rules)]
        return RulesScene(f"{words.game_title('blackjack')} · {label}", points, [])
    assert isinstance(rules, yacht.Rules)
    boxes = [BoxRule(CODES[box], title(box), *_box(rules, box)) for box in rules.boxes]
    return RulesScene(f"{words.game_title('yacht')} · {label}", list(_yacht(rules)), boxes)


def _blackjack_deal(rules: blackjack.Rules) -> Iterator[str]:
    yield _("Get nearer to 21 than the dealer without going over.")
    yield _("J, Q and K count 10. An ace counts 11, or 1 where 11 would take the hand over 21.")
    if rules.decks == "infinite":
        yield _("The deck is infinite: every rank is always equally likely.")
    else:
        yield ngettext("The shoe holds {count} deck.", "The shoe holds {count} decks.", rules.decks)
        yield (
            _(
                "It is reshuffled between rounds, once {share:g}% is dealt or under 20 cards "
                "remain.",
                share=round(rules.penetration * 100, 6),
            )
            if rules.penetration
            else _("It is reshuffled after every round.")
        )
    yield (
        _(
            "You start with {chips} chips and bet before each deal.",
            chips=words.chips(rules.chips),
        )
        if rules.bets
        else _("There are no bets, only a tally of wins, losses and ties.")
    )
    yield (
        _(
            "Each side gets two cards, one of the dealer's face down. Blackjack, which is 21 on "
            "two cards, ends the round at once."
        )
        if rules.dealer_peeks
        else _(
            "You get two cards and the dealer one. If the dealer's second makes blackjack, 21 on "
            "two cards, it takes every stake still in play."
        )
    )
    if rules.insurance:
        yield _("Under an ace you may insure for half your bet. It pays 2:1 on a dealer blackjack.")


def _blackjack_moves(rules: blackjack.Rules) -> Iterator[str]:
    yield _("Hit to take a card, or stand. Over 21 loses at once.")
    yield (
        _("Drawing to 21 wins at once.")
        if rules.first_21_wins
        else _("A hand of 21 stands by itself.")
    )
    if rules.double_on == "any":
        yield _("On any first two cards you may double the stake and take exactly one card.")
    elif rules.double_on != "none":
        yield _(
            "On a two-card hard {totals} you may double the stake and take exactly one card.",
            totals=rules.double_on,
        )
    if rules.max_hands > 1:
        yield _(
            "Two cards of the same value may be split, into {most} hands at most. 21 after a "
            "split is not blackjack.",
            most=rules.max_hands,
        )
        if rules.double_on != "none":
            yield (
                _("You may double after a split.")
                if rules.double_after_split
                else _("You may not double after a split.")
            )
        yield (
            _("Split aces are played like any hand.")
            if rules.hit_split_aces
            else _("Split aces get one card each.")
        )
    if rules.max_hands > 2:
        yield (
            _("Aces may be split again.")
            if rules.resplit_aces
            else _("Aces may be split once only.")
        )
    if rules.surrender == "late":
        yield _(
            "As your first move you may surrender for half your bet back, unless the dealer has "
            "blackjack."
        )


def _blackjack_result(rules: blackjack.Rules) -> Iterator[str]:
    yield (
        _("The dealer draws to 17, and hits a soft 17.")
        if rules.dealer_hits_soft_17
        else _("The dealer draws to 17, and stands on a soft 17.")
    )
    yield (
        _("The higher total wins. Equal totals tie.")
        if rules.ties == "push"
        else _("The higher total wins. The dealer wins equal totals.")
    )
    yield _("Your blackjack pays {ratio}.", ratio=rules.blackjack_pays)
    yield (
        _("Two blackjacks tie.")
        if rules.blackjack_ties == "push"
        else _("The dealer's blackjack wins even against yours.")
    )


def _yacht(rules: yacht.Rules) -> Iterator[str]:
    yield (
        _(
            "Roll five dice up to {rolls} times a turn, keeping any of them between rolls.",
            rolls=rules.rolls,
        )
        if rules.rolls > 1
        else _("Roll five dice, once a turn.")
    )
    yield _(
        "Then write them in one open box, for zero if they do not fit. The game ends when all "
        "{boxes} boxes are filled.",
        boxes=len(rules.boxes),
    )
    if rules.upper_bonus:
        yield _(
            "Reaching {at} in Ones to Sixes earns a bonus of {bonus}.",
            at=rules.upper_bonus_at,
            bonus=rules.upper_bonus,
        )
    if rules.yacht_is_full_house and Box.FULL_HOUSE in rules.boxes:
        yield _("Five alike count as a full house too.")
    if rules.extra_yacht_bonus:
        yield _(
            "While the Yacht box holds points, each later five alike earns {bonus} more.",
            bonus=rules.extra_yacht_bonus,
        )
    if rules.joker != "none":
        yield _(
            "Once the Yacht box is filled, five alike are a joker. If the upper box of their face "
            "is filled too, they fit every lower box."
        )
        yield (
            _(
                "A joker must go in the upper box of its face; failing that in a lower box; "
                "failing that in another upper box, for zero."
            )
            if rules.joker == "forced"
            else _("A joker may go in any open box.")
        )


def _box(rules: yacht.Rules, box: Box) -> tuple[str, str]:
    if box in UPPER_BOXES:
        return _("any dice"), _("the sum of the {face}s", face=face_of(box))
    is_low_high = rules.straights == "low-high" and box in _LOW_HIGH
    pattern = _LOW_HIGH[box] if is_low_high else _(_PATTERNS[box])
    pay = rules.pays[box]
    if pay == "all":
        return pattern, _("the sum of all five")
    return pattern, _("the sum of those dice") if pay == "matching" else str(pay)
