"""The house edge of a rule set, and what each change from its preset adds or takes."""

from itertools import accumulate, pairwise

from msgspec import convert

from noripan import blackjack
from noripan.blackjack.rules import RULEBOOK, Rules
from noripan.locale import _
from noripan.present import words
from noripan.present.presenter import Edge, EdgeChange


def house_edge(rules: Rules, preset: str | None) -> Edge:
    """The changes are made one after another, so that their effects add up."""
    preset, changes = words.preset_and_changes(rules, preset)
    steps = accumulate(
        changes.items(),
        lambda before, change: before | dict([change]),
        initial=RULEBOOK.preset(preset),
    )
    # Not `from_settings`: a step may have a new smallest bet and still the old largest.
    edges = [-blackjack.solve(convert(step, Rules)).expected_return for step in steps]
    effects = [
        EdgeChange(
            key, words.change_name(rules, key, value), after - before, f"{after - before:+z.2%}"
        )
        for (key, value), (before, after) in zip(changes.items(), pairwise(edges), strict=True)
    ]
    return Edge(
        value=edges[-1],
        headline=_headline(edges[-1]),
        preset=_(RULEBOOK.presets[preset].title),
        preset_text=f"{edges[0]:z.2%}",
        changes=effects,
        note=_note(rules),
    )


def _headline(edge: float) -> str:
    if edge < 0:
        return _("House edge: {edge:.2%}, in your favour.", edge=edge)
    return _("House edge: {edge:.2%} of each opening bet.", edge=edge)


def _note(rules: Rules) -> str:
    if rules.decks == "infinite":
        return _("This is with the best play.")
    return _(
        "This is with the best play off the top of a full shoe. A chart played down to the cut "
        "card does worse, most of all with few decks."
    )
