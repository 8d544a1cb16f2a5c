"""Each game's presenter. Shared code finds it here, and never names a game."""

from collections.abc import Sequence

from noripan.core.steps import Step
from noripan.match.kinds import kind_of
from noripan.match.kinds.judge import AnyRules
from noripan.match.match import Match
from noripan.present.blackjack.presenter import BlackjackPresenter
from noripan.present.presenter import Presenter
from noripan.present.scenes import Frame, Scene
from noripan.present.yacht.presenter import YachtPresenter

PRESENTERS: dict[str, Presenter] = {"blackjack": BlackjackPresenter(), "yacht": YachtPresenter()}


def presenter_for(rules: AnyRules) -> Presenter:
    return PRESENTERS[kind_of(rules).name]


def scene_of(match: Match) -> Scene:
    return presenter_for(match.setup.rules).scene(match.state, match.setup.seats)


def frames_of(match: Match, steps: Sequence[Step]) -> list[Frame]:
    return list(presenter_for(match.setup.rules).frames(steps, match.setup.seats))
