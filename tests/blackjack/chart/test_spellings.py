"""The `casino` chart, written with a random mix of people's habits, plays as it does."""

import csv
import random
from itertools import combinations_with_replacement

import pytest

from noripan import blackjack
from noripan.blackjack.chart import HARD_ROWS, PAIR_ROWS, ROWS, SOFT_ROWS, UPCARDS, code_of
from noripan.blackjack.chart.spellings import read_cell, read_rows
from noripan.blackjack.engine.cards import Hand
from noripan.blackjack.hand_rules import allowed_actions, is_closed

CASINO = blackjack.load_rules("casino")
NO_DOUBLE_AFTER_SPLIT = blackjack.load_rules("casino", double_after_split=False)
WORDS = ["two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "ace"]
MOVES = [
    {},
    {"H": "Hit", "S": "Stand", "Dh": "Double", "Ds": "Double/Stand", "P": "Split"},
    {"Dh": "D", "Ds": "D/S", "P": "SP"},
    {"H": "히트", "S": "스탠드", "Dh": "더블", "Ds": "더블/스탠드", "P": "스플릿"},
]
SURRENDERS = [("H16", "10"), ("H15", "10"), ("H17", "A"), ("P8", "A")]
OBVIOUS = ["H4", "H5", "H7", "H18", "H20", "S12", "S20", "P5", "P10"]


def written(rng):
    """The lines of a file, with one choice of each habit."""
    basic, other = blackjack.basic_chart(CASINO), blackjack.basic_chart(NO_DOUBLE_AFTER_SPLIT)
    moves, yes_or_no, surrenders = rng.choice(MOVES), rng.random() < 0.3, rng.random() < 0.5
    names = rng.choice([UPCARDS, WORDS, [*UPCARDS[:-2], "T", "11"]])
    columns = list(zip(names, UPCARDS, strict=True))
    columns[-1:-1] = rng.choice([[], [("J", "10"), ("Queen", "10"), ("K", "10")]])

    def cell(row, upcard):
        code = basic.code(row, upcard)
        if surrenders and (row, upcard) in SURRENDERS:
            return "R"
        if code == "P" and other.code(row, upcard) == "H":
            return "Y/N" if yes_or_no else rng.choice(["Ph", "P/H"])
        if yes_or_no and row in PAIR_ROWS:
            return "Y" if code == "P" else "N"
        return moves.get(code, code)

    hard = rng.choice(["H{}", "{}", "Hard {}"])
    soft = rng.choice(["S{0}", "Soft {0}", "A{1}", "A,{1}", "A-{1}", "{0}"])
    pair = rng.choice(["P{0}", "{0}{0}", "{0},{0}", "{0}-{0}", "{1}{1}", "Pair of {0}s"])
    labels = {row: hard.format(row[1:]) for row in HARD_ROWS}
    labels |= {row: soft.format(row[1:], int(row[1:]) - 11) for row in SOFT_ROWS}
    labels |= {row: pair.format(row[1:], row[1:].replace("10", "T")) for row in PAIR_ROWS}
    left_out = {"S12"} if "A" in soft else set()
    if rng.random() < 0.5:
        left_out |= set(OBVIOUS)
    if rng.random() < 0.5 and not surrenders:
        labels |= {"H8": hard.format("5-8"), "H13": hard.format("13-16"), "H17": hard.format("17+")}
        left_out |= {f"H{total}" for total in (5, 6, 7, 14, 15, 16, 18, 19, 20)}

    lines = [[rng.choice(["", "Player"]), *(name for name, _ in columns)]]
    for row in ROWS:
        if row == "S12":
            lines += rng.choice([[], [[hard.format(21), *["S"] * len(columns)]]])
            lines += [["Soft totals"]] if soft == "{0}" else []
        if row not in left_out:
            lines.append([labels[row], *(cell(row, upcard) for _, upcard in columns)])
    return lines + rng.choice([[], [[], ["Key"], ["", "H", "Hit"], ["S", "Stand"]]])


def moves_of(chart, rules):
    chart = chart.under(rules)
    hands = [Hand(cards) for n in (2, 3) for cards in combinations_with_replacement(UPCARDS, n)]
    return [
        chart.move(hand, upcard, allowed_actions(hand, 1, rules, upcard))
        for hand in hands
        if not is_closed(hand, rules)
        for upcard in UPCARDS
    ]


@pytest.mark.parametrize("seed", range(40))
def test_any_mix_of_habits_plays_as_basic(tmp_path, seed):
    rng, path = random.Random(seed), tmp_path / "mine.csv"
    lines = written(rng)
    with path.open("w", encoding="utf-8", newline="") as file:
        if seed % 2:
            csv.writer(file, delimiter=rng.choice(",;\t")).writerows(lines)
        else:  # as typed, with no quotes around A,7
            file.writelines(",".join(line) + "\n" for line in lines)
    chart = blackjack.read_chart(path)
    for rules in (CASINO, NO_DOUBLE_AFTER_SPLIT):
        assert moves_of(chart, rules) == moves_of(blackjack.basic_chart(rules), rules)
    path.write_text(blackjack.write_chart(chart), encoding="utf-8")
    assert blackjack.read_chart(path) == chart


@pytest.mark.parametrize("rules", [CASINO, NO_DOUBLE_AFTER_SPLIT])
def test_a_split_that_depends_on_doubling_is_simulated_by_the_rules(tmp_path, rules):
    with (tmp_path / "mine.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(written(random.Random(0)))
    mine = blackjack.simulate(rules, 100_000, seed=1, strategy=tmp_path / "mine.csv")
    assert mine == blackjack.simulate(rules, 100_000, seed=1)


@pytest.mark.parametrize(
    ("label", "rows"),
    [
        ("11", "H11"),
        ("22", "P2"),
        ("1111", "PA"),
        ("2-2", "P2"),
        ("10-11", "H10 H11"),
        ("6 or less", "H4 H5 H6"),
        ("≥19", "H19 H20"),
        ("19\N{EN DASH}21", "H19 H20"),
        ("A,2-A,3", "S13 S14"),
        ("A8+", "S19 S20"),
        ("Soft 13-14", "S13 S14"),
        ("7, A", "S18"),
        ("K-Q", "P10"),
        ("A10", ""),
        ("3", ""),
    ],
)
def test_labels(label, rows):
    assert read_rows(label) == tuple(rows.split())


@pytest.mark.parametrize("label", ["", "23", "8-5", "10,6", "H122", "8-May", "A"])
def test_a_label_that_is_not_in_the_table_is_not_guessed(label):
    assert read_rows(label) is None


def test_a_bare_surrender_falls_back_on_the_usual_move():
    rows = ["H16", "H17", "S18", "P7", "P8", "P9"]
    assert [code_of(read_cell("R", row)) for row in rows] == ["Rh", "Rs", "Rh", "Rh", "Rp", "Rs"]
