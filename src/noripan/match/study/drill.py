"""A run of practice: a player's own mistakes, mixed with fresh positions."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from random import Random
from typing import Any

from msgspec import Struct

from noripan.locale import _
from noripan.match.kinds import judge_for, rules_from_text
from noripan.match.kinds.judge import AnyPosition, AnyRules, Verdict
from noripan.match.kinds.kind import Kind
from noripan.match.setup import Seat, person_key
from noripan.match.store.database import Store
from noripan.match.store.errors import StoreError
from noripan.match.store.games import archive
from noripan.match.study import ledger, mistakes

_FRESH_EVERY = 3
_QUESTIONS_BEFORE_A_REPEAT = 3


class Question(Struct, frozen=True):
    position: AnyPosition
    is_own_mistake: bool
    preset: str | None = None
    seats: Sequence[Seat] = ()
    """Those of the game that it comes from, if that is known, starting with the player's."""


class Practice:
    """What every drill keeps: its score, its rules, and which mistake comes back when.

    Without `rules`: mistakes under any rules, and fresh positions under those last played.
    """

    def __init__(
        self,
        store: Store,
        kind: Kind,
        rules: AnyRules | None = None,
        player: str = "",
        seed: int | None = None,
        preset: str | None = None,
    ) -> None:
        self.asked = self.right = 0
        self.save_problem: str | None = None
        self.store, self.player, self.random = store, player, Random(seed)
        self._lately: deque[str] = deque(maxlen=_QUESTIONS_BEFORE_A_REPEAT)
        self.rules: Any = rules or kind.default_rules
        self._kind, self._chosen_rules, self._preset = kind, rules, preset
        self._positions = 0
        with self.going_on_unsaved():
            self.rules = rules or self._last_played() or self.rules
            ledger.catch_up(store)

    def due_mistake(self, is_wanted: Callable[[str], bool]) -> AnyPosition | None:
        """None where it is a fresh position's turn. `is_wanted` is asked of each one's lesson."""

        def is_new_and_wanted(lesson: str) -> bool:
            return lesson not in self._lately and is_wanted(lesson)

        self._positions += 1
        if self._positions % _FRESH_EVERY:
            with self.going_on_unsaved(), self.store.reading() as database:
                return mistakes.next_due(
                    database, self.player, self._kind, self._chosen_rules, is_new_and_wanted
                )
        return None

    def note_asked(self, position: AnyPosition) -> None:
        self._lately.append(judge_for(position.rules).lesson(position))

    def tally(self, is_right: bool) -> None:
        self.asked += 1
        self.right += is_right
        self.save_problem = None

    def preset_of(self, rules: AnyRules) -> str | None:
        if self._preset is None:
            with self.going_on_unsaved(), self.store.reading() as database:
                return archive.last_preset(database, person_key(self.player), rules)
        return self._preset

    @contextmanager
    def going_on_unsaved(self) -> Iterator[None]:
        try:
            yield
        except StoreError as error:
            self.save_problem = _("This practice is not being saved. {cause}", cause=error)

    def _last_played(self) -> AnyRules | None:
        with self.store.reading() as database:
            row = database.execute(
                "SELECT settings FROM results JOIN rule_sets ON id = rule_set"
                " WHERE player = ? AND rule_sets.game = ? ORDER BY started DESC LIMIT 1",
                (person_key(self.player), self._kind.name),
            ).fetchone()
        return rules_from_text(self._kind.name, row["settings"]) if row else None


class Drill(Practice):
    """`topic` is one of the game's `drill_topics`."""

    def __init__(
        self,
        store: Store,
        kind: Kind,
        rules: AnyRules | None = None,
        player: str = "",
        seed: int | None = None,
        preset: str | None = None,
        topic: str | None = None,
    ) -> None:
        super().__init__(store, kind, rules, player, seed, preset)
        self._topic = topic
        if topic:
            self.rules = kind.rules_to_drill(topic, self.rules, are_chosen=rules is not None)

    def next_question(self) -> Question:
        judge = judge_for(self.rules)
        position = mistake = self.due_mistake(lambda lesson: judge.is_drilled(lesson, self._topic))
        while position is None or not judge.is_drilled(judge.lesson(position), self._topic):
            position, mistake = judge.fresh_position(self.rules, self.random), None
        judge.prepare(position.rules)
        judge.advise(position)  # whatever its goal needs is made now, not after the answer
        self.note_asked(position)
        seats: Sequence[Seat] = ()
        if mistake is not None:
            with suppress(StoreError), self.store.reading() as database:  # names can be spared
                seats = mistakes.seats_of_its_game(database, self.player, mistake)
        return Question(position, mistake is not None, self.preset_of(position.rules), seats)

    def answer(self, question: Question, move: object) -> Verdict:
        """Judge the move and schedule the position. A move that gives up little counts as right."""
        position = question.position
        verdict = judge_for(position.rules).assess(position, move)
        self.tally(not verdict.is_costly)
        with self.going_on_unsaved(), self.store.writing() as database:
            mistakes.note_answer(database, self.player, position, right=not verdict.is_costly)
        return verdict
