"""The Yacht coach's words, and the figures in them."""

import re
from random import Random

import pytest
from rich.cells import cell_len
from rich.console import Console

from noripan import yacht
from noripan.locale import speaking
from noripan.match.kinds.yacht import YACHT
from noripan.match.kinds.yacht.goals import Situation, Win, situation_in
from noripan.present.chances import chance_figure, how_often
from noripan.present.games import PRESENTERS
from noripan.terminal.coaching import draw_hint
from noripan.yacht import Box, Score
from tests.random_rules import random_rules

PRESENTER = PRESENTERS["yacht"]
YAHTZEE = yacht.load_rules("yahtzee")


def drawn(hint, width=80, **options):
    lines = Console(width=width).render_lines(draw_hint(hint, **options), pad=False)
    return ["".join(part.text for part in line) for line in lines]


@pytest.mark.parametrize("preset", ["yahtzee", "clubhouse"])
def test_the_bonus_chance_and_the_box_averages_are_those_of_simulated_games(preset):
    rules = yacht.load_rules(preset)
    games, card = yacht.simulate(rules, 100_000, seed=1), yacht.Card(rules)
    assert yacht.bonus_chance(card) == pytest.approx(games.bonus_rate, abs=0.005)
    means = {box: figures.average for box, figures in games.boxes.items()}
    assert yacht.box_averages(card) == pytest.approx(means, abs=1.5)


def test_a_move_that_risks_the_bonus_is_told_its_chance_before_and_after():
    position = yacht.position(YAHTZEE, "11566", 0)
    verdict = YACHT.judge().assess(Situation(position), Score(Box.SIXES))
    before, after = (
        yacht.bonus_chance(position.card.write(move.box, position.dice))
        for move in (verdict.best, verdict.played)
    )
    reason = f"“Score Sixes” drops your chance of the bonus from {before:.0%} to {after:.0%}."
    assert PRESENTER.hint(verdict.position, including=verdict.played).lead[1] == reason
    assert reason in PRESENTER.objection(verdict)


def test_a_box_spent_cheaply_is_told_what_it_would_be_worth_later():
    situation = Situation(yacht.position(yacht.load_rules(), "11235", 0))
    lead = PRESENTER.hint(situation, including=Score(Box.CHANCE)).lead
    assert re.fullmatch("“Score Chance” takes 12 from a box .* about 2[1-4] later.", lead[1])


def test_a_yacht_thrown_away_is_not_blamed_on_the_two_points_of_ones():
    situation = Situation(yacht.position(YAHTZEE, "55555"))
    objection = PRESENTER.objection(YACHT.judge().assess(situation, Score(Box.ONES)))
    assert objection.startswith("Coach: “Score Ones” gives up")


def test_rolling_on_from_another_yacht_is_told_of_the_extra_bonus():
    hint = PRESENTER.hint(Situation(yacht.position(YAHTZEE, "55555", card="yacht=50")))
    assert hint.lead[1] == "Rolling on risks the 100 extra for another yacht."


def test_a_hint_for_the_win_answers_the_move_that_points_would_choose():
    rules = yacht.load_rules()
    zeros = dict.fromkeys(rules.boxes[:-1], 0)
    position = yacht.Position(yacht.Card(rules, zeros), (4, 4, 5, 5, 6), 1)
    goal = Win.against([yacht.Card(rules, {**zeros, Box.CHANCE: 25})])
    lead = PRESENTER.hint(Situation(position, goal)).lead
    assert lead[1] == "“Score Chance” averages 0.5 more, but wins less often."


@pytest.mark.parametrize("seed", range(3))
def test_under_any_rules_hints_lead_with_words_and_objections_give_nothing_away(seed):
    random = Random(seed)
    table = yacht.play(random_rules(YACHT, random), players=1 + seed % 2, seed=seed)
    while not table.is_over:
        situation = situation_in(table.view, 150 if seed else None)
        move = random.choice(table.view.legal_moves())
        verdict = YACHT.judge().assess(situation, move)
        assert not re.search(r"-\d|nan", " ".join(PRESENTER.hint(situation, including=move).lead))
        if verdict.is_costly:
            best = PRESENTER.label_in(situation, verdict.best)
            assert f"“{best}”" not in PRESENTER.objection(verdict)
        table.play(move)


@pytest.mark.parametrize(
    ("chance", "exact", "figure", "words"),
    [
        (1 / 3, True, "33.33%", "one time in three"),
        (1 / 3, False, "~33.3%", "about one time in three"),
        (0.52, True, "52.00%", "about half the time"),
        (1 / 36, True, "2.78%", "one time in 36"),
        (1e-5, True, "<0.01%", "less than one time in 1,000"),
        (0.99999, True, ">99.99%", "nearly every time"),
        (1, False, "~100%", "nearly every time"),
        (1, True, "100.00%", "every time"),
    ],
)
def test_chances_in_figures_and_in_words(chance, exact, figure, words):
    assert (chance_figure(chance, exact=exact), how_often(chance, exact=exact)) == (figure, words)


@pytest.mark.parametrize("width", [50, 80])
@pytest.mark.parametrize("opponents", [0, 1])
def test_korean_hints_keep_each_name_with_its_figure(width, opponents):
    position = yacht.position(yacht.load_rules("clubhouse"), "22355")
    situation = Situation(position, *[Win.against([position.card])] * opponents)
    with speaking("ko"):
        hint = PRESENTER.hint(situation, most=None)
        lines = drawn(hint, width)
    assert max(map(cell_len, lines)) <= width
    for phrase in (phrase for line in hint.lines for phrase in line.why.split(", ")):
        assert any(phrase in line for line in lines)


@pytest.mark.parametrize(("room", "moves"), [(5, 3), (6, 3), (7, 4)])
def test_a_short_hint_gives_up_its_asides_before_its_moves(room, moves):
    position = yacht.position(YAHTZEE, "12234")
    hint = PRESENTER.hint(Situation(position, Win.against([position.card])))
    lines = drawn(hint, room=room)
    assert lines[0] == hint.lead[0]
    for line, advice in zip(lines[-moves:], hint.lines[:moves], strict=True):
        assert line.startswith(advice.label)


@pytest.mark.parametrize("room", range(3, 9))
def test_a_hint_fits_its_room_and_keeps_the_best_move_and_the_players(room):
    position, move = yacht.position(YAHTZEE, "22355"), Score(Box.YACHT)
    hint = PRESENTER.hint(Situation(position, Win.against([position.card])), including=move)
    lines = drawn(hint, room=room, played=str(move))
    assert len(lines) <= room
    for label in hint.lines[0].label, "Score Yacht *":
        assert any(line.startswith(label) for line in lines)
