"""Each game's presenter. Shared code finds it here, and never names a game."""

from collections.abc import Sequence

from msgspec.structs import replace

from noripan.core.steps import Step
from noripan.match.kinds import kind_of
from noripan.match.kinds.judge import AnyRules
from noripan.match.match import Match
from noripan.match.setup import Setup
from noripan.present.blackjack.presenter import BlackjackPresenter
from noripan.present.presenter import Presenter
from noripan.present.scenes import Frame, Scene
from noripan.present.words import rules_name
from noripan.present.yacht.presenter import YachtPresenter

PRESENTERS: dict[str, Presenter] = {"blackjack": BlackjackPresenter(), "yacht": YachtPresenter()}


def presenter_for(rules: AnyRules) -> Presenter:
    return PRESENTERS[kind_of(rules).name]


def presenter_of(setup: Setup) -> Presenter:
    return presenter_for(setup.rules).of(setup)


def scene_of(match: Match) -> Scene:
    setup = match.setup
    return named(presenter_of(setup).scene(match.state, setup.seats), setup.rules, setup.preset)


def frames_of(match: Match, steps: Sequence[Step]) -> list[Frame]:
    setup = match.setup
    return [
        replace(frame, scene=named(frame.scene, setup.rules, setup.preset))
        for frame in presenter_of(setup).frames(steps, setup.seats)
    ]


def named(scene: Scene, rules: AnyRules, preset: str | None) -> Scene:
    """A scene is made from the rules alone, and knows only the nearest preset, not the chosen."""
    return replace(scene, rules=rules_name(rules, preset))
