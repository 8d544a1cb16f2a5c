"""One line of an export: a game, a position from a drill, or a timed answer."""

import json
import re
import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from functools import lru_cache
from sqlite3 import Row
from typing import Annotated, Generic, TypeVar

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from noripan.core.chance import Chance
from noripan.core.errors import MalformedInput
from noripan.core.rules.rulebook import Settings
from noripan.core.typed import quoted
from noripan.locale import _
from noripan.match.kinds import kind_named, kind_of, rules_from_text
from noripan.match.kinds.judge import AnyRules
from noripan.match.log import Chapter, read_log
from noripan.match.saved import Branch, Saved
from noripan.match.setup import MARK_NAMES, Habits, Handover, Mark, Seat, Setup, read_name
from noripan.match.store.attempts import Attempt
from noripan.match.store.lessons import UNREADABLE, Lesson, Schedule

FORMAT_VERSION = 2

_YEARS = range(1971, 3000)  # what every platform's clock can show

_NOT_ASCII = re.compile(r"[^\x00-\x7f]+")

_Uid = Annotated[str, Meta(min_length=1, max_length=64)]
_LAST_MOMENT = 2**35
_Moment = Annotated[datetime, Meta(tz=True)]
_Count = Annotated[int, Meta(ge=0, lt=2**31)]

LogT = TypeVar("LogT", list[str], msgspec.Raw)


class DrillEntry(Struct, omit_defaults=True):
    player: str
    position: str
    streak: _Count
    due: _Moment | None
    as_of: _Moment
    round: _Count = 0

    @property
    def schedule(self) -> Schedule:
        due = None if self.due is None else min(max(self.due.timestamp(), 0), _LAST_MOMENT)
        return Schedule(self.streak, due, _past(self.as_of))


class _Versioned(Struct, omit_defaults=True):
    format: Annotated[int, Meta(ge=1)]


class _Head(_Versioned):
    drill: msgspec.Raw = msgspec.Raw()
    attempt: msgspec.Raw = msgspec.Raw()


class GameRecord(_Versioned, Generic[LogT]):
    uid: _Uid
    game: str
    rules: Settings
    seats: tuple[Seat, ...]
    marks: list[str]
    started: _Moment
    updated: _Moment
    log: LogT
    preset: Annotated[str, Meta(pattern=r"^[\w-]{1,64}\Z")] | None = None
    habits: Habits | None = None
    handovers: tuple[Handover, ...] = ()
    undone: tuple[str, ...] = ()
    branch_of: _Uid | None = None
    drills: tuple[DrillEntry, ...] = ()


class DrillRecord(_Versioned):
    game: str
    rules: Settings
    drill: DrillEntry


class AttemptRecord(_Versioned):
    game: str
    attempt: Attempt


def game_line(game: Saved, chapters: Iterable[Chapter], lessons: Sequence[Row]) -> str:
    """The secret behind chance stays behind."""
    setup = game.setup
    kind, settings = _checked_kind_and_settings(setup)
    record = GameRecord(
        format=FORMAT_VERSION,
        uid=game.uid,
        game=kind,
        rules=settings,
        seats=setup.seats,
        marks=[MARK_NAMES[mark] for mark in game.marks],
        started=_moment(game.started),
        updated=_moment(game.updated),
        log=_log_as_json(chapters),
        preset=setup.preset,
        habits=None if setup.habits == Habits() else setup.habits,
        handovers=setup.handovers,
        undone=game.undone,
        branch_of=game.branch.of if game.branch else None,
        drills=tuple(_sound_entries(setup.rules, lessons)),
    )
    return _line(record)


def drill_lines(rules: AnyRules, lessons: Iterable[Row]) -> Iterator[str]:
    for entry in _sound_entries(rules, lessons):
        yield _line(DrillRecord(FORMAT_VERSION, kind_of(rules).name, rules.settings(), entry))


def attempt_line(game: str, attempt: Attempt) -> str:
    return _line(AttemptRecord(FORMAT_VERSION, game, attempt))


def read_line(line: str) -> GameRecord[list[str]] | DrillRecord | AttemptRecord:
    try:
        head = msgspec.json.decode(line, type=_Head)
        if head.format > FORMAT_VERSION:
            raise MalformedInput(_("This record is from a newer version of noripan. Upgrade."))
        if len(head.attempt):
            return msgspec.json.decode(line, type=AttemptRecord)
        if len(head.drill):
            return msgspec.json.decode(line, type=DrillRecord)
        return msgspec.json.decode(line, type=GameRecord[list[str]])
    except msgspec.ValidationError as error:
        field = re.search(r"`\$\.([^`]+)`$|field `([^`]+)`", str(error))
        if field is None:
            raise MalformedInput(_("This is not a game record.")) from error
        raise _bad_field(field[1] or field[2]) from error
    except (msgspec.DecodeError, RecursionError) as error:
        raise MalformedInput(_("This is not one whole line of JSON.")) from error


