"""The ways in which people write a chart's upcards, hands and moves. Nothing else is read."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import combinations, permutations, product

from noripan.blackjack.chart.grid import (
    LAST_RESORTS,
    LONG_ROWS,
    ROWS,
    TOTAL_OF_PAIR,
    UPCARDS,
    Cell,
    code_of,
    total_row_of,
)
from noripan.blackjack.engine.cards import ACE, TWENTY_ONE, Hand
from noripan.blackjack.engine.moves import HAND_ACTIONS, Action
from noripan.core.typed import normalise

HIT, STAND, DOUBLE, SPLIT, SURRENDER = HAND_ACTIONS
HARD, SOFT, PAIRS, LEGEND = "H", "S", "P", "legend"

BY_TOTAL: Cell = ()
"""A pair that is not split, and so is played by the row of its total."""

OBVIOUS_ROWS: dict[str, Cell] = {
    **dict.fromkeys(("H4", "H5", "H6", "H7", "H8", "S12"), (HIT,)),
    **dict.fromkeys(("H17", "H18", "H19", "H20", "S19", "S20"), (STAND,)),
    **dict.fromkeys(("P5", "P10"), BY_TOTAL),
}
"""The rows that a chart may leave out, and what they then hold."""

_CARDS = {
    "2": "2, two, deuce",
    "3": "3, three",
    "4": "4, four",
    "5": "5, five",
    "6": "6, six",
    "7": "7, seven",
    "8": "8, eight",
    "9": "9, nine",
    "10": "10, t, j, q, k, ten, jack, queen, king",
    ACE: "a, ace, 11, 에이스",
}
_MORE_UPCARDS = {"10": "10-k, t-k, 10/j/q/k, 10jqk, x", ACE: "1, 1/11"}
_SECTIONS = {
    HARD: "hard, hard total, hard totals, hard hand, hard hands, 하드, 하드 핸드, 하드 합계",
    SOFT: "soft, soft total, soft totals, soft hand, soft hands, 소프트, 소프트 핸드, 소프트 합계",
    PAIRS: "pair, pairs, splits, pair splitting, 페어",
    LEGEND: "key, key:, legend, legend:, 범례",
}

# In a label, {} stands for a total, a card or another label.
_TOTALS = {HARD: "h{}, hard{}, {}hard, 하드{}", SOFT: "s{}, soft{}, {}soft, 소프트{}"}
_PAIRS = "p{}, pair{}, pair of {}, pair of {}s, pairs of {}, {}s, {}'s, 페어{}, {}페어"
_BETWEEN_CARDS = ("", ",", "-", "/", "+", "&")
_UP_TO = "-, to, ~"
_AND_ABOVE = "{}+, >={}, ≥{}, {} or more, {} or higher, {} and up, {} and above, {} 이상"
_AND_BELOW = "{}-, <={}, ≤{}, {} or less, {} or lower, {} and under, {} and below, {} 이하"
_BLACKJACK = "bj, blackjack, 블랙잭"

_MOVES = {
    HIT: "h, hit, 히트, 힛",
    STAND: "s, st, stand, stay, stick, 스탠드, 스테이",
    DOUBLE: "d, dd, db, dbl, double, double down, 더블, 더블 다운",
    SPLIT: "p, sp, spl, split, 스플릿",
    SURRENDER: "r, sr, su, sur, surr, surrender, 서렌더",
}
_ELSE = re.compile("/|,|orelse|or|else|otherwise")
_MORE_CELLS: dict[str, Cell] = {
    "h/p": (SPLIT, HIT),
    "h/r": (SURRENDER, HIT),
    "uh": (SURRENDER, HIT),
    "us": (SURRENDER, STAND),
    "usp": (SURRENDER, SPLIT),
    **dict.fromkeys(("y", "yes"), (SPLIT,)),
    **dict.fromkeys(("n", "no"), BY_TOTAL),
}
SPLIT_IF_DOUBLING = "y/n"
"""As `Ph`, but otherwise played by the total."""


def plain(text: str) -> str:
    """Without case, spaces or typographic dashes."""
    return re.sub("[\u2010-\u2015\u2212]", "-", normalise(text)).replace(" ", "")


def read_upcard(text: str) -> str | None:
    return _UPCARD_OF.get(plain(text))


def read_section(text: str) -> str | None:
    return _SECTION_OF.get(plain(text))


def read_rows(label: str, section: str = HARD) -> tuple[str, ...] | None:
    """The rows that a label covers: none for a hand such as 21, which needs no move.

    A bare number is of its section: under "Soft", 18 is a soft total.
    """
    if (long_row := plain(label).upper().removesuffix("+")) in LONG_ROWS:
        return (long_row,)
    rows = _labels(section).get(plain(label))
    return None if rows is None else tuple(row for row in rows if row in ROWS)


def read_cell(text: str, row: str) -> Cell | None:
    """The moves in order. Any that follow a split are for rules with no double after it."""
    word = plain(text)
    if word == SPLIT_IF_DOUBLING:
        return (SPLIT,)
    cell = _CELL_OF.get(word, tuple(map(_MOVE_OF.get, _ELSE.split(word))))
    if cell and cell[-1] is DOUBLE:
        cell = (*cell, HIT)
    if cell and cell[-1] is SURRENDER:
        cell = (*cell, _instead_of_surrender(row))
    return _CELLS.get(cell)


def is_cell(text: str) -> bool:
    return read_cell(text, ROWS[0]) is not None


def _instead_of_surrender(row: str) -> Action:
    """What a bare `R` leaves unsaid."""
    if row in ("P8", "PA"):
        return SPLIT
    return STAND if OBVIOUS_ROWS.get(TOTAL_OF_PAIR.get(row, row)) == (STAND,) else HIT


def _each(spellings: str) -> list[str]:
    return [plain(spelling) for spelling in spellings.split(", ")]


@cache
def _labels(section: str) -> dict[str, tuple[str, ...]]:
    """Every label and its rows. Where two readings meet, the later wins: `11` is a total."""
    totals = {HARD: range(2, TWENTY_ONE + 1), SOFT: range(12, TWENTY_ONE + 1)}
    labels: dict[str, tuple[str, ...]] = dict.fromkeys(_each(_BLACKJACK), ())
    for between in _BETWEEN_CARDS:
        labels |= _spans({f"P{card}": f"{card}{between}{card}" for card in UPCARDS})
        soft = {f"S{11 + value}": f"a{between}{value}" for value in range(2, 11)}
        labels |= _spans(soft)
    for kind, span in totals.items():
        numbers = _spans({f"{kind}{total}": str(total) for total in span})
        for form in _each(_TOTALS[kind]):
            labels |= _spans({f"{kind}{total}": form.format(total) for total in span})
            labels |= {form.format(label): rows for label, rows in numbers.items()}
    labels |= {label: (row,) for label, row in _two_card_labels()}
    if section == PAIRS:
        return labels | {word: (f"P{card}",) for card in _CARDS for word in _each(_CARDS[card])}
    kind = SOFT if section == SOFT else HARD
    return labels | _spans({f"{kind}{total}": str(total) for total in totals[kind]})


def _spans(label_of: dict[str, str]) -> dict[str, tuple[str, ...]]:
    """From the labels of rows in order: those labels, `13-16`, `17+` and `8 or less`."""
    rows, labels = tuple(label_of), [plain(label) for label in label_of.values()]
    spans: dict[str, tuple[str, ...]] = {}
    for place, label in enumerate(labels):
        spans[label] = (rows[place],)
        spans |= {form.format(label): rows[place:] for form in _each(_AND_ABOVE)}
        spans |= {form.format(label): rows[: place + 1] for form in _each(_AND_BELOW)}
        spans |= {f"<{label}": rows[:place], f">{label}": rows[place + 1 :]}
    for (first, last), dash in product(combinations(range(len(rows)), 2), _each(_UP_TO)):
        spans[f"{labels[first]}{dash}{labels[last]}"] = rows[first : last + 1]
    return spans


def _two_card_labels() -> Iterator[tuple[str, str]]:
    for card, spellings in _CARDS.items():
        soft_row = total_row_of(Hand((ACE, card)))
        for word in _each(spellings):
            yield from ((form.format(word), f"P{card}") for form in _each(_PAIRS))
            for between in _BETWEEN_CARDS:
                for other in _each(spellings):
                    yield f"{word}{between}{other}", f"P{card}"
                    yield f"p{word}{between}{other}", f"P{card}"
                for ace in ("a", "ace") if card != ACE else ():
                    yield f"{ace}{between}{word}", soft_row
                    yield f"{word}{between}{ace}", soft_row


_UPCARD_OF = {
    word: card for table in (_CARDS, _MORE_UPCARDS) for card in table for word in _each(table[card])
}
_SECTION_OF = {word: section for section in _SECTIONS for word in _each(_SECTIONS[section])}
_MOVE_OF = {word: move for move in _MOVES for word in _each(_MOVES[move])}

_RANKINGS = [
    (*first, last)
    for count in range(3)
    for first in permutations((DOUBLE, SURRENDER), count)
    for last in LAST_RESORTS
]
_RANKINGS += [(SPLIT, *ranking) for ranking in _RANKINGS if SPLIT not in ranking]
_CELLS: dict[object, Cell] = {cell: cell for cell in (*_RANKINGS, BY_TOTAL)}
_CELL_OF = {code_of(cell).lower(): cell for cell in (*_RANKINGS, (SPLIT, DOUBLE))} | _MORE_CELLS
