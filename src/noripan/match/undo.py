"""Taking back an entry in a game with real dice."""

from msgspec.structs import replace

from noripan.core.errors import IllegalMove
from noripan.core.steps import AnyGame, Step, steps_one_by_one
from noripan.locale import _
from noripan.match.log import Chapter, fingerprint
from noripan.match.saved import Saved
from noripan.match.setup import Setup


def before_the_last_entry(game: Saved, chapter: Chapter) -> tuple[Saved, AnyGame, Chapter]:
    """The game, its state and its one chapter before a person last threw or moved."""
    setup, dice = game.setup, game.setup.kind.real_dice
    if dice is None or not setup.real_dice:
        raise IllegalMove(_("Undo is for games with real dice only."))
    steps = list(steps_one_by_one(chapter.first_state(setup), chapter.tokens))
    entries = [place for place, step in enumerate(steps) if _begins_entry(setup, step)]
    if not entries:
        raise IllegalMove(_("There is nothing to undo."))
    kept, dropped = entries[-1], steps[entries[-1] :]
    # The bots get the same dice again, so that undoing cannot reroll them.
    bots_dice = sum(
        step.move is None and setup.seats[dice.thrower(step.before)].bot is not None
        for step in dropped
    )
    chance = replace(game.chance, drawn=game.chance.drawn - bots_dice)
    tokens = [step.token for step in steps]
    undone = [
        fingerprint(tokens[:count])
        for count, step in enumerate(dropped, start=kept + 1)
        if not setup.draws_next(step.after)
    ]
    game = replace(game, chance=chance, undone=(*game.undone, *undone))
    return game, dropped[0].before, chapter.up_to(kept)


def _begins_entry(setup: Setup, step: Step) -> bool:
    turn = step.before.turn
    if isinstance(turn, int):
        return setup.seats[turn].bot is None
    return setup.is_players_throw(step.before)
