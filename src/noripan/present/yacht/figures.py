"""What --json prints for Yacht."""

from collections.abc import Sequence

from msgspec import to_builtins

from noripan import yacht
from noripan.core.game import Advice
from noripan.match.setup import Setup
from noripan.present.figures import Figures, seat_name

PERCENTILES = (1, 5, 10, 25, 50, 75, 90, 95, 99)


def finished_game(game: yacht.Game, setup: Setup) -> Figures:
    target = setup.habits.target
    return {
        "players": [
            {
                "name": seat_name(seat),
                "bot": seat.bot,
                "boxes": {box: card.filled[box] for box in game.rules.boxes},
                "bonus": card.bonus,
                "extra_bonus": card.extra_bonus,
                "total": card.total,
            }
            for seat, card in zip(setup.seats, game.cards, strict=True)
        ],
        **({} if target is None else {"target": target}),
    }


def advice(moves: Sequence[Advice[yacht.Move]]) -> Figures:
    listed = [{"move": str(each.move), "value": each.value} for each in moves]
    chances = [each for each in moves if isinstance(each, yacht.ChanceAdvice)]
    if not chances:
        return {"moves": listed}
    with_points = [it | {"points": each.points} for it, each in zip(listed, chances, strict=True)]
    return {"moves": with_points, "exact": chances[0].exact}


def simulation(result: "yacht.Simulation") -> Figures:
    figures: Figures = to_builtins(result)
    return figures | {"percentiles": {each: result.percentile(each) for each in PERCENTILES}}
