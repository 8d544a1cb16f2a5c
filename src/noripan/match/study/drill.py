"""A run of practice: a player's own mistakes, mixed with fresh positions."""

from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from random import Random

from msgspec import Struct

from noripan.locale import _
from noripan.match.kinds import judge_for, rules_from_text
from noripan.match.kinds.judge import AnyPosition, AnyRules, Verdict
from noripan.match.kinds.kind import Kind
from noripan.match.setup import person_key
from noripan.match.store import archive
from noripan.match.store.database import Store
from noripan.match.store.errors import StoreError
from noripan.match.study import ledger, mistakes

_FRESH_EVERY = 3
_QUESTIONS_BEFORE_A_REPEAT = 3


class Question(Struct, frozen=True):
    position: AnyPosition
    is_own_mistake: bool
    preset: str | None = None


class Drill:
    """Without `rules`: mistakes under any rules, and fresh positions under those last played."""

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
        self._store, self._kind, self._only, self._player = store, kind, rules, player
        self._preset = preset
        self._random = Random(seed)
        self._lately: deque[str] = deque(maxlen=_QUESTIONS_BEFORE_A_REPEAT)
        self._rules = rules or kind.default_rules
        with self._going_on_unsaved():
            self._rules = rules or self._last_played() or self._rules
            ledger.catch_up(store)

    def next_question(self) -> Question:
        mistake = None
        if (self.asked + 1) % _FRESH_EVERY:
            with self._going_on_unsaved(), self._store.reading() as database:
                mistake = mistakes.next_due(
                    database, self._player, self._kind, self._only, self._lately
                )
        judge = judge_for(self._rules)
        position = mistake or judge.fresh_position(self._rules, self._random)
        judge.prepare(position.rules)
        judge.advise(position)  # whatever its goal needs is made now, not after the answer
        self._lately.append(judge.lesson(position))
        return Question(position, mistake is not None, self._preset_of(position.rules))

    def answer(self, question: Question, move: object) -> Verdict:
        """Judge the move and schedule the position. A move that gives up little counts as right."""
        position = question.position
        verdict = judge_for(position.rules).assess(position, move)
        self.asked += 1
        self.right += not verdict.is_costly
        self.save_problem = None
        with self._going_on_unsaved(), self._store.writing() as database:
            mistakes.note_answer(database, self._player, position, right=not verdict.is_costly)
        return verdict

    def _preset_of(self, rules: AnyRules) -> str | None:
        if self._preset is None:
            with self._going_on_unsaved(), self._store.reading() as database:
                return archive.last_preset(database, person_key(self._player), rules)
        return self._preset

    def _last_played(self) -> AnyRules | None:
        with self._store.reading() as database:
            row = database.execute(
                "SELECT settings FROM results JOIN rule_sets ON id = rule_set"
                " WHERE player = ? AND rule_sets.game = ? ORDER BY started DESC LIMIT 1",
                (person_key(self._player), self._kind.name),
            ).fetchone()
        return rules_from_text(self._kind.name, row["settings"]) if row else None

    @contextmanager
    def _going_on_unsaved(self) -> Iterator[None]:
        try:
            yield
        except StoreError as error:
            self.save_problem = _("This practice is not being saved. {cause}", cause=error)