def rules_in(record: GameRecord[list[str]] | DrillRecord) -> AnyRules:
    return rules_from_text(record.game, msgspec.json.encode(record.rules).decode())


def game_in(record: GameRecord[list[str]]) -> tuple[Saved, list[Chapter]]:
    """Checked by replaying it."""
    _check_fields(record)
    marks = Mark(sum(mark for mark, name in MARK_NAMES.items() if name in record.marks))
    seats = tuple(replace(seat, name=seat.name and read_name(seat.name)) for seat in record.seats)
    setup = Setup(
        rules=rules_in(record),
        seats=seats,
        real_dice=Mark.REAL_DICE in marks,
        habits=record.habits or Habits(),
        handovers=record.handovers,
        preset=record.preset,
    )
    setup.check()
    chapters, state = read_log(setup, record.log)
    if setup.draws_next(state):
        raise MalformedInput(_("The log stops in the middle of a deal or a roll."))
    if len(state.returns()) != len(seats):
        raise _bad_field("seats")
    game = Saved(
        uid=record.uid,
        setup=setup,
        marks=marks,
        chance=Chance.start(),
        totals=tuple(setup.kind.totals(state)),
        finished=state.turn is None,
        started=_past(record.started),
        updated=_past(record.updated),
        undone=record.undone,
        branch=Branch(record.branch_of) if record.branch_of else None,
    )
    return game, chapters


def attempt_in(record: AttemptRecord) -> tuple[str, Attempt]:
    """With its game."""
    name = record.attempt.name
    return kind_named(record.game).name, replace(record.attempt, name=name and read_name(name))


def lesson_in(entry: DrillEntry, rules: AnyRules) -> Lesson:
    try:
        return Lesson.of(entry.player, kind_of(rules).read_position(rules, entry.position))
    except UNREADABLE as error:
        raise _bad_field("position") from error


def _check_fields(record: GameRecord[list[str]]) -> None:
    steps = [handover.step for handover in record.handovers]
    is_right: Mapping[str, bool] = {
        "started": record.started.year in _YEARS,
        "updated": record.updated.year in _YEARS,
        "marks": set(record.marks) <= set(MARK_NAMES.values()),
        "handovers": steps == sorted(steps)
        and all(handover.seat in range(len(record.seats)) for handover in record.handovers),
    }
    for name, right in is_right.items():
        if not right:
            raise _bad_field(name)


def _bad_field(name: str) -> MalformedInput:
    return MalformedInput(_("The field {name} is missing or wrong.", name=quoted(name)))


def _sound_entries(rules: AnyRules, lessons: Iterable[Row]) -> Iterator[DrillEntry]:
    """No drill could ask a damaged one, and import would refuse the whole backup for it."""
    for lesson in lessons:
        with suppress(*UNREADABLE, OverflowError, TypeError):
            due = None if lesson["due"] is None else _moment(lesson["due"])
            times = {"due": due, "as_of": _moment(lesson["as_of"])}
            entry = msgspec.convert({**lesson, **times}, DrillEntry)
            kind_of(rules).read_position(rules, entry.position)
            yield entry


@lru_cache(maxsize=64)
def _checked_kind_and_settings(setup: Setup) -> tuple[str, Settings]:
    """Most games in a store share their setup."""
    setup.check()
    return setup.kind.name, setup.rules.settings()


def _log_as_json(chapters: Iterable[Chapter]) -> msgspec.Raw:
    """Without making a string of each token, of which a game may have a million."""
    log = ",".join([chapter.log for chapter in chapters if chapter.log])
    tokens = msgspec.json.encode(log).replace(b",", b'","') if log else b""
    return msgspec.Raw(b"[%b]" % tokens)


def _line(record: Struct) -> str:
    """ASCII, so that names survive whatever encoding a shell's redirection applies."""
    line = msgspec.json.encode(record).decode()
    return line if line.isascii() else _NOT_ASCII.sub(lambda run: json.dumps(run[0])[1:-1], line)


def _moment(timestamp: float) -> datetime:
    return datetime.fromtimestamp(timestamp, UTC)


def _past(moment: datetime) -> float:
    """What came from a clock that ran ahead would otherwise stay "the latest"."""
    return min(max(moment.timestamp(), 0), time.time())
