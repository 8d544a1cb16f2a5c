"""The chance of reaching a target from an empty card, exactly."""

import numpy as np
from msgspec import Struct

from noripan.core.display import OneRow
from noripan.core.errors import MalformedInput
from noripan.core.numeric.batches import Progress
from noripan.core.numeric.kernels import thread_count
from noripan.locale import _
from noripan.yacht.engine.card import Card
from noripan.yacht.exact.mean import solved
from noripan.yacht.positions import check_target
from noripan.yacht.rules import RulesOrSource, load_rules
from noripan.yacht.winning.solver import chance_solver
from noripan.yacht.winning.tables import stages
from noripan.yacht.winning.tables.filling import Filling, first_turn_table

MOST_BYTES = 4 * 10**9


class TargetSolution(OneRow, Struct, frozen=True):
    target: int
    chance: float
    """With the best play for the target."""
    chance_playing_for_points: float


def solve_target(
    rules: RulesOrSource, target: int, threads: int | None = None, progress: Progress | None = None
) -> TargetSolution:
    """The chance of a final total of at least `target`. `progress` is told the work done, and
    its total."""
    rules = load_rules(rules)
    check_target(target)
    threads = thread_count(threads)
    solved(rules, threads)
    solver = chance_solver(rules)
    empty, need = solver.arrays.state(Card(rules)), min(target, solver.arrays.most_points + 1)
    planned = stages.for_one_need(solver.reach([empty]), need)
    sizes = np.array([stage.cells for stage in planned])
    _check_memory(int((sizes[1:] + sizes[:-1]).max()) * np.float32().nbytes)
    done, total = 0, 2 * int(sizes.sum())

    def report(cells: int) -> None:
        nonlocal done
        done += cells
        if progress:
            progress(done, total)

    def chance(filling: Filling) -> float:
        table = first_turn_table(planned, filling)
        return min(float(table.chances(np.array([empty]), np.array([need]))[0]), 1.0)

    filling = Filling(solver.ends, solver.arrays.state_count, None, threads, report)
    best = chance(filling)
    return TargetSolution(target, best, min(chance(filling._replace(means=solver.means)), best))


def _check_memory(needed: int) -> None:
    if needed > MOST_BYTES:
        raise MalformedInput(
            _(
                "This target would take {needed:.1f} GB to solve under these rules, and the limit "
                "is {most:.0f} GB. Try a lower target, or rules with smaller scores.",
                needed=needed / 1e9,
                most=MOST_BYTES / 1e9,
            )
        )
