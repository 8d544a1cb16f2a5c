"""Whole games through a pipe."""

import subprocess
import sys

import pytest
from rich.cells import cell_len

from noripan import blackjack
from noripan.core.errors import IllegalMove
from noripan.yacht import load_rules

BOXES = [str(box) for box in load_rules().boxes]


def test_a_blackjack_round_as_json(noripan):
    run = noripan('play blackjack --json --deal "10 9 6 7 K"', "y", "n")
    assert (run.status, len(run.objects)) == (0, 1)
    assert (
        run.objects[0].items()
        >= {
            "net": -1,
            "hands": [{"cards": ["10", "6", "K"], "total": 26, "bet": 1, "outcome": "bust"}],
            "dealer": {"cards": ["9", "7"], "total": 16},
        }.items()
    )
    assert "The dealer shows 9 7 (16). You bust with 26." in run.err


def test_the_hole_card_stays_down_until_the_round_ends(noripan):
    assert "Q" not in noripan('play blackjack --deal "2 9 3 Q 4"', "h").out.replace("Quit", "")


def test_a_drawn_21_is_announced_as_21(noripan):
    out = noripan('play blackjack --deal "10 9 6 7 5"', "h").out
    assert "21! You win." in out
    assert "blackjack" not in out


def test_enter_repeats_the_last_bet_and_bad_bets_are_asked_again(noripan):
    deal = "10 9 10 9 " * 3
    typed = ["", "s", "y", "nan", "-5", "1e9", "5000", "1,000", "s", "y", "", "s", "n"]
    run = noripan(f'play blackjack --rules casino --json --deal "{deal}"', *typed)
    assert [(each["hands"][0]["bet"], each["chips"]) for each in run.objects] == [
        (10, 1010),
        (1000, 2010),
        (1000, 3010),
    ]
    assert run.err.count("\n! ") == 4


def test_a_fixed_bet_is_not_asked_for_until_it_cannot_be_met(noripan):
    deal = "10 10 7 9 " * 3
    typed = ["s", "y", "400", "s", "y", "s", "n"]
    run = noripan(f'play blackjack --rules casino --bet 600 --json --deal "{deal}"', *typed)
    assert [each["chips"] for each in run.objects] == [400, 0, 400]
    assert "Start afresh" in run.err


@pytest.mark.parametrize("language", ["en", "ko"])
def test_a_whole_yacht_game_as_json(noripan, language):
    run = noripan(f"play yacht --json --lang {language} --deal {'22355' * 13}", *BOXES, "n")
    (player,) = run.objects[0]["players"]
    assert player["boxes"] == dict.fromkeys(BOXES, 0) | {
        "twos": 4,
        "threes": 3,
        "fives": 10,
        "chance": 17,
    }
    assert (player["name"], player["bonus"], player["extra_bonus"], player["total"]) == (
        "player",
        0,
        0,
        34,
    )


def test_wrong_lines_change_nothing(noripan):
    wrong = ["6", "222", "22355", "zzz", "x" * 5000, "undo", "help"]
    clean = noripan("play yacht --json --seed 3 --deal 22355", "2 2", *BOXES, "n")
    noisy = noripan("play yacht --json --seed 3 --deal 22355", *wrong, "2 2", "ones", *BOXES, "n")
    assert noisy.objects == clean.objects != []
    assert "1,000 characters" in noisy.err
    assert "already filled" in noisy.err


def test_playing_again_with_a_seed_is_a_new_game_that_repeats(noripan):
    typed = [*BOXES, "y", *BOXES, "n"]
    first, second = noripan("play yacht --json --seed 1", *typed).objects
    assert first != second
    assert noripan("play yacht --json --seed 1", *typed).objects == [first, second]


def test_quit_and_resume_make_the_same_game(noripan):
    whole = noripan("play yacht --json --seed 5", *BOXES).objects
    assert "noripan resume 2" in noripan("play yacht --seed 5", *BOXES[:4], "ㅂ").out
    assert noripan("resume --json", *BOXES[4:]).objects == whole
    assert noripan("resume").status == noripan("resume 2").status == 2


def test_only_declining_another_round_finishes_blackjack(noripan):
    noripan('play blackjack --deal "A 9 K 7"')
    assert noripan("history --json").objects[0]["finished"] is False
    assert noripan("resume --json", "n").objects == []
    assert noripan("history --json").objects[0]["finished"] is True


def test_real_dice_with_a_mistyped_roll_and_box(noripan):
    typed = ["11111", "undo", "66655", "ch", "무르기", "666", "66", "ya"]
    typed += [line for box in BOXES if box != "yacht" for line in ("12346", box)]
    (player,) = noripan("play yacht --real-dice --json", *typed).objects[0]["players"]
    assert (player["boxes"]["yacht"], player["boxes"]["chance"]) == (50, 16)


def test_bots_play_their_turns_aloud(noripan):
    run = noripan("play yacht --bot easy --bot perfect --seed 1 --json", *BOXES, "n")
    assert [player["bot"] for player in run.objects[0]["players"]] == [None, "easy", "perfect"]
    assert run.err.count("Perfect bot scored") == 13


def test_a_hint_gives_moves_and_reasons_and_marks_the_game(noripan):
    out = noripan("play yacht --deal 23456", "?").out
    assert "Score Large Straight" in out
    assert "30 now" in out
    assert noripan("history --json").objects[0]["marks"] == ["hints", "deal"]


