"""However the lines of one game are added, undone and deleted, each round counts once."""

import pytest

from noripan import blackjack, yacht
from noripan.match import backup
from noripan.match.match import Match
from noripan.match.setup import Setup, seats_for
from noripan.match.store.database import Store
from noripan.match.store.games import archive
from noripan.match.store.games.branches import delete
from noripan.match.study.review import review_saved
from noripan.match.study.stats import stats_of_all
from tests.mishaps import run_sql

RULES = blackjack.load_rules("casino", insurance=False)


@pytest.fixture
def elsewhere(tmp_path):
    """Gives further stores."""
    stores = []

    def another():
        stores.append(Store(tmp_path / f"store-{len(stores)}"))
        return stores[-1]

    yield another
    for each in stores:
        each.close()


def exported(store):
    return list(backup.export_all(store))


def bring(lines, store):
    file = store.path.parent.parent / "games.jsonl"
    file.write_text("\n".join(lines), encoding="utf-8")
    backup.import_file(store, str(file))
    return store


def play_rounds(match, count, bet):
    """Up to the question after the last."""
    goal = match.state.rounds + count
    while match.state.rounds < goal:
        moves = {"betting": f"bet {bet}", "playing": "stand", "settled": "again"}
        match.play(moves[match.state.phase])
    return match


def rounds_counted(store):
    """By the stats, which the reviews must agree with."""
    stats = {each.player: each.rounds for each in stats_of_all(store)}
    with store.reading() as database:
        games = list(archive.ids_oldest_first(database))
    reviewed = [review.rounds for game in games for review in review_saved(store, game)[1]]
    assert sum(reviewed) == sum(stats.values())
    return stats


@pytest.fixture
def older(store, elsewhere):
    """The store gets 10 shared rounds, 1 more in game 1 and 3 in game 2. Gives a backup of 10."""
    match = play_rounds(Match.start(store, Setup(RULES))[0], 10, bet=1)
    lines = exported(store)
    other = bring(lines, elsewhere())
    play_rounds(match, 1, bet=2)
    play_rounds(Match.resume(other), 3, bet=3)
    bring(exported(other), store)
    assert rounds_counted(store) == {"": 14}
    return lines


def test_the_shared_rounds_stay_with_the_line_that_is_not_deleted(store, older):
    first = backup.export_game(store, 1)
    with store.writing() as database:
        delete(database, 1)
    assert rounds_counted(store) == {"": 13}
    assert stats_of_all(store)[0].decisions == len(review_saved(store, 2)[1][0].decisions)
    assert rounds_counted(bring(older, store)) == {"": 13}
    assert rounds_counted(bring([first], store)) == {"": 14}


def test_a_branch_exported_alone_brings_all_its_rounds(store, older, elsewhere):
    other = bring([backup.export_game(store, 2)], elsewhere())
    assert rounds_counted(bring(older, other)) == {"": 13}
    assert rounds_counted(bring(exported(store), other)) == {"": 14}


def test_mending_the_first_line_loses_no_shared_round(store, older):
    lines = exported(store)
    run_sql(store.path.parent, "UPDATE games SET seats = '{' WHERE id = 1")
    assert rounds_counted(bring(lines, store)) == {"": 14}


def test_a_backup_restores_the_lines_in_their_order(store, elsewhere):
    match = play_rounds(Match.start(store, Setup(RULES))[0], 2, bet=1)
    # A record holds whole microseconds, so its copy of this game seems to start earlier.
    run_sql(store.path.parent, "UPDATE games SET started = 1700000000.0000004")
    other = bring(exported(store), elsewhere())
    play_rounds(match, 1, bet=2)
    play_rounds(Match.resume(other), 2, bet=3)
    lines = exported(bring(exported(other), store))
    assert lines[0] == backup.export_game(store, 1)
    assert exported(bring(lines, elsewhere())) == lines


def test_lines_that_part_between_rounds_review_the_last_shared_one_once(store, elsewhere):
    setup = Setup(RULES, seats_for(["Ann", "Bo"]))
    match = play_rounds(Match.start(store, setup)[0], 2, bet=1)
    other = bring(exported(store), elsewhere())
    match.play("again")
    Match.resume(other).play("sit-out")
    assert rounds_counted(bring(exported(other), store)) == {"Ann": 2, "Bo": 2}
    play_rounds(Match.resume(store, 2), 1, bet=1)
    assert rounds_counted(store) == {"Ann": 2, "Bo": 3}


def test_a_branch_that_is_undone_past_its_parting_is_still_backed_up(store, elsewhere):
    match, _ = Match.start(store, Setup(yacht.load_rules(), real_dice=True))
    for dice, box in (([1] * 5, "ones"), ([2] * 5, "twos")):
        match.throw(dice)
        match.play(f"score {box}")
    other = bring(exported(store), elsewhere())
    match.throw([3] * 5)
    Match.resume(other).throw([4] * 5)
    branch = Match.resume(bring(exported(other), store), 2)
    for _entry in range(4):
        branch.undo()
    branch.play("score yacht")
    lines = exported(store)
    assert len(lines) == 2
    assert exported(bring(lines, elsewhere())) == lines


def test_importing_a_stores_own_backup_changes_nothing(store, elsewhere):
    """Not even where one line stands at a state that the other has taken back."""
    match, _ = Match.start(store, Setup(yacht.load_rules(), real_dice=True))
    match.throw([1] * 5)
    other = bring(exported(store), elsewhere())
    match.play("score ones")
    Match.resume(other).play("score yacht")
    branch = Match.resume(bring(exported(other), store), 2)
    branch.undo()
    branch.play("score ones")
    branch.undo()
    branch.play("score twos")
    lines = exported(store)
    assert exported(bring(lines, store)) == lines


def test_an_undo_keeps_the_drills_of_moves_that_still_stand(store):
    def drilled():
        stats_of_all(store)
        return set(run_sql(store.path.parent, "SELECT gist FROM lessons"))

    match, _ = Match.start(store, Setup(yacht.load_rules(), real_dice=True))
    match.throw([1, 2, 3, 4, 4])
    match.play("keep 1")
    first = drilled()
    match.throw([6] * 4)
    match.undo()
    for _turn in range(4):  # more blunders than are kept from one game
        match.throw([6] * 5 if match.state.kept == 0 else [6] * 4)
        while match.state.position.rerolls:
            match.play("keep")
            match.throw([6] * 5)
        match.play(next(move for move in match.state.legal_moves() if "score" in str(move)))
    assert len(first) == 1
    assert first < drilled()
