"""Dice, boxes and moves as people type them, in either language."""

import re
from collections.abc import Collection

from noripan.core.errors import MalformedInput
from noripan.core.typed import nearest, normalise, quoted, squash, suggestion, vocabulary
from noripan.locale import _
from noripan.yacht.boxes import FACES, TITLES, Box, Dice
from noripan.yacht.engine import refusals
from noripan.yacht.engine.card import Card
from noripan.yacht.engine.moves import Keep, Move, Score
from noripan.yacht.rules import Rules
from noripan.yacht.scoring import fits

CODES = dict(zip(Box, "1s 2s 3s 4s 5s 6s 1p 2p 3k 4k fh ss ls ya ch".split(), strict=True))  # noqa: SIM905

_STRAIGHTS = (Box.SMALL_STRAIGHT, Box.LARGE_STRAIGHT)
_OF_A_KIND = (Box.THREE_OF_A_KIND, Box.FOUR_OF_A_KIND)
_PAIRS = (Box.ONE_PAIR, Box.TWO_PAIRS)

_SPELLINGS = {
    Box.ONES: "ones, aces, 에이스, 원즈",
    Box.TWOS: "twos, deuces, 듀스, 투즈",
    Box.THREES: "threes, 트레이, 쓰리즈",
    Box.FOURS: "fours, 포, 포즈",
    Box.FIVES: "fives, 파이브",
    Box.SIXES: "sixes, 식스",
    Box.ONE_PAIR: "one pair, 원 페어",
    Box.TWO_PAIRS: "two pairs, 투 페어",
    Box.THREE_OF_A_KIND: "three of a kind, 3 of a kind, "
    "쓰리 카인드, 스리 카인드, 쓰리 카드, 쓰리 다이스, 쓰리 오브 어 카인드",
    Box.FOUR_OF_A_KIND: "four of a kind, 4 of a kind, "
    "포 카인드, 포 다이스, 포카드, 포커, 포 오브 어 카인드",
    Box.FULL_HOUSE: "full house, 풀 하우스",
    Box.SMALL_STRAIGHT: "small straight, little straight, "
    "스몰 스트레이트, 리틀 스트레이트, S. 스트레이트",
    Box.LARGE_STRAIGHT: "large straight, big straight, "
    "라지 스트레이트, 빅 스트레이트, L. 스트레이트",
    Box.YACHT: "yacht, yahtzee, yatzy, 요트, 야추, 야찌, 얏찌, 야치",
    Box.CHANCE: "chance, choice, 찬스, 초이스",
}
_NAMES = vocabulary(_SPELLINGS) | vocabulary(CODES)
# These count only when typed whole, so that "five" still starts one name alone.
_NICKNAMES = vocabulary(
    {
        Box.SMALL_STRAIGHT: "스스",
        Box.LARGE_STRAIGHT: "라스, 빅",
        Box.YACHT: "five of a kind, 5 of a kind, 파이브 카인드",
    }
)
_SHARED_WORDS: dict[str, tuple[Box, ...]] = vocabulary(
    {
        (Box.THREES, Box.THREE_OF_A_KIND): "triple, trips, 트리플, 쓰리, 스리",
        _STRAIGHTS: "straight, 스트레이트",
        _OF_A_KIND: "kind, of a kind, 카인드",
        _PAIRS: "pairs, 페어",
    }
)
_MEANINGS = {name: (box,) for name, box in _NAMES.items()} | _SHARED_WORDS
_ROLL_ALL = vocabulary({Keep(): "roll, reroll, roll all, roll all five, 굴리기, 전부 다시 굴리기"})
# The verb may stand before or, as in Korean, after.
_KEEP_WORD = re.compile(r"^(keep|킵|남기기)(?![^\W\d])|(킵|남기기)$")
_SCORE_WORD = re.compile(r"^(score|기록)\b|에? ?기록$")
_DIGITS = re.compile(r"[0-9\s,]*")
_NO_LETTERS = re.compile(r"[\W\d_]*\d[\W_]*|")


def title(box: Box, rules: Rules) -> str:
    """The box's name on the card, in the current language."""
    return _("Choice") if box is Box.CHANCE and rules.is_like_clubhouse else _(TITLES[box])