def test_the_coach_offers_a_rethink_only_for_a_costly_move(noripan):
    deal = "10 6 10 10 K"
    run = noripan(f'play blackjack --coach --json --deal "{deal}"', "h", "n", "s", "n")
    assert run.objects[0]["net"] == 1
    assert run.err.count("n rethink") == 1
    assert (
        noripan(f'play blackjack --coach --json --deal "{deal}"', "h", "y").objects[0]["net"] == -1
    )


def test_the_coach_advises_on_insurance(noripan):
    out = noripan('play blackjack --rules casino --bet 10 --deal "10 A 9 7"', "?").out
    assert out.index("No insurance") < out.index("Take insurance")
    assert "31%" in out


def test_review_is_a_word_at_the_last_prompt(noripan):
    run = noripan("play yacht --seed 1", *BOXES, "복기", "n")
    assert "Perfect play averages 206.7, your dice were worth" in run.out
    assert run.out.count("Play again?") == 2


@pytest.mark.parametrize("language", ["en", "ko"])
def test_six_players_with_long_names_fit_the_width(noripan, language):
    names = ",".join(f"{'가나다' * 5}[red]{n}" for n in range(6))
    out = noripan(f"play yacht --rules yatzy --lang {language} --players {names}", "ch").out
    table = [line for line in out.splitlines() if "·" in line or "│" in line]
    assert max(map(cell_len, table)) <= 80
    assert "[red]0" in out


def test_the_menu_starts_and_continues_games(noripan):
    assert "no unfinished game" in noripan("", "3").out
    assert "Turn 1 of 13" in noripan("", "2", "ch").out
    assert "Turn 2 of 13" in noripan("", "3").out
    assert "Dealer" in noripan("--lang en", "블랙잭").out


def test_a_game_that_cannot_be_saved_says_so_and_goes_on(noripan, home):
    home.write_text("a file where the folder should be")
    run = noripan("play yacht --json", *BOXES, "n")
    assert (run.status, len(run.objects)) == (0, 1)
    assert run.err.count("not being saved") == 2  # at the start, and on leaving


@pytest.mark.parametrize("game", ["blackjack", "yacht"])
def test_plain_play_imports_neither_numpy_nor_numba(game):
    command = [sys.executable, "-X", "importtime", "-m", "noripan", "play", game]
    run = subprocess.run(
        command, input=b"\xff\xfe\nn\n" + "\n".join(BOXES).encode(), capture_output=True
    )
    assert run.returncode == 0
    assert b"noripan.terminal" in run.stderr
    assert b"numpy" not in run.stderr
    assert b"numba" not in run.stderr


def test_a_bet_or_an_empty_line_at_play_again_starts_the_next_round(noripan):
    deal = "10 9 10 9 " * 3
    typed = ["25", "s", "5000", "２０", "s", "", "s", "n"]
    run = noripan(f'play blackjack --rules casino --json --deal "{deal}"', *typed)
    assert [(each["player"], each["chips"]) for each in run.objects] == [
        ("player", 1025),
        ("player", 1045),
        ("player", 1065),
    ]
    assert run.err.count("\n! ") == 1


@pytest.mark.parametrize(
    ("join", "out", "leave"), [("JOIN  Cy", "sit out", "n"), ("참가 Cy", "쉬기", "떠나기")]
)
def test_people_and_a_bot_come_and_go_at_blackjack(noripan, join, out, leave):
    deal = "10 10 10 7 10 10 10 10 " + "10 10 7 10 10 10"
    first = ["10", "20", "s", "s", "join", join, "join cy", out, leave, "q"]
    run = noripan(
        f'play blackjack --rules casino --players A,B --bot basic --json --deal "{deal}"', *first
    )
    assert run.err.count("\n! ") == 2
    resumed = noripan("resume --json", "30", "s", "n", "n")
    assert [(each["player"], each["chips"]) for each in run.objects + resumed.objects] == [
        ("A", 1010),
        ("B", 1020),
        ("basic bot", 1001),
        ("basic bot", 1002),
        ("Cy", 1030),
    ]
    assert noripan("history --json").objects[0]["finished"]


def test_early_surrender_is_asked_before_the_dealers_blackjack_shows(noripan):
    command = 'play blackjack --rules casino --set surrender=early --json --deal "10 A 6 K"'
    run = noripan(command, "10", "?", "y", "n")
    assert run.objects[0]["net"] == -0.5
    assert "Play on" in run.err


@pytest.mark.parametrize(
    ("first", "second"), [("500", 500), ("700", 300), ("1,000", 1000)], ids=["all", "rest", "fresh"]
)
@pytest.mark.parametrize("going_on", [["y", ""], [""]])
def test_through_a_pipe_an_empty_line_repeats_even_a_bet_of_every_chip(
    noripan, first, second, going_on
):
    command = f'play blackjack --rules casino --json --deal "{"10 10 7 9 " * 2}"'
    assert noripan(command, first, "s", *going_on, "s").objects[1]["hands"][0]["bet"] == second


def test_chips_below_the_smallest_bet_are_not_called_none(noripan):
    command = 'play blackjack --rules casino --set min_bet=25 --deal "10 10 7 9"'
    short, broke = noripan(command, "990", "s").out, noripan(command, "1000", "s").out
    assert "You have less than the smallest bet, 25." in short
    assert "out of chips" in broke and "out of chips" not in short
    table = blackjack.play(blackjack.load_rules("casino", min_bet=25), deal="10 10 7 9")
    table.play("bet 990")
    table.play("stand")
    with pytest.raises(IllegalMove, match="cannot cover the smallest bet"):
        table.play("again")


def test_a_loss_too_small_for_two_decimals_is_not_called_zero(noripan):
    out = noripan("play yacht --seed 1", "?").out
    assert "<0.01" in out and "-0.00" not in out
