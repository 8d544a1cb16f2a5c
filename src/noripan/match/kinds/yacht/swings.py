"""Everyone's chances through a game of Yacht."""

from collections.abc import Iterator, Sequence

from noripan import yacht
from noripan.core.game import CHANCE
from noripan.core.steps import Step
from noripan.match.kinds.judge import Chances, Swing
from noripan.match.kinds.yacht.goals import situation_in
from noripan.yacht import Game, Score


def chances_in(game: Game, target: int | None) -> Chances:
    found = yacht.win_chances(game, target=target)
    return Chances(found.by_seat, found.exact)


def swings_of(steps: Sequence[Step[Game]], target: int | None) -> Iterator[Swing]:
    """One for each move, and one for each whole roll."""
    if not steps:
        return
    before = chances_in(steps[0].before, target)
    for step in steps:
        if step.move is None and step.after.turn is CHANCE:
            continue
        after = chances_in(step.after, target)
        if isinstance(step.move, Score) and step.after.turn is not None:
            after = _as_advised(step, target, before, after)
        seat = step.before.seat
        yield Swing(step, seat, len(step.before.cards[seat].filled) + 1, before, after)
        before = after


def _as_advised(step: Step[Game], target: int | None, before: Chances, after: Chances) -> Chances:
    """Between turns an estimate may give way to a better one, which is no doing of the player's."""
    seat, advice = step.before.seat, situation_in(step.before, target).advise()
    own = next(each.value for each in advice if each.move == step.move)
    others = 1 - after.by_seat[seat]
    if others < 1e-6:
        return after
    chances = [chance / others * (1 - own) for chance in after.by_seat]
    chances[seat] = own
    return Chances(tuple(chances), before.exact)
