"""From the analysis of a shoe to its chart: each row's moves, by their average over its hands."""

from collections import defaultdict
from collections.abc import Mapping
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

import numpy as np

from noripan.blackjack.chart import ROWS, Cell, Chart, row_of, total_row_of
from noripan.blackjack.chart.grid import LONG_ROWS
from noripan.blackjack.engine.moves import Action
from noripan.blackjack.exact import kernels
from noripan.blackjack.exact.analysis import Analysis
from noripan.blackjack.exact.lattice import EXAMPLES, KIND_ARRAY
from noripan.blackjack.exact.rule_arrays import MOVES
from noripan.blackjack.exact.solver import FIRST_HANDS, Deals, analyse
from noripan.blackjack.rules import Rules

Cells = dict[tuple[str, str], Cell]


def chart_from(by_upcard: Mapping[str, Deals], rules: Rules) -> Chart:
    chart = Chart(_first_moves(by_upcard))
    if not rules.charlie:
        return chart
    return Chart({**chart.cells, **_later_moves(chart, by_upcard, rules.charlie)})


class Footnote(NamedTuple):
    """A total that is best played against its cell once it has so many cards."""

    row: str
    upcard: str
    fewest: int
    most: int | None
    move: Action


@lru_cache(maxsize=64)
def footnotes(rules: Rules) -> tuple[Footnote, ...]:
    """None under Charlie, where the number of cards matters enough to have rows of its own."""
    if rules.charlie:
        return ()
    by_upcard = analyse(rules)
    cells = Chart(_first_moves(by_upcard)).cells
    best = {upcard: _hit_or_stand(deals.analysis) for upcard, deals in by_upcard.items()}
    found = []
    for (row, upcard), cell in cells.items():
        moves = {
            cards: move for (at, cards), move in best[upcard].items() if at == row and cards > 2
        }
        for move, run in groupby(sorted(moves), moves.get):
            sizes = list(run)
            if move is not cell[-1]:
                most = None if sizes[-1] == max(moves) else sizes[-1]
                found.append(Footnote(row, upcard, sizes[0], most, moves[sizes[0]]))
    return tuple(found)


def _first_moves(by_upcard: Mapping[str, Deals]) -> Cells:
    # A pair counts towards its total only where nothing else makes that total.
    members, pairs = defaultdict(list), {}
    for place, hand in enumerate(FIRST_HANDS):
        members[row_of(hand)].append(place)
        if hand.is_pair:
            pairs[total_row_of(hand)] = [place]
    cells: Cells = {}
    for upcard, deals in by_upcard.items():
        for row in ROWS:
            places = members.get(row) or pairs[row]
            values = (deals.chances[places, None] * deals.values[places]).sum(axis=0)
            moves = MOVES[:-1] if row not in members else MOVES
            ranked = sorted(zip(moves, values, strict=False), key=lambda each: -each[1])
            cells[row, upcard] = [move for move, value in ranked if value > -np.inf]
    return cells


def _later_moves(chart: Chart, by_upcard: Mapping[str, Deals], charlie: int) -> Cells:
    """A row for each total and number of cards that is played unlike one card fewer."""
    best = {upcard: _hit_or_stand(deals.analysis) for upcard, deals in by_upcard.items()}
    so_far = {place: cell[-1] for place, cell in chart.cells.items()}
    cells: Cells = {}
    for long_row, (row, cards) in LONG_ROWS.items():
        moves = {up: best[up].get((row, cards), so_far[row, up]) for up in best}
        if cards < charlie and any(move is not so_far[row, up] for up, move in moves.items()):
            cells |= {(long_row, up): [move] for up, move in moves.items()}
            so_far |= {(row, up): move for up, move in moves.items()}
    return cells


def _hit_or_stand(analysis: Analysis) -> dict[tuple[str, int], Action]:
    """For each total's row and number of cards that the shoe can supply."""
    ways = analysis.ways_to_draw()
    hands = np.flatnonzero(ways)
    leads = analysis.values[hands, kernels.HIT] - analysis.values[hands, kernels.STAND]
    ways_by_kind = np.bincount(KIND_ARRAY[hands], ways[hands])
    lead_by_kind = np.bincount(KIND_ARRAY[hands], ways[hands] * leads)
    return {
        (total_row_of(hand), len(hand.cards)): Action.HIT
        if lead / ways > kernels.TIE
        else Action.STAND
        for hand, ways, lead in zip(EXAMPLES, ways_by_kind, lead_by_kind, strict=False)
        if ways
    }
