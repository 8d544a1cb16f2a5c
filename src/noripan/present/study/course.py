"""Everyone's chances as scenes: through a reviewed game, and as they stand in a live one."""

from msgspec import Struct

from noripan.locale import _
from noripan.match.kinds.judge import Chances, Review, Swing
from noripan.match.setup import Setup
from noripan.present import words
from noripan.present.chances import chance_figure, chance_title
from noripan.present.games import presenter_of


class Share(Struct, frozen=True):
    name: str
    chance: float
    figure: str


class WinBar(Struct, frozen=True):
    title: str
    shares: list[Share]
    """One for each seat."""


class ChanceLine(Struct, frozen=True):
    name: str
    chances: list[float]
    """At the start, and after each roll and move."""
    last: str


class TurningPoint(Struct, frozen=True):
    place: int
    """In the lines."""
    is_luck: bool
    cause: str
    when: str
    what: str
    change: str
    """In the reviewed seat's chance."""
    is_gain: bool


class Course(Struct, frozen=True):
    title: str
    lines: list[ChanceLine]
    """One for each seat."""
    rounds: list[int]
    """The round of each place in the lines."""
    decisions: list[int]
    """The place of each of the reviewed seat's decisions."""
    turning_points: list[TurningPoint]
    note: str


def win_bar(setup: Setup, chances: Chances) -> WinBar:
    title, target = chance_title(setup.habits.target), setup.habits.target
    names = words.seat_names(setup.seats) if target is None else [title]
    shares = [
        Share(name, chances.by_seat[seat], _figure(chances, seat))
        for seat, name in enumerate(names)
    ]
    return WinBar(title, shares)


def course_of(setup: Setup, review: Review) -> Course:
    swings = review.swings
    moments = [swings[0].before, *(swing.after for swing in swings)]
    is_exact = all(moment.exact for moment in moments)
    return Course(
        title=chance_title(setup.habits.target),
        lines=[
            ChanceLine(name, [each.by_seat[seat] for each in moments], _figure(moments[-1], seat))
            for seat, name in enumerate(words.seat_names(setup.seats))
        ],
        rounds=[swings[0].round, *(swing.round for swing in swings)],
        decisions=[
            place
            for place, swing in enumerate(swings, start=1)
            if swing.seat == review.seat and not (swing.is_luck or swing.step.by_bot)
        ],
        turning_points=[
            _turning_point(setup, review.seat, place + 1, swings[place])
            for place in review.turning_points()
        ],
        note="" if is_exact else _("~ marks an estimate. The last turns are exact."),
    )


def _turning_point(setup: Setup, seat: int, place: int, swing: Swing) -> TurningPoint:
    (frame,) = presenter_of(setup).frames([swing.step], setup.seats)
    return TurningPoint(
        place=place,
        is_luck=swing.is_luck,
        cause=_("luck") if swing.is_luck else _("choice"),
        when=_("Turn {turn}", turn=swing.round),
        what=frame.news,
        change=f"{_figure(swing.before, seat)} → {_figure(swing.after, seat)}",
        is_gain=swing.after.by_seat[seat] > swing.before.by_seat[seat],
    )


def _figure(chances: Chances, seat: int) -> str:
    return chance_figure(chances.by_seat[seat], exact=chances.exact, decimals=0)
