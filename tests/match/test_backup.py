import json
from random import Random

import pytest

from noripan import blackjack, yacht
from noripan.core.errors import MalformedInput
from noripan.match.backup import RECORD_LIMIT, Imported, import_file
from noripan.match.backup import export_all as export_lines
from noripan.match.match import Match
from noripan.match.setup import Habits, seats_for
from noripan.match.store.database import Store
from tests.playing import played, random_move


@pytest.fixture
def lines(store):
    played(store, yacht.load_rules("yahtzee"), Random(1), seats=seats_for(["민수", "<b>"]))
    played(store, blackjack.load_rules("casino", blackjack_pays="7:3"), Random(1), moves=40)
    return list(export_lines(store))


@pytest.fixture
def other(tmp_path):
    return Store(tmp_path / "other")


def import_lines(store, lines, encoding="utf-8", newline="\n"):
    path = store.path.parent.parent / "games.jsonl"
    path.write_text("\n".join(lines) + "\n", encoding=encoding, newline=newline)
    return import_file(store, str(path))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_games_survive_export_and_import_and_are_added_once(store, other, lines, encoding):
    unescaped = [json.dumps(json.loads(line), ensure_ascii=False) for line in lines]
    assert import_lines(other, ["", *unescaped, lines[0]], encoding, "\r\n") == Imported(2, 0, 1)
    assert list(export_lines(other)) == lines
    assert Match.resume(other).state == Match.resume(store).state
    assert import_lines(other, lines) == Imported(known=2)


def test_an_export_holds_nothing_of_the_luck_to_come(store, other, lines):
    assert " ".join(json.loads(lines[1])) == "format uid game rules seats marks started updated log"
    import_lines(other, lines)
    assert Match.resume(other).saved.chance.secret != Match.resume(store).saved.chance.secret


def play_on(store, seed):
    match, random = Match.resume(store), Random(seed)
    for _ in range(10):
        match.play(random_move(match.state, random))
    return match


def test_a_game_played_on_elsewhere_is_brought_up_to_date(store, other, lines):
    import_lines(other, lines)
    Match.resume(store).set_habits(Habits(bet=25))
    ahead = play_on(other, 1)
    assert import_lines(store, export_lines(other)) == Imported(extended=1, known=1)
    assert Match.resume(store).state == ahead.state
    assert Match.resume(store).setup.habits.bet == 25


def test_a_record_from_the_future_does_not_stay_the_latest_game(other, lines):
    import_lines(other, [json.dumps(json.loads(lines[1]) | {"updated": "2999-01-01T00:00:00Z"})])
    just_played = played(other, yacht.load_rules(), Random(1), moves=1)
    assert Match.resume(other).saved.id == just_played.saved.id


def test_a_game_played_on_in_both_places_is_kept_twice(store, other, lines):
    import_lines(other, lines)
    play_on(other, 1)
    play_on(store, 2)
    assert import_lines(store, export_lines(other)) == Imported(added=1, known=1)
    assert import_lines(store, export_lines(other)) == Imported(known=2)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"log": ["1", "1", "1", "1", "1", "keep 2"]}, r"Move 6, 'keep 2', is wrong. None of"),
        ({"log": ["1", "9"]}, r"Move 2, '9'"),
        ({"log": ["1", "1"]}, "middle of a deal or a roll"),
        ({"log": 5}, "'log' is missing or wrong"),
        ({"format": 3, "log": 5}, "newer version"),
        ({"game": "poker"}, "no game named"),
        ({"rules": {"rolls": 3}}, "straights is missing"),
        ({"seats": []}, "1 to 6 players"),
        ({"seats": [{"name": "a\x1b[2J"}]}, "control characters"),
        ({"seats": [{"name": " a"}, {"name": "A"}]}, "Two players"),
        ({"seats": [{"bot": "god"}]}, "no bot named"),
        ({"marks": ["x"]}, "'marks'"),
        ({"started": "0001-01-01T00:00:00Z"}, "'started'"),
    ],
)
def test_one_wrong_record_is_named_and_nothing_is_added(other, lines, change, cause):
    wrong = json.dumps(json.loads(lines[0]) | change)
    with pytest.raises(MalformedInput, match=f"line 2: .*{cause}"):
        import_lines(other, [lines[1], wrong])
    assert list(export_lines(other)) == []


def test_a_card_too_many_in_the_opening_deal_is_named(store, other):
    played(store, blackjack.load_rules("single-deck"), Random(1), moves=2, seats=seats_for("AB"))
    (record,) = map(json.loads, export_lines(store))
    record["log"] = ["bet 10", "bet 10", *"555556"]
    with pytest.raises(MalformedInput, match=r"Move 7, '5', is wrong. The shoe holds no"):
        import_lines(other, [json.dumps(record)])


def test_an_export_is_ascii_whatever_the_names(store):
    names = ["민수", 'é,"\\', "🎲"]
    played(store, yacht.load_rules(), Random(1), moves=1, seats=seats_for(names))
    (line,) = export_lines(store)
    assert line.isascii()
    assert [seat["name"] for seat in json.loads(line)["seats"]] == names


@pytest.mark.parametrize("line", ["{", "[1]", "{}", '{"a":' * 100_000], ids=range(4))
def test_lines_that_are_no_record(other, line):
    with pytest.raises(MalformedInput, match="line 1"):
        import_lines(other, [line])


def test_a_record_past_the_limit_is_refused(other, tmp_path):
    with (tmp_path / "huge").open("wb") as file:
        file.write(b'{"format":2')
        file.truncate(RECORD_LIMIT + 1)
    with pytest.raises(MalformedInput, match="64 MiB"):
        import_file(other, str(tmp_path / "huge"))