def read_dice(text: str) -> Dice:
    """Faces in the order typed, with or without spaces and commas."""
    if not _DIGITS.fullmatch(normalise(text)):
        raise MalformedInput(
            _("{text} is not dice. Type their faces, such as 2 2 5.", text=quoted(text))
        )
    dice = tuple(int(digit) for digit in normalise(text) if digit.isdigit())
    for face in dice:
        if face not in FACES:
            raise MalformedInput(str(refusals.not_a_face(str(face))))
    return dice


def read_move(line: str, rules: Rules) -> Move:
    """The move that a line means. Whether it is legal is the game's to say."""
    text = normalise(line)
    if squash(text) in _ROLL_ALL:
        return Keep()
    if _KEEP_WORD.search(text) or _NO_LETTERS.fullmatch(text):
        return Keep(tuple(sorted(read_dice(_KEEP_WORD.sub("", text)))))
    return Score(read_box(_SCORE_WORD.sub("", text) or text, rules))


def read_move_at_table(line: str, card: Card, dice: Dice) -> Move:
    """As `read_move`, but it asks about a whole name that starts another: 포, and 포 카인드."""
    move, rules = read_move(line, card.rules), card.rules
    if isinstance(move, Score):
        # "Five" is short for "five of a kind" only to someone who has just rolled that.
        names = _NAMES | {name: box for name, box in _NICKNAMES.items() if fits(rules, box, dice)}
        started = {box for name, box in names.items() if name.startswith(squash(line))}
        if (boxes := started.intersection(card.open_boxes)) - {move.box}:
            raise _which_of(line, boxes, rules)
    return move


def read_box(text: str, rules: Rules) -> Box:
    word = squash(text)
    if box := _NAMES.get(word) or _NICKNAMES.get(word):
        return box
    if word in _SHARED_WORDS:
        raise _which_of(text, _SHARED_WORDS[word], rules)
    started = [name for name in _MEANINGS if word and name.startswith(word)]
    if not started:
        raise _no_such_box(text, rules)
    boxes = {box for name in started for box in _MEANINGS[name] if box in rules.boxes}
    is_long_enough = len(re.sub("[가-힣]", "..", word)) >= 3  # two syllables will do
    if len(boxes) == 1 and is_long_enough and _SHARED_WORDS.keys().isdisjoint(started):
        return boxes.pop()
    raise _which_of(text, boxes, rules)


def _no_such_box(text: str, rules: Rules) -> MalformedInput:
    problem = _("{text} is not a box.", text=quoted(text))
    match = nearest(text, _MEANINGS)
    near = _MEANINGS[match] if match else ()
    if not any(box in rules.boxes for box in near):
        return MalformedInput(f"{problem} {_('Type a name or a code from the card, such as 6s.')}")
    # Twins share most of their letters, so the nearer spelling may well be the wrong one.
    near = next((twins for twins in (_STRAIGHTS, _OF_A_KIND, _PAIRS) if near[0] in twins), near)
    if len(choices := _choices(near, rules)) > 1:
        return MalformedInput(f"{problem} {_('Choose from: {names}.', names=', '.join(choices))}")
    name = next(title(box, rules) for box in near if box in rules.boxes)
    return MalformedInput(f"{problem} {suggestion(name, [name])}")


def _choices(boxes: Collection[Box], rules: Rules) -> list[str]:
    return [f"{title(box, rules)} ({CODES[box]})" for box in rules.boxes if box in boxes]


def _which_of(text: str, boxes: Collection[Box], rules: Rules) -> MalformedInput:
    choices = _choices(boxes, rules)
    if not choices:
        return MalformedInput(str(refusals.NOT_ON_THE_CARD))
    if len(choices) == 1:
        return MalformedInput(
            _(
                "{text} could be misread. If you mean {box}, type that.",
                text=quoted(text),
                box=choices[0],
            )
        )
    return MalformedInput(
        _(
            "Which box is {text}? Type its code: {boxes}.",
            text=quoted(text),
            boxes=", ".join(choices),
        )
    )
