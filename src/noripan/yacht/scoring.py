"""What five dice are worth in a box, and which boxes may take them."""

from collections import Counter
from collections.abc import Container

from noripan.yacht.boxes import GROUPS, UPPER_BOXES, Box, Dice, face_of, upper_box
from noripan.yacht.rules import Rules


def is_yacht(dice: Dice) -> bool:
    return len(set(dice)) == 1


def is_full_house(dice: Dice) -> bool:
    return sorted(Counter(dice).values()) == [2, 3]


def has_run(dice: Dice, length: int) -> bool:
    return any(set(range(face, face + length)) <= set(dice) for face in dice)


def matching_sum(box: Box, dice: Dice) -> int:
    """The sum of the highest dice that make a pair or kind box's pattern, or 0 if none do."""
    sizes = GROUPS[box]
    faces = sorted((face for face in set(dice) if dice.count(face) >= sizes[0]), reverse=True)
    return sizes[0] * sum(faces[: len(sizes)]) if len(faces) >= len(sizes) else 0


def fits(rules: Rules, box: Box, dice: Dice) -> bool:
    """Whether the dice make a lower box's pattern, jokers aside."""
    runs = rules.straights == "runs"
    match box:
        case Box.FULL_HOUSE:
            return is_full_house(dice) or (rules.yacht_is_full_house and is_yacht(dice))
        case Box.SMALL_STRAIGHT:
            return has_run(dice, 4) if runs else set(dice) == {1, 2, 3, 4, 5}
        case Box.LARGE_STRAIGHT:
            return has_run(dice, 5) if runs else set(dice) == {2, 3, 4, 5, 6}
        case Box.YACHT:
            return is_yacht(dice)
        case Box.CHANCE:
            return True
    return matching_sum(box, dice) > 0


def points(rules: Rules, box: Box, dice: Dice, *, wild: bool = False) -> int:
    """What the box pays for the dice. Wild dice, a joker's, fit every lower box."""
    if box in UPPER_BOXES:
        return face_of(box) * dice.count(face_of(box))
    if not (wild or fits(rules, box, dice)):
        return 0
    pay = rules.pays[box]
    if pay == "all":
        return sum(dice)
    if pay == "matching":
        return dice[0] * sum(GROUPS[box]) if wild else matching_sum(box, dice)
    return pay


def is_joker(rules: Rules, filled: Container[Box], dice: Dice) -> bool:
    return rules.joker != "none" and is_yacht(dice) and Box.YACHT in filled


def is_wild(rules: Rules, filled: Container[Box], dice: Dice) -> bool:
    return is_joker(rules, filled, dice) and upper_box(dice[0]) in filled


def allowed_boxes(rules: Rules, filled: Container[Box], dice: Dice) -> list[Box]:
    open_boxes = [box for box in rules.boxes if box not in filled]
    if rules.joker != "forced" or not is_joker(rules, filled, dice):
        return open_boxes
    if upper_box(dice[0]) not in filled:
        return [upper_box(dice[0])]
    return [box for box in open_boxes if box not in UPPER_BOXES] or open_boxes


def upper_bonus(rules: Rules, subtotal: int) -> int:
    return rules.upper_bonus if subtotal >= rules.upper_bonus_at else 0


def extra_bonus(rules: Rules, dice: Dice, *, yacht_holds_points: bool) -> int:
    return rules.extra_yacht_bonus if yacht_holds_points and is_yacht(dice) else 0
