"""Any export restores the same history, stats and drills, and counts no round twice."""

import json

import pytest

from tests.cli.test_mishaps import BOXES, YACHT
from tests.mishaps import in_another_window, run_sql


@pytest.fixture
def machine(noripan, tmp_path, monkeypatch):
    """Moves to the machine of that name. `importing` names others whose exports to import."""

    def move_to(name, *, importing=()):
        files = []
        for other in importing:
            move_to(other)
            files.append(tmp_path / f"{other}.jsonl")
            files[-1].write_text(noripan("export").out)
        monkeypatch.setenv("NORIPAN_HOME", str(tmp_path / name))
        return [noripan(f"import {file} --json").objects[0] for file in files]

    return move_to


def without_ids(noripan, command):
    objects = noripan(f"{command} --json").objects
    for each in objects:
        for part in (each, *each.get("high_scores", ())):
            part.pop("id", None)
    return objects


def own_mistakes(noripan, drill):
    """Whether a drill opens with one."""
    return "got wrong before" in noripan(f"drill {drill} --seed 1").out


def test_an_export_restores_history_stats_drills_and_habits(noripan, machine):
    machine("old")
    noripan(f"{YACHT} --players Ann,Bo", *(box for box in BOXES for _player in "AB"), "n")
    noripan("play blackjack --rules casino --players Cy --deal 10,6,10,10,K", "10", "hit", "n")
    noripan("drill blackjack --players Cy", "stand")  # put right, so not due again today
    noripan("drill blackjack --players Di --seed 1", "hit")
    noripan("drill blackjack --players Di --seed 1", "stand")  # one of the two is wrong
    noripan("drill blackjack --players Di --seed 2", "hit")
    noripan("play blackjack --rules casino --bet 25 --coach --deal 10,6,10,10")
    drills = ["yacht --players Ann", "blackjack --players Cy", "blackjack --players Di"]

    def all_there_is():
        shown = [without_ids(noripan, command) for command in ("stats", "history")]
        return shown, [own_mistakes(noripan, drill) for drill in drills], noripan("export").out

    before = all_there_is()
    assert before[1] == [True, False, True]
    machine("new", importing=["old"])
    assert all_there_is() == before
    resumed = noripan("resume --json", "hit", "n", "stand", "y")
    assert "Coach:" in resumed.err
    assert resumed.objects[0]["hands"][0]["bet"] == 25


def test_an_export_with_drills_needs_no_solver(noripan):
    noripan("play yacht --players Ann,Bo --deal 66666", "ones")
    counted = "play blackjack --rules casino --count hi-lo --ramp 1,2,4"
    noripan(f"{counted} --deal '9 8 8 9  10 10 4 7 2 10'", "10", "s", "50", "h", "h")
    noripan("stats")
    exported = noripan("export")
    assert [bool(record["drills"]) for record in exported.objects] == [True, True]
    without_them = "import sys; sys.modules.update(numpy=None, numba=None)\n"
    assert in_another_window("export", before=without_them).out == exported.out


def test_the_size_limit_is_for_a_record_and_not_for_the_file(noripan, machine, tmp_path):
    noripan(YACHT, "ones")
    line = noripan("export").out.strip() + " " * 2**20 + "\n"
    (tmp_path / "large.jsonl").write_text(line * 65)
    machine("new")
    imported = noripan(f"import {tmp_path / 'large.jsonl'} --json")
    assert imported.objects == [{"added": 1, "extended": 0, "known": 64}]


@pytest.mark.parametrize("content", [b"", b"\r\n\n", b"\xef\xbb\xbf", b"\xff\xfe"])
def test_an_empty_file_is_an_error(noripan, tmp_path, content):
    (tmp_path / "empty.jsonl").write_bytes(content)
    imported = noripan(f"import {tmp_path / 'empty.jsonl'}")
    assert (imported.status, "is empty" in imported.err) == (2, True)


