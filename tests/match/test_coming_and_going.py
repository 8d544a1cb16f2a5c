"""A blackjack table whose players change between rounds, saved, reviewed and carried elsewhere."""

import json

import pytest

from noripan import blackjack
from noripan.core.errors import IllegalMove, MalformedInput
from noripan.match.backup import export_game, import_file
from noripan.match.kinds.blackjack import BLACKJACK
from noripan.match.match import Match
from noripan.match.setup import Seat, Setup, seats_for
from noripan.match.store.database import Store
from noripan.match.study.drill import Drill
from noripan.match.study.review import review_saved
from noripan.match.study.stats import stats_of_all

# Ann and the bot win a round. Then the bot wins another, and Bo hits 20 and busts.
DEAL = "10 10 7 10 10 10  10 10 7 10 10 10 5"


def play(match, *moves):
    for move in moves:
        match.play(move)
        while match.awaits_bot:
            match.play(match.bot_move())


def after_one_round(store):
    setup = Setup(blackjack.load_rules("casino", min_bet=5), seats_for(["Ann"], ["basic"]))
    match, _ = Match.start(store, setup, deal=DEAL)
    play(match, "bet 10", "stand")
    return match


def bo_takes_over(match):
    match.join(Seat("Bo"))
    play(match, "leave", "again", "bet 50", "hit")
    return match


def chips(match):
    return [standing.chips for standing in match.state.standings]


def test_a_resumed_table_has_everyone_with_their_own_chips(store):
    bo_takes_over(after_one_round(store))
    match = Match.resume(store)
    assert (match.present, chips(match)) == ((1, 2), [1010, 1010, 950])
    match.join(Seat("ANN"))
    assert (Match.resume(store).present, len(match.setup.seats)) == ((0, 1, 2), 3)


def test_each_person_has_their_own_review_and_stats(store):
    bo_takes_over(after_one_round(store))
    ann, bo = review_saved(store)[1]
    assert (ann.seat, ann.result, ann.rounds, ann.cost) == (0, 1, 1, 0)
    assert (bo.seat, bo.result, bo.rounds, [each.round for each in bo.decisions]) == (2, -1, 1, [2])
    stats = {each.player: each for each in stats_of_all(store)}
    assert {name: (each.rounds, each.average) for name, each in stats.items()} == {
        "Ann": (1, 1),
        "Bo": (1, -1),
    }


def test_the_bots_leave_with_the_last_person(store):
    match = after_one_round(store)
    play(match, "leave")
    assert match.is_over


def test_a_seat_is_taken_only_through_join(store):
    match = after_one_round(store)
    with pytest.raises(IllegalMove):
        match.play("join")
    with pytest.raises(IllegalMove, match="already at the table"):
        match.join(Seat("ann"))
    with pytest.raises(MalformedInput, match="Two players"):
        match.join(Seat("Ann", guest=True))
    assert len(Match.resume(store).setup.seats) == len(match.state.standings) == 2


def test_an_import_brings_the_latecomers(store, tmp_path):
    match, other, file = after_one_round(store), Store(tmp_path / "other"), tmp_path / "game.jsonl"
    file.write_text(export_game(store, 1))
    assert import_file(other, str(file)).added == 1
    bo_takes_over(match)
    file.write_text(export_game(store, 1))
    assert import_file(other, str(file)).extended == 1
    imported = Match.resume(other)
    assert (imported.state, imported.setup.seats) == (match.state, match.setup.seats)
    other.close()


@pytest.mark.parametrize(
    "change", [lambda seats: seats[:2], lambda seats: [*seats, {"late": True}]]
)
def test_a_record_whose_seats_do_not_match_its_log_is_refused(store, tmp_path, change):
    bo_takes_over(after_one_round(store))
    record = json.loads(export_game(store, 1))
    file = tmp_path / "game.jsonl"
    file.write_text(json.dumps(record | {"seats": change(record["seats"])}))
    with pytest.raises(MalformedInput, match="seats"):
        import_file(store, str(file))


def test_whoever_leaves_without_a_bet_has_played_no_game(store):
    bo_takes_over(after_one_round(store))
    match = after_one_round(store)
    match.join(Seat("Bo"))
    play(match, "leave", "leave")
    assert {each.player: each.games for each in stats_of_all(store)} == {"Ann": 2, "Bo": 1}


def test_each_person_is_drilled_on_their_own_mistakes(store, tmp_path):
    def hands_asked_again(store):
        asked = {
            name: Drill(store, BLACKJACK, player=name).next_question() for name in ("Ann", "Bo")
        }
        return {
            name: each.position.hand.total for name, each in asked.items() if each.is_own_mistake
        }

    match = bo_takes_over(after_one_round(store))
    match.join(Seat("Ann"))
    assert hands_asked_again(store) == {"Bo": 20}
    other, file = Store(tmp_path / "other"), tmp_path / "game.jsonl"
    file.write_text(export_game(store, 1))
    import_file(other, str(file))
    assert hands_asked_again(other) == {"Bo": 20}
    other.close()


def test_a_move_that_a_bot_makes_for_someone_is_not_their_mistake(store):
    match = after_one_round(store)
    play(match, "again", "bet 10")
    match.play_as_bot("hit")
    match.play(match.bot_move())
    assert review_saved(store)[1][0].bot_cost > 1
    assert not Drill(store, BLACKJACK, player="Ann").next_question().is_own_mistake
