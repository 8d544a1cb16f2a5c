"""A game that shared code has never heard of works, given one line in each registry."""

from importlib import reload

import pytest

from noripan.cli.commands import analysis
from noripan.cli.games import PARTS
from noripan.match.kinds import KINDS, kind_of
from noripan.present.games import PRESENTERS
from noripan.terminal.games import SITTINGS
from tests.pig.adapters import PIG_PARTS, Pig, PigPresenter, PigSitting
from tests.pig.game import Rules

# What holding at 20 banks in a turn, on average.
A_TURN = 8.141794893727031


@pytest.fixture
def pig(monkeypatch):
    monkeypatch.setitem(KINDS, "pig", Pig())
    monkeypatch.setitem(PRESENTERS, "pig", PigPresenter())
    monkeypatch.setitem(SITTINGS, "pig", PigSitting)
    monkeypatch.setitem(PARTS, "pig", PIG_PARTS)
    # Commands gather the games' options on import, and a real game is registered before that.
    reload(analysis)
    yield
    monkeypatch.delitem(PARTS, "pig")
    reload(analysis)


def test_rules_of_no_known_game_are_an_error():
    with pytest.raises(TypeError, match="no game has rules"):
        kind_of(Rules(3))


def test_it_is_saved_resumed_exported_imported_and_reviewed(pig, noripan, tmp_path, monkeypatch):
    first = noripan("play pig --set turns=2 --deal '6 5 4 3'", "roll", "roll", "q")
    assert "noripan resume 1" in first.out
    rest = noripan("resume --json", "hold", "roll", "roll", "hold")
    assert "Pot 11" in rest.err
    assert rest.objects == [{"banked": [18]}]
    (reviewed,) = noripan("review --json").objects
    assert (reviewed["result"], reviewed["expected"]) == (18, pytest.approx(2 * A_TURN))
    flawed = [each for each in reviewed["decisions"] if each["cost"]]
    assert [(each["round"], each["best"]) for each in flawed] == [(1, "roll"), (2, "roll")]

    backup = tmp_path / "pig.jsonl"
    backup.write_text(noripan("export").out)
    monkeypatch.setenv("NORIPAN_HOME", str(tmp_path / "elsewhere"))
    assert noripan(f"import '{backup}' --json").objects[0]["added"] == 1
    assert noripan("review --json").objects == [reviewed]
    assert "Pot 11" in noripan("review").out
    assert "Pig" in noripan("history").out
    assert "When to hold" in noripan("stats").out
    (answer,) = noripan("drill pig --json", "roll").objects
    assert (answer["own_mistake"], answer["grade"]) == (True, "best")


def test_it_has_the_menu_bots_hints_and_the_coach(pig, noripan):
    menu = noripan("", "3", "?", "q").out
    assert "hold before you roll a 1" in menu
    assert "1 to 11" in menu
    assert "8.14" in menu
    typed = ("hold", "y")
    against = noripan("play 돼지 --set turns=1 --bot careful --coach --deal 4 --json", *typed)
    assert "That gives up 8.14." in against.err
    assert against.objects == [{"banked": [0, 4]}]
    assert "Careful bot" in noripan("history").out
    assert "Each player has 3 turns." in noripan("rules pig --rules house").out


def test_it_brings_its_own_options(pig, noripan):
    (advice,) = noripan("advise pig --pot 25 --json").objects
    assert advice["moves"][0] == {"move": "hold", "value": 25}
    assert noripan("solve pig --json").objects == [{"expected_score": pytest.approx(3 * A_TURN)}]
    assert "--pot is for Pig only" in noripan("advise yacht --dice 12345 --pot 2").err
    assert "--dice is for Yacht dice only" in noripan("advise pig --dice 12345").err
    (simulated,) = noripan("simulate pig --games 300 --seed 1 --json").objects
    assert simulated["mean"] == pytest.approx(3 * A_TURN, abs=4)
    assert "--games is for Yacht dice, Pig only" in noripan("simulate blackjack --games 5").err
