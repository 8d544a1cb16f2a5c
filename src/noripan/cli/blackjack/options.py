"""The options that go with --count in both play and simulate."""

from click import Option

from noripan.cli.options import whole_number
from noripan.locale import N_

COUNTING_OPTIONS = (
    Option(
        ["--top"],
        metavar="N",
        callback=whole_number(0),
        help=N_("With --count: keep only the N most valuable indices."),
    ),
    Option(
        ["--ramp"],
        metavar="1,2,4…",
        help=N_(
            "With --count: the units to bet at a count of 0 or less, at 1, and so on. 0 sits out."
        ),
    ),
    Option(
        ["--ramp-from"],
        metavar="N",
        callback=whole_number(),
        help=N_("With --ramp: the count of its first bet, in place of 0."),
    ),
)
