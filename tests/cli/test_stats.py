"""History and stats tell the truth."""

import json

import pytest

from tests.cli.test_backups import own_mistakes
from tests.cli.test_mishaps import BOXES, YACHT

WON, LOST = "K,10,Q,7", "K,10,7,Q"


@pytest.fixture
def finish(noripan, tmp_path):
    """Adds a finished and unmarked casino game of these bets and deals."""

    def finish(*rounds):
        noripan("play blackjack --rules casino", "q")
        (record,) = noripan(f"export {finish.count + 1}").objects
        noripan(f"delete {finish.count + 1}")
        finish.count += 2
        chips, log = 1000, []
        for bet, cards in rounds:
            chips += bet if cards == WON else -bet
            log += [f"bet {bet}", *cards.split(","), "stand", "again" if chips else "restart"]
            chips = chips or 1000
        (tmp_path / "game").write_text(json.dumps(record | {"log": [*log[:-1], "leave"]}))
        assert noripan(f"import {tmp_path / 'game'}").status == 0

    finish.count = 0
    return finish


def test_a_game_with_chips_shows_them_and_ranks_by_them(noripan, finish):
    finish((10, WON), (10, WON), (200, LOST))
    finish((10, LOST), (100, WON))
    assert "-180 chips in 3 rounds" in noripan("history").out
    games = noripan("history --json").objects
    assert [(game["scores"], game["chips"]) for game in games] == [([0], [90]), ([1], [-180])]
    (stats,) = noripan("stats --json").objects
    assert (stats["chips"], stats["average"]) == (-90, 0.2)
    assert [(high["score"], high["chips"]) for high in stats["high_scores"]] == [(0, 90), (1, -180)]
    assert all(figure in noripan("stats").out for figure in ("+90 chips", "+0.200 bets"))


def test_a_fresh_start_wins_no_chips(noripan, finish):
    finish((1000, LOST), (10, WON))
    assert "-990 chips in 2 rounds" in noripan("history").out


def test_a_game_without_chips_names_its_unit(noripan):
    noripan("play blackjack --deal K,10,Q,7", "stand", "n")
    assert "+1 bet in 1 round" in noripan("history").out
    assert noripan("history --json").objects[0]["chips"] is None


def test_a_table_left_before_any_bet_is_no_game(noripan, finish):
    finish((10, WON))
    noripan("play blackjack --rules casino", "q")
    noripan("play yacht --real-dice", "q")
    assert [stats["games"] for stats in noripan("stats --json").objects] == [1]
    assert len(noripan("history --json").objects) == 1
    noripan("resume", "12345")
    assert len(noripan("history --json").objects) == 2


def test_an_unfinished_game_is_no_high_score(noripan):
    noripan("play blackjack", "stand", "y", "stand")
    assert noripan("stats --json").objects[0]["high_scores"] == []


def test_a_name_is_one_player_however_it_is_spelt(noripan):
    noripan("play yacht --players Ann --deal 66666", "ones")
    noripan("play yacht --players ann", "twos")
    assert [(each["player"], each["games"]) for each in noripan("stats --json").objects] == [
        ("Ann", 2)
    ]
    assert own_mistakes(noripan, "yacht --players ANN")


@pytest.mark.parametrize(("first", "second"), [(1, 2), (2, 1)])
def test_a_mistake_stays_in_the_drills_until_its_last_game_is_deleted(noripan, first, second):
    for _game in range(2):
        noripan("play blackjack --rules casino --deal 10,6,10,10,K", "10", "hit", "n")
        noripan("stats")
    noripan(f"delete {first}")
    assert own_mistakes(noripan, "blackjack")
    noripan(f"delete {second}")
    assert not own_mistakes(noripan, "blackjack")


def test_stats_count_wins_losses_and_ties_against_each_opponent(noripan):
    def play(names, *faces):
        """Each player throws five of their face every turn."""
        deal = "".join(face * 5 for face in faces) * len(BOXES)
        typed = [box for box in BOXES for _face in faces]
        noripan(f"{YACHT} --players {names} --deal {deal}", *typed, "n")

    play("Ann,Bo,Cy", "5", "6", "5")
    play("bo,Ann", "1", "2")
    noripan(f"{YACHT} --players Ann --bot easy --deal {'6666611111' * len(BOXES)}", *BOXES, "n")
    noripan(f"{YACHT} --players Ann,Bo", "ones", "ones")
    (ann,) = [each for each in noripan("stats --json").objects if each["player"] == "Ann"]
    assert ann["opponents"] == [
        {"name": "Bo", "bot": None, "wins": 1, "losses": 1, "ties": 0},
        {"name": "Cy", "bot": None, "wins": 0, "losses": 0, "ties": 1},
        {"name": "easy bot", "bot": "easy", "wins": 1, "losses": 0, "ties": 0},
    ]
    assert "Easy bot: won 1 · lost 0 · tied 0" in noripan("stats").out


@pytest.mark.parametrize(
    "game",
    ["yacht", "yacht --players Ann,Bo", "blackjack --rules casino", "blackjack --deal 5,5,5,5"],
)
def test_a_review_before_any_move_says_only_that(noripan, game):
    noripan(f"play {game}")
    lines = [line for line in noripan("review 1").out.splitlines() if line and "Review" not in line]
    assert set(lines) == {"There is no move to review."}


def test_a_review_of_rounds_without_a_decision_has_no_grades(noripan):
    noripan("play blackjack --rules casino --deal A,5,K,5", "10", "n")
    out = noripan("review").out
    assert "You had no move to choose. Over 1 round" in out
    assert "blunder" not in out.lower()
