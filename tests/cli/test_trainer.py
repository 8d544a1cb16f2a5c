"""play blackjack --count, and drill counting."""

import json
import re

import pytest

PLAY = "play blackjack --rules casino --count hi-lo"
# Two 17s push. Then 16 meets a ten at a count of exactly 0.
SIXTEEN = "--deal '9 8 8 9  10 10 4 7 2 10'"
THREE_PUSHES = f"--deal '{'10 ' * 12}'"


def test_the_count_is_hidden_until_it_is_asked_for(noripan):
    played = f"{PLAY} --deal '5 6 4 K'"
    assert "Running count" not in noripan(played, "10").out
    out = noripan(played, "10", "count").out
    assert "Running count +3 · True count 0" in out  # and not the hole card's -1
    assert "0 before this round, then 5(+1) 4(+1) 6(+1)" in out
    assert "About 0 of 6 decks gone" in out
    assert "cards in the shoe" not in out
    assert "러닝 카운트 +3" in noripan("resume --lang ko", "카운트").out


def test_the_table_asks_for_the_count_and_stats_keep_the_answer(noripan):
    rounds = ["", "s"] * 3
    assert "Right! Running count -12" in noripan(f"{PLAY} {THREE_PUSHES}", *rounds, "-12").out
    out = noripan(f"{PLAY} {THREE_PUSHES}", *rounds, "twelve", "4", "n").out
    assert "'twelve' is not a count" in out
    assert "It is -12, not +4." in out
    assert "Thanks for playing" in out
    assert re.search(r"The count at the table +2 +50%", noripan("stats").out)


def test_the_coach_goes_by_the_indices_and_the_ramp(noripan):
    typed = ["50", "n", "?", "10", "s", "", "h", "?", "h", "n", "s"]
    out = noripan(f"{PLAY} --coach --ramp 1,2,4 {SIXTEEN}", *typed).out
    assert "more than your ramp bets" in out
    assert "1 (≤ 0), 2 (+1), 4 (≥ +2)" in out
    assert "16 v 10: “Stand” at 0 or more, “Hit” below. The true count is 0." in out
    assert "at this count, “Hit” is not the play" in out


def test_a_counted_game_is_reviewed_exported_and_drilled(noripan, tmp_path, monkeypatch):
    noripan(f"{PLAY} --ramp 1,2,4 {SIXTEEN}", "10", "s", "50", "h", "h")
    noripan("drill counting --only conversion", "99", "99")
    (review,) = noripan("review --json").objects
    graded = [(each["played"], each["best"], each["grade"]) for each in review["decisions"]]
    assert graded[2] == ("bet 50", "bet 10", "blunder")
    assert graded[4][:2] == ("hit", "stand")
    assert re.search(r"count 0 +Bet 50 +Bet 10 +blunder", noripan("review").out)
    stats, backup = noripan("stats --json").objects, tmp_path / "backup.jsonl"
    assert stats[1]["skills"][0]["attempts"] == 2
    backup.write_text(noripan("export").out, encoding="utf-8")

    monkeypatch.setenv("NORIPAN_HOME", str(tmp_path / "elsewhere"))
    assert [noripan(f"import {backup}").status for _twice in range(2)] == [0, 0]
    assert noripan("review --json").objects == [review]
    assert noripan("stats --json").objects == stats
    (asked,) = noripan("drill counting --only indices --json", "s").objects
    assert asked == {
        "skill": "indices",
        "hand": ["10", "4", "2"],
        "upcard": "10",
        "count": 0,
        "given": "stand",
        "answer": "stand",
        "right": True,
        "own_mistake": True,
    }


@pytest.mark.parametrize("field", [{"name": "\x1b[2J"}, {"system": "\x1b[2J"}, {"seconds": -1}])
def test_a_wrong_timed_answer_is_not_imported(noripan, tmp_path, field):
    noripan("drill counting --only cards", "0")
    (record,) = noripan("export").objects
    record["attempt"] |= field
    (tmp_path / "bad.jsonl").write_text(json.dumps(record), encoding="utf-8")
    assert "Nothing was imported" in noripan(f"import {tmp_path / 'bad.jsonl'}").err


def test_the_drill_follows_the_system_last_played_or_practised(noripan):
    assert "Hi-Lo · Casino" in noripan("drill counting --only cards", "0").out
    noripan("play blackjack --rules casino --count zen --deal '10 10 10 10'", "10", "s")
    assert "Zen · Casino" in noripan("drill counting --only cards").out
    noripan("drill counting --only cards --count ko", "0")
    assert "KO · Casino" in noripan("drill counting --only cards").out


def test_a_table_without_bets_is_counted_too(noripan):
    out = noripan("play blackjack --set decks=1 --count ko --deal '5 6 7 K'", "c", "?").out
    assert "Running count +3\n" in out
    assert "The running count is +3." in out


@pytest.mark.parametrize(
    ("command", "problem"),
    [
        ("play blackjack --count hi-lo", "An infinite deck cannot be counted"),
        ("play blackjack --rules casino --ramp 1,2", "--ramp needs a counting system"),
        (f"{PLAY} --ramp 1,2 --bet 5", "but not both"),
        (f"{PLAY} --set bets=false --ramp 1,2", "no use for a ramp"),
        (f"{PLAY} --ramp 1,2 --ramp-from {10**30}", "go up to 1,000,000"),
        ("play yacht --count hi-lo", "--count is for Blackjack only"),
        ("drill counting --rules house", "An infinite deck cannot be counted"),
        ("drill counting --count ko --only conversion", "needs no true count"),
        ("drill countng", "Did you mean 'counting'?"),
        ("drill blackjack --count hi-lo", "--count is for `drill counting` only"),
        ("drill blackjack --only sofft", "Did you mean 'soft'?"),
        ("drill blackjack --rules house --only pairs", "no splitting"),
        ("drill yacht --only soft", "cannot be limited"),
    ],
)
def test_what_cannot_be_done_is_refused_with_the_reason(noripan, command, problem):
    run = noripan(command)
    assert run.status == 2
    assert problem in run.err
    assert noripan("history --json").objects == []


def test_pairs_are_drilled_under_casino_rules_where_the_last_played_have_no_splitting(noripan):
    assert "p split" in noripan("drill blackjack --only 페어").out


def test_a_count_that_was_shown_is_not_asked_for_again_on_resuming(noripan):
    played = noripan(f"{PLAY} --bet 10 {THREE_PUSHES}", *["stand", "y"] * 2, "stand", "0")
    assert "What is the running count?" in played.out
    assert "What is the running count?" not in noripan("resume").out


def test_long_rules_leave_the_counting_drill_its_question_number(noripan):
    changes = "--set decks=2 --set surrender=late --set dealer_hits_soft_17=true"
    out = noripan(f"drill counting --only conversion --rules casino {changes}").out
    assert "Question 1 · True count · Hi-Lo · Casino (" in out


def test_a_drill_left_at_once_gives_no_score(noripan):
    assert "right." not in noripan("drill counting --only conversion").out