@pytest.mark.parametrize(
    ("game", "change"),
    [
        ("yacht", {"dice": [9, 9, 9, 9, 9]}),
        ("yacht", {"rerolls": 7}),
        ("blackjack", {"active": 3}),
        ("blackjack", {"upcard": "Z"}),
        ("blackjack", {"actions": ["hit", "again"]}),
    ],
)
def test_a_drill_position_that_cannot_be_asked_is_refused(noripan, tmp_path, game, change):
    if game == "yacht":
        noripan("play yacht --deal 66666", "ones")
    else:
        noripan("play blackjack --rules casino --deal 10,6,10,10,K", "10", "hit")
    noripan("stats")
    (record,) = noripan("export").objects
    (drill,) = record["drills"]
    drill["position"] = json.dumps(json.loads(drill["position"]) | change)
    (tmp_path / "edited.jsonl").write_text(json.dumps(record))
    assert "'position'" in noripan(f"import {tmp_path / 'edited.jsonl'}").err


def test_rounds_played_on_two_machines_count_once_each(noripan, machine):
    def play(command, bet, rounds, *then):
        # A "stand" where there is nothing to decide is refused, and the question asked again.
        noripan(command, *[bet, "stand", "y"] * rounds, *then)

    def rounds_and_high_scores():
        (stats,) = noripan("stats --json").objects
        return stats["rounds"], len(stats["high_scores"])

    machine("first")
    play("play blackjack --rules casino --set insurance=false", "1", 10)
    machine("second", importing=["first"])
    for name, bet in (("first", "2"), ("second", "3")):
        machine(name)
        play("resume", bet, 1, bet, "stand", "n")
    machine("first", importing=["second"])
    assert rounds_and_high_scores() == (14, 1)
    assert "in 2 rounds" in noripan("history").out
    assert "Over 2 rounds" in noripan("review 2").out
    assert machine("second", importing=["first"]) == [{"added": 1, "extended": 0, "known": 1}]
    assert rounds_and_high_scores() == (14, 1)
    assert machine("first", importing=["second"]) == [{"added": 0, "extended": 0, "known": 2}]
    machine("third", importing=["first", "second"])
    assert rounds_and_high_scores() == (14, 1)


@pytest.mark.parametrize("since", [[], ["12346"], ["12346", "chance"]], ids=len)
def test_a_typo_that_was_undone_does_not_come_back_from_a_backup(noripan, machine, since):
    machine("table")
    noripan("play yacht --real-dice", "11111", "yacht", "12345")
    machine("backup", importing=["table"])
    machine("table")
    noripan("resume", "undo", *since)
    (mended,) = noripan("export").objects
    assert machine("table", importing=["backup"]) == [{"added": 0, "extended": 0, "known": 1}]
    assert machine("backup", importing=["table"]) == [{"added": 0, "extended": 1, "known": 0}]
    for name in ("table", "backup"):
        machine(name)
        assert [record["log"] for record in noripan("export").objects] == [mended["log"]]


@pytest.mark.parametrize("damage", ["position = '{'", "position = '{}'", "streak = 'x'"])
def test_a_damaged_mistake_spoils_neither_its_game_nor_the_backup(
    noripan, machine, tmp_path, damage
):
    machine("old")
    noripan("play blackjack --rules casino --deal 10,6,10,10,K", "10", "hit", "n")
    for move in ("hit", "stand"):
        noripan("drill blackjack --players Di --seed 1", move)
    run_sql(tmp_path / "old", f"UPDATE lessons SET {damage}")
    assert machine("new", importing=["old"]) == [{"added": 1, "extended": 0, "known": 0}]
    assert own_mistakes(noripan, "blackjack")  # the coach has found it again


def test_a_backup_of_practice_alone_is_not_said_to_have_added_nothing(noripan, tmp_path):
    noripan("drill counting --only conversion", "99")
    (path := tmp_path / "practice.jsonl").write_text(noripan("export").out)
    assert "practice has been imported" in noripan(f"import '{path}'").out
