"""play yacht."""

from click import Option
from msgspec.structs import replace

from noripan.cli.options import whole_number
from noripan.cli.parts import part
from noripan.locale import N_
from noripan.match.setup import Setup


@part(
    Option(
        ["--target"],
        metavar="N",
        callback=whole_number(),
        help=N_("Yacht: play alone to score at least this much. The coach goes by that chance."),
    ),
    examples=[
        "noripan play yacht --rules clubhouse --bot normal",
        "noripan play yacht --players 민수,지우 --real-dice",
        "noripan play yacht --target 250 --coach",
    ],
)
def play(setup: Setup, target: int | None) -> Setup:
    return replace(setup, habits=replace(setup.habits, target=target))
