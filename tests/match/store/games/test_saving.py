import sqlite3
from contextlib import closing
from random import Random

import pytest

from noripan import blackjack, yacht
from noripan.core.chance import CannotDeal
from noripan.match.kinds import KINDS
from noripan.match.match import Match
from noripan.match.setup import Mark, Setup
from noripan.match.store.database import Store
from noripan.match.store.errors import NoSuchGame, StaleMove, StoreError
from noripan.match.store.games import branches
from tests.playing import played, random_move
from tests.random_rules import random_rules

CASINO, YACHT = blackjack.load_rules("casino"), yacht.load_rules()


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("kind", KINDS.values(), ids=list(KINDS))
def test_a_resumed_game_has_the_same_luck_to_come(store, tmp_path, kind, seed):
    random = Random(seed)
    setup = Setup(random_rules(kind, random))
    unbroken, _ = Match.start(Store(tmp_path / "other"), setup, seed=seed)
    Match.start(store, setup, seed=seed)
    for _ in range(40):
        resumed = Match.resume(store, 1)
        assert resumed.state == unbroken.state
        if not unbroken.is_over:
            move = random_move(unbroken.state, random)
            assert resumed.play(move) == unbroken.play(move)


def test_resume_takes_the_unfinished_game_last_played(store):
    first = played(store, CASINO, Random(1), moves=3)
    played(store, YACHT, Random(1), moves=3)
    first.play(random_move(first.state, Random(1)))
    played(store, YACHT, Random(1))
    assert Match.resume(store).saved.id == first.saved.id


def test_a_stale_move_is_refused_and_the_match_catches_up(store, home):
    here, _ = Match.start(store, Setup(YACHT))
    there = Match.resume(Store(home))
    there.play("score chance")
    with pytest.raises(StaleMove):
        here.play("score yacht")
    assert here.state == there.state
    here.play("score yacht")
    assert list(Match.resume(store).state.cards[0].filled) == ["chance", "yacht"]


def test_a_hint_in_one_window_marks_the_game_and_leaves_the_other_free_to_move(store, home):
    here, _ = Match.start(store, Setup(YACHT))
    Match.resume(Store(home)).note_hint()
    here.play("keep")
    assert Match.resume(store).saved.marks == Mark.HINTS


def test_a_deleted_game_is_not_written_over_a_later_one(store):
    doomed, _ = Match.start(store, Setup(YACHT))
    with store.writing() as database:
        branches.delete(database, doomed.saved.id)
    later, _ = Match.start(store, Setup(YACHT))
    with pytest.raises(NoSuchGame):
        doomed.play("keep")
    assert Match.resume(store).state == later.state


def test_a_full_disk_stops_no_game_and_loses_nothing_once_there_is_room(store):
    random = Random(1)
    match = played(store, CASINO, random, moves=2)
    with store.reading() as database:
        database.execute("PRAGMA max_page_count = 1")
    for _ in range(300):
        match.play(random_move(match.state, random))
    assert "the disk is full" in match.save_problem
    unsaved = match.whole_log()
    store.close()
    match.play(random_move(match.state, random))
    assert match.save_problem is None
    assert Match.resume(store).whole_log()[: len(unsaved) - 1] == unsaved[:-1]
    assert Match.resume(store).state == match.state


def test_a_move_made_while_the_store_was_locked_is_saved_on_leaving(store):
    match, _ = Match.start(store, Setup(YACHT))
    with closing(sqlite3.connect(store.path)) as other_program:
        other_program.execute("BEGIN IMMEDIATE")
        match.play("score chance")
    assert "locked" in match.save_problem
    match.keep_saved()
    assert (match.save_problem, Match.resume(store).state) == (None, match.state)


def test_a_rematch_first_saves_the_end_of_the_last_game(store):
    rules = yacht.load_rules(rolls=1)
    match = played(store, rules, Random(1), moves=len(rules.boxes) - 1)
    with closing(sqlite3.connect(store.path)) as other_program:
        other_program.execute("BEGIN IMMEDIATE")
        match.play(random_move(match.state, Random(1)))
    match.rematch()
    assert Match.resume(store, match.saved.id).is_over


def run_sql(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as database:
        database.execute(statement)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path: path.write_bytes(b"not a database" * 100), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:9000]), "damaged"),
        (lambda path: run_sql(path, "PRAGMA application_id = 7"), "damaged"),
        (lambda path: run_sql(path, "PRAGMA user_version = 99"), "newer version"),
    ],
)
def test_a_damaged_or_newer_store_is_named_and_left_alone(store, spoil, cause):
    played(store, YACHT, Random(1), moves=2)
    store.close()
    spoil(store.path)
    before = store.path.read_bytes()
    with pytest.raises(StoreError, match=rf"games\.sqlite3.*{cause}"):
        Match.resume(store)
    assert cause in played(store, YACHT, Random(1)).save_problem
    store.close()
    assert store.path.read_bytes() == before


@pytest.mark.parametrize(
    "change",
    [
        "UPDATE chapters SET log = 'x'",
        "UPDATE games SET seats = '{'",
        "DELETE FROM chapters",
        "UPDATE games SET seats = '[]'",
        "UPDATE games SET marks = 'x'",
        "UPDATE games SET started = 1e300",
        "UPDATE rule_sets SET settings = '{}'",
    ],
)
def test_a_damaged_game_is_reported_as_that(store, change):
    played(store, YACHT, Random(1), moves=2)
    run_sql(store.path, change)
    with pytest.raises(StoreError, match="damaged"):
        Match.resume(store)


def test_a_deal_that_the_shoe_cannot_meet_is_reported_once_and_the_game_goes_on(store):
    match, _ = Match.start(store, Setup(blackjack.load_rules(decks=1)), deal="2 2 2 2 2")
    with pytest.raises(CannotDeal, match="asks for 2"):
        match.play("hit")
    assert Match.resume(store).play("hit")[1].token != "2"
