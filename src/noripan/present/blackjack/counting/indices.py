"""The list of indices, as a scene."""

from itertools import accumulate

from msgspec import Struct

from noripan.blackjack.counting import IndexChart, System
from noripan.blackjack.notation import title
from noripan.blackjack.rules import Rules
from noripan.locale import _
from noripan.present.blackjack.counting.labels import (
    ROUNDS_AN_HOUR,
    hand_label,
    signed,
    system_title,
    tags_in_words,
)


class IndexRow(Struct, frozen=True):
    rank: int
    hand: str
    index: str
    at_or_above: str
    below: str
    gain: str
    share: str
    """Of all the indices' gain, for this one and those before it."""


class IndicesScene(Struct, frozen=True):
    title: str
    notes: list[str]
    """The last is about the column of gains."""
    headings: list[str]
    """One for each field of a row."""
    rows: list[IndexRow]


def indices_scene(rules: Rules, chart: IndexChart, top: int | None = None) -> IndicesScene:
    """`top` cuts the list short."""
    all_gain = sum(each.gain for each in chart.indices)
    gains_so_far = accumulate(each.gain for each in chart.indices)
    rows = [
        IndexRow(
            rank=rank,
            hand=hand_label(each),
            index=signed(each.index),
            at_or_above=title(each.at_or_above),
            below=title(each.below),
            gain=f"{ROUNDS_AN_HOUR * each.gain:.4f}",
            share=f"{so_far / all_gain:.0%}" if all_gain else "",
        )
        for rank, (each, so_far) in enumerate(zip(chart.indices, gains_so_far, strict=True), 1)
    ]
    order = _("Learn them from the top: “So far” is how much of all their gain you then have.")
    gain = _("Gain is in units for 100 rounds, with bets that rise from 1 to 12 with the edge.")
    return IndicesScene(
        title=_("Indices · {system}", system=system_title(chart.system)),
        notes=[*_how_to_count(chart.system, chart.system.start(rules)), order, gain],
        headings=["", _("Hand"), _("Count"), _("At or above"), _("Below"), _("Gain"), _("So far")],
        rows=rows[:top],
    )


def _how_to_count(system: System, start: int) -> list[str]:
    tags = tags_in_words(system)
    return [
        _("Add up the tags of the cards seen since the shuffle ({tags}).", tags=tags),
        _("The count is that sum for each deck unseen, rounded down.")
        if system.is_balanced
        else _("The count is that sum itself, starting from {start}.", start=signed(start)),
    ]
