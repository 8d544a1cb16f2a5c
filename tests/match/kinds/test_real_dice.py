import pytest

from noripan import yacht
from noripan.core.errors import NoripanError
from noripan.match.backup import export_game, import_file
from noripan.match.match import Match
from noripan.match.setup import Setup, seats_for
from noripan.match.store.database import Store


def at_the_kitchen_table(store, bots=()):
    return Match.start(store, Setup(yacht.load_rules(), seats_for([], bots), real_dice=True))[0]


@pytest.mark.parametrize("typed", [(5, 1, 1), (1, 2, 5, 2, 1)])
def test_a_throw_is_the_dice_just_thrown_or_all_five(store, typed):
    match = at_the_kitchen_table(store)
    match.throw((2, 2, 3, 4, 6))
    match.play("keep 2 2")
    match.throw(typed)
    assert sorted(match.state.dice) == [1, 1, 2, 2, 5]


@pytest.mark.parametrize(
    ("typed", "cause"),
    [((1, 1), "the 3 dice"), ((2, 1, 1, 1, 1), "lack the dice you kept"), ((1, 1, 7), "1 to 6")],
)
def test_a_wrong_throw_changes_nothing(store, typed, cause):
    match = at_the_kitchen_table(store)
    match.throw((2, 2, 3, 4, 6))
    match.play("keep 2 2")
    with pytest.raises(NoripanError, match=cause):
        match.throw(typed)
    assert match.state.dice == Match.resume(store).state.dice == (2, 2)


def test_undo_takes_back_one_entry_at_a_time(store):
    match = at_the_kitchen_table(store)
    states = []
    for entry in [(2, 2, 3, 4, 6), "keep 2 2", (1, 1, 1), "score full-house", (6,) * 5]:
        states.append(match.state)
        match.play(entry) if isinstance(entry, str) else match.throw(entry)
    for state in reversed(states):
        match.undo()
        assert match.state == Match.resume(store).state == state
    with pytest.raises(NoripanError, match="nothing to undo"):
        match.undo()


def test_undo_does_not_reroll_a_bots_dice(store):
    match = at_the_kitchen_table(store, ["easy"])
    match.throw((1, 2, 3, 4, 6))
    cards = []
    for box in ("chance", "small-straight"):
        match.play(f"score {box}")
        while match.awaits_bot:
            match.play(match.bot_move())
        cards.append((match.state.cards[1], match.saved.chance))
        match.undo()
    assert cards[0] == cards[1]
    assert match.state.dice == (1, 2, 3, 4, 6)


def test_there_is_no_undo_where_the_computer_rolls(store):
    match, _ = Match.start(store, Setup(yacht.load_rules()))
    match.play("keep")
    with pytest.raises(NoripanError, match="real dice only"):
        match.undo()


def test_an_imported_game_goes_on_after_undoing_a_bots_turn(store, tmp_path):
    def score_then_let_the_bot_play(match):
        match.play("score yacht")
        while match.awaits_bot:
            match.play(match.bot_move())
        return match.state

    match = at_the_kitchen_table(store, ["easy"])
    match.throw([6] * 5)
    score_then_let_the_bot_play(match)
    other, file = Store(tmp_path / "other"), tmp_path / "game.jsonl"
    file.write_text(export_game(store, 1), encoding="utf-8")
    import_file(other, str(file))
    imported, states = Match.resume(other), []
    for _time in range(2):
        imported.undo()
        states.append(score_then_let_the_bot_play(imported))
    assert states[0] == states[1]
    other.close()
