"""How accurate and how quick each player is at the skills that are timed."""

from collections.abc import Sequence
from contextlib import suppress
from statistics import fmean, median

from msgspec import Struct

from noripan.match.store import attempts
from noripan.match.store.attempts import Attempt
from noripan.match.store.database import Store
from noripan.match.store.errors import FAILURES
from noripan.match.study.trends import stretches

_LATELY = 20
_TREND_POINTS = 12
_FEWEST_IN_A_POINT = 5


class Skill(Struct, frozen=True):
    skill: str
    attempts: int
    accuracy: float
    """Lately, as is `seconds`."""
    seconds: float | None
    accuracy_trend: list[float]
    """Oldest first."""
    seconds_trend: list[float]


class Skills(Struct, frozen=True):
    player: str
    game: str
    system: str
    skills: list[Skill]


def skills_of_all(store: Store) -> list[Skills]:
    """The most recently practised first."""
    found: dict[tuple[str, str, str], Skills] = {}
    with store.reading() as database:
        rows = database.execute(
            "SELECT player, game, system, skill, count(*), max(at) AS latest FROM attempts"
            " GROUP BY player, game, system, skill ORDER BY latest DESC"
        )
        for player, game, system, skill, count, _latest in rows.fetchall():
            with suppress(*FAILURES):  # one damaged answer does not hide the other skills
                recent = attempts.latest(database, game, player, system, skill)
                empty = Skills(recent[0].name, game, system, [])
                found.setdefault((player, game, system), empty).skills.append(_skill(recent, count))
    return list(found.values())


def _skill(recent: Sequence[Attempt], count: int) -> Skill:
    rights = [float(each.is_right) for each in recent]
    times = [each.seconds for each in recent if each.seconds is not None]
    return Skill(
        skill=recent[0].skill,
        attempts=count,
        accuracy=fmean(rights[-_LATELY:]),
        seconds=median(times[-_LATELY:]) if times else None,
        accuracy_trend=[fmean(each) for each in _stretches(rights)],
        seconds_trend=[median(each) for each in _stretches(times)],
    )


def _stretches(values: Sequence[float]) -> list[Sequence[float]]:
    return stretches(values, _TREND_POINTS, _FEWEST_IN_A_POINT)
