"""play yacht."""

from noripan.cli.parts import part
from noripan.match.setup import Setup


@part(
    examples=[
        "noripan play yacht --rules clubhouse --bot normal",
        "noripan play yacht --players 민수,지우 --real-dice",
    ]
)
def play(setup: Setup) -> Setup:
    return setup
