"""What each box of a card needs, and what it pays."""

from noripan.locale import N_, _
from noripan.present.presenter import BoxRule
from noripan.yacht import Box, Rules
from noripan.yacht.boxes import UPPER_BOXES, face_of
from noripan.yacht.notation import CODES, title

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


def box_rules(rules: Rules) -> list[BoxRule]:
    return [
        BoxRule(CODES[box], title(box, rules), *_needs_and_pays(rules, box)) for box in rules.boxes
    ]


def _needs_and_pays(rules: Rules, box: Box) -> tuple[str, str]:
    if box in UPPER_BOXES:
        return _("any dice"), _("the sum of the {face}s", face=face_of(box))
    is_low_high = rules.straights == "low-high" and box in _LOW_HIGH
    pattern = _LOW_HIGH[box] if is_low_high else _(_PATTERNS[box])
    pay = rules.pays[box]
    if pay == "all":
        return pattern, _("the sum of all five")
    return pattern, _("the sum of those dice") if pay == "matching" else str(pay)
