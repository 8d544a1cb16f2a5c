"""Every table that random play reaches can be drawn, and fits."""

from io import StringIO

import pytest
from rich.cells import cell_len
from rich.console import Console

from noripan import blackjack, yacht
from noripan.locale import speaking
from noripan.match.kinds.blackjack import BLACKJACK
from noripan.match.kinds.yacht import YACHT
from noripan.match.setup import seats_for
from noripan.present.blackjack.table import board as blackjack_board
from noripan.present.games import presenter_for
from noripan.present.yacht import board as yacht_board
from noripan.terminal.games import board_for
from tests.test_contract import random_game


def lines_of(picture, width):
    console = Console(file=StringIO(), width=width, force_terminal=True, color_system=None)
    console.print(picture, soft_wrap=True)
    return console.file.getvalue().splitlines()


@pytest.mark.parametrize("seed", range(10))
@pytest.mark.parametrize("kind", [BLACKJACK, YACHT], ids=["blackjack", "yacht"])
def test_random_tables_fit_a_terminal(kind, seed):
    setup, steps = random_game(kind, seed)
    with speaking("ko" if seed % 2 else "en"):
        for step in steps[:: 1 if kind is BLACKJACK else 25]:
            scene = presenter_for(setup.rules).scene(step.after, setup.seats)
            lines = lines_of(board_for(setup.rules).draw_table(scene, 80), 80)
            assert max(map(cell_len, lines)) <= 80
            assert len(lines) <= 17
            assert lines_of(board_for(setup.rules).draw_position(scene, 40), 40)


def test_a_long_hand_is_fanned_with_every_rank_in_sight():
    table = blackjack.play(blackjack.load_rules(), deal="10 2 8 2 2 3 3 6")
    table.play("stand")
    lines = lines_of(
        board_for(table.view.rules).draw_table(blackjack_board.scene(table.view), 80), 80
    )
    assert lines[3].startswith("│2 │2 │2 │3 │3 │6 ")


@pytest.mark.parametrize(("language", "names"), [("en", "Ea1 Ea2"), ("ko", "초1 초2")])
def test_bots_of_one_level_keep_their_numbers_in_narrow_columns(language, names):
    game = yacht.play(yacht.load_rules("yahtzee"), players=6, deal="55555").view
    with speaking(language):
        scene = yacht_board.scene(game, seats_for("abcd", ["easy", "easy"]))
        lines = lines_of(board_for(game.rules).draw_table(scene, 80), 80)
    assert any(names in line for line in lines)


@pytest.mark.parametrize("language", ["en", "ko"])
def test_a_jokers_notes_are_shown_whole(language):
    rules = yacht.load_rules("yahtzee")
    position = yacht.position(rules, "55555", card="yacht=50,fives=20")
    with speaking(language):
        scene = yacht_board.scene(yacht.Game((position.card,), 0, position.dice), seats_for([]))
        lines = lines_of(board_for(rules).draw_table(scene, 80), 80)
    beside_the_dice = " ".join(line[51:].strip() for line in lines[1:7])
    assert len(scene.notes) == 2
    assert " ".join(scene.notes) in beside_the_dice


def test_six_players_and_a_large_box_keep_the_card_side_by_side():
    table = yacht.play(
        yacht.load_rules("clubhouse", boxes={"yacht": 1000}), players=6, deal="66666"
    )
    lines = lines_of(
        board_for(table.view.rules).draw_table(
            yacht_board.scene(table.view, seats_for("abcdef")), 80
        ),
        80,
    )
    assert any("Fives" in line and "+1000" in line for line in lines)


@pytest.mark.parametrize("language", ["en", "ko"])
def test_five_seats_that_all_split_leave_room_for_a_hint(language):
    rules = blackjack.load_rules("casino", decks="infinite")
    seats = seats_for([f"{'가' * 31}{number}" for number in range(5)])
    game = blackjack.Game.start(rules, players=5)
    for _seat in seats:
        game = game.apply(blackjack.Bet(200))
    while game.phase is not blackjack.Phase.SETTLED:
        view = game.view()
        if not view.actions:
            game = game.apply_chance(
                "10" if len(view.hand.cards) > 1 and view.hand.from_split else "8"
            )
        else:
            game = game.apply(view.actions[3 if len(view.actions) == 4 else 0])
        with speaking(language):
            scene = presenter_for(rules).scene(game, seats)
            lines = lines_of(board_for(rules).draw_table(scene, 80), 80)
        assert len(lines) <= 14 and max(map(cell_len, lines)) <= 80
    assert [len(player.hands) for player in game.round.players] == [4] * 5
    assert all(f"…{number}" in "".join(lines) for number in range(5))
