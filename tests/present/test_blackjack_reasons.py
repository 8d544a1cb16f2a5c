"""The blackjack coach's sentences: that they argue for the best move, and that they are true."""

import random
import re

import pytest

from noripan import blackjack
from noripan.blackjack import Action, Bet, Phase, load_rules, position
from noripan.match.kinds.blackjack import BLACKJACK
from noripan.present.games import presenter_for
from tests.random_rules import random_rules

CASINO = load_rules("casino", surrender="late")
PRESENTER = presenter_for(CASINO)


@pytest.mark.parametrize(
    ("hand", "upcard", "best", "reason"),
    [
        ("10 6", "7", "Hit", "“Hit” loses less often than “Stand”: 68% against 74%."),
        ("10 3", "5", "Stand", "“Stand” wins more often than “Hit”: 42% against 35%."),
        ("10 8", "10", "Stand", "often than “Hit”"),
        ("A 7", "9", "Hit", "One more card cannot bust you"),
        ("5 6", "6", "Double", "64% against 30%, so twice the bet earns more than “Hit”."),
        ("8 8", "7", "Split", "each hand wins 50% of the time, against 27% for “Hit”."),
        ("8 8", "10", "Split", "Each hand wins 34% of the time and loses 56%, and together"),
        ("9 9", "6", "Split", "56% against 37%, so two bets earn more than “Stand”."),
        ("10 10", "6", "Stand", "“Stand” loses less often than “Split”: 10% against 39%."),
        ("5 5", "10", "Hit", "lose more often than they win: 42.9% against 42.7%."),
        ("10 6", "10", "Surrender", "“Hit” wins 20% of the time and loses 74%, which costs more"),
    ],
)
def test_a_hint_argues_for_the_best_move(hand, upcard, best, reason):
    (lead,) = PRESENTER.hint(position(CASINO, hand, upcard)).lead
    assert lead.startswith(f"“{best}” is best.")
    assert reason in lead


def test_the_best_move_is_set_against_the_one_that_was_played():
    view = position(CASINO, "10 6", "7")
    assert "“Double” would put" in PRESENTER.hint(view, including=Action.DOUBLE).lead[0]
    assert PRESENTER.hint(view, including=Action.HIT).lead == PRESENTER.hint(view).lead


def test_an_objection_does_not_name_the_best_move():
    verdict = BLACKJACK.judge().assess(position(CASINO, "10 6", "7"), Action.STAND)
    assert PRESENTER.objection(verdict) == (
        "Coach: there is a better move. “Stand” wins 26% of the time and loses 74%. "
        "On average that gives up 6.8% of your bet."
    )


def test_a_game_without_bets_counts_a_cost_in_wins():
    verdict = BLACKJACK.judge().assess(position(load_rules("house"), "10 9", "7"), Action.HIT)
    assert PRESENTER.objection(verdict).endswith(f"gives up {verdict.cost:.2f} wins.")


@pytest.mark.parametrize("dealer_peeks", [True, False])
def test_insurance_wins_as_often_as_an_unseen_card_is_a_ten(dealer_peeks):
    rules = load_rules("casino", decks=1, bets=False, dealer_peeks=dealer_peeks)
    view = blackjack.play(rules, deal="K A 6").view
    insured = blackjack.chances(view)[Action.INSURE]
    assert (insured.win, insured.tie, insured.lose) == pytest.approx((15 / 49, 0, 34 / 49))
    assert PRESENTER.hint(view).lead[0].endswith("one time in three, and here it is only 31%.")


def decisions(rules, rng):
    table = blackjack.play(rules, seed=rng.getrandbits(32))
    for _ in range(60):
        view = table.view
        if view.phase in (Phase.PLAYING, Phase.INSURANCE, Phase.SURRENDER):
            yield view
            table.play(rng.choice(view.actions))
        elif Action.RESTART in view.actions:
            table.play(Action.RESTART)
        else:
            table.play(Bet(rules.min_bet) if view.phase is Phase.BETTING else Action.AGAIN)


@pytest.mark.parametrize("seed", range(12))
def test_each_comparison_runs_the_way_that_its_words_say(seed):
    rng = random.Random(seed)
    compared = 0
    for view in decisions(random_rules(BLACKJACK, rng), rng):
        for move in view.actions:
            (lead,) = PRESENTER.hint(view, including=move).lead
            if found := re.search(r"(more|less) often.*?([\d.]+)% against [<>]?([\d.]+)%", lead):
                assert (float(found[2]) > float(found[3])) == (found[1] == "more"), lead
                compared += 1
    assert compared
