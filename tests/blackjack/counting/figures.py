"""Counting figures from outside the project, all for `casino` with Hi-Lo."""

from noripan.blackjack import Action, basic_chart, load_rules
from noripan.blackjack.counting import INSURANCE, SYSTEMS, Index, IndexChart

CASINO = load_rules("casino")

# Don Schlesinger's eighteen, as commonly printed.
EIGHTEEN = [
    Index(hand, upcard, index, Action(at_or_above), Action(below))
    for hand, at_or_above, below, by_upcard in [
        (INSURANCE, "insure", "decline", {"A": 3}),
        ("H16", "stand", "hit", {"10": 0, "9": 5}),
        ("H15", "stand", "hit", {"10": 4}),
        ("H13", "stand", "hit", {"2": -1, "3": -2}),
        ("H12", "stand", "hit", {"2": 3, "3": 2, "4": 0, "5": -2, "6": -1}),
        ("H11", "double", "hit", {"A": 1}),
        ("H10", "double", "hit", {"10": 4, "A": 4}),
        ("H9", "double", "hit", {"2": 1, "7": 3}),
        ("P10", "split", "stand", {"5": 5, "6": 4}),
    ]
    for upcard, index in by_upcard.items()
]

# From an independent simulator, over a billion rounds or more.
RAMP = (1, 2, 4, 8, 12)
RUNS = [
    # play, ramp, mean, its error, standard deviation
    ("basic", (1,), -0.00424, 0.00004, 1.154),
    ("basic", RAMP, 0.0122, 0.0001, 3.80),
    ("eighteen", RAMP, 0.0170, 0.0001, 3.91),
]
BEST_SCORE_OF_EIGHTEEN = 20.3
SHARE_AND_RETURN_OF_BASIC = {
    -2: (0.124, -0.0109),
    -1: (0.190, -0.0062),
    0: (0.266, -0.0018),
    1: (0.118, 0.0037),
    2: (0.065, 0.0084),
    3: (0.037, 0.0127),
    4: (0.021, 0.0172),
}


def eighteen():
    return IndexChart.of(basic_chart(CASINO), SYSTEMS["hi-lo"], EIGHTEEN)
