"""Practice at counting: keeping the running count, converting it, and playing by the indices."""

import math
from collections.abc import Iterator
from contextlib import suppress
from itertools import combinations_with_replacement, cycle

from msgspec import Struct
from msgspec.structs import replace

from noripan import blackjack
from noripan.blackjack import Action, Hand, Phase, Rules, View
from noripan.blackjack.chart import UPCARDS
from noripan.blackjack.chart.grid import LONG_ROWS
from noripan.blackjack.counting import INSURANCE, SYSTEMS, Index, IndexChart, System, load_system
from noripan.blackjack.counting.systems import DECK_SIZE, decks_to_count
from noripan.blackjack.engine.cards import RANKS
from noripan.blackjack.engine.moves import INSURANCE_ACTIONS
from noripan.blackjack.engine.shoe import SUITS, reshuffle_at
from noripan.blackjack.hand_rules import is_closed
from noripan.core.errors import IllegalMove, ImpossiblePosition, MalformedInput
from noripan.locale import _
from noripan.match.kinds.blackjack import BLACKJACK, CASINO, CONVERSION_LESSON, COUNTED_LESSON
from noripan.match.kinds.blackjack.stored import off_a_full_shoe
from noripan.match.kinds.blackjack.trainer import Conversion, CountedView, Trainer, cards_told_apart
from noripan.match.kinds.judge import AnyPosition
from noripan.match.store import attempts
from noripan.match.store.attempts import Attempt
from noripan.match.store.database import Store
from noripan.match.store.errors import StoreError
from noripan.match.study import mistakes
from noripan.match.study.drill import Practice

CARDS, CONVERSION, INDICES = ("cards", "conversion", "indices")
AT_THE_TABLE = "table"
"""The skill of knowing the count when the table asks."""

FIRST_PACE, FASTEST_PACE, SLOWEST_PACE = 1.2, 0.2, 2.0
"""Seconds for each card."""
# The pace settles where about two runs in three are counted right.
_AFTER_A_HIT, _AFTER_A_MISS = 0.9, 1.2
_SECONDS_OF_CARDS, _FEWEST_CARDS = 10, 8
_LARGEST_COUNT = 7
_STEPS_FROM_AN_INDEX = (-2, -1, -1, 0, 0, 1)


class Flash(Struct, frozen=True):
    """Cards to count from zero, shown one after another."""

    cards: list[str]
    pace: float


class CountingQuestion(Struct, frozen=True):
    skill: str
    task: Flash | Conversion | CountedView
    answer: int | Action
    is_own_mistake: bool = False


class CountingDrill(Practice):
    """By default it goes by the rules last played and the system last practised."""

    def __init__(
        self,
        store: Store,
        rules: Rules | None = None,
        player: str = "",
        seed: int | None = None,
        preset: str | None = None,
        *,
        system: System | None = None,
        top: int | None = None,
        only: str | None = None,
    ) -> None:
        super().__init__(store, BLACKJACK, rules, player, seed, preset)
        if rules is None and self.rules.decks == "infinite":
            self.rules = blackjack.load_rules(CASINO)
        self._decks = decks_to_count(self.rules)
        self.system = system or self._last_system()
        self._trainer = Trainer(self.system, top)
        self._skills = cycle(self._skills_to_ask(only))
        self._pace = self._last_pace()

    def next_question(self) -> CountingQuestion:
        ask = {CARDS: self._flash, CONVERSION: self._conversion, INDICES: self._index_play}
        return ask[next(self._skills)]()

    def answer(
        self, question: CountingQuestion, given: int | Action, seconds: float | None
    ) -> bool:
        """`seconds` is how long the answer took, or None if nobody was watching a screen."""
        task = question.task
        if isinstance(task, CountedView) and given not in task.actions:
            raise IllegalMove(_("That move is not open to you here."))
        is_right = given == question.answer
        self.tally(is_right)
        if isinstance(task, Flash) and seconds is not None:
            seconds, self._pace = task.pace, _pace_after(task.pace, is_right)
        attempt = Attempt.now(self.player, self.system.name, question.skill, is_right, seconds)
        with self.going_on_unsaved(), self.store.writing() as database:
            attempts.note(database, BLACKJACK.name, attempt)
            if not isinstance(task, Flash):
                mistakes.note_answer(database, self.player, task, right=is_right)
        return is_right

    def _skills_to_ask(self, only: str | None) -> list[str]:
        if only == CONVERSION and not self.system.is_balanced:
            raise MalformedInput(_("This system needs no true count: its tags do not sum to zero."))
        if only and only != INDICES:
            return [only]
        has_indices = any(self._views_for(each) for each in self._trainer.chart(self.rules).indices)
        if only == INDICES and not has_indices:
            raise MalformedInput(_("The count changes no move under these rules."))
        others = [] if only else [CARDS] + [CONVERSION] * self.system.is_balanced
        return others + [INDICES] * (2 * has_indices)

    def _last_system(self) -> System:
        with self.going_on_unsaved(), self.store.reading() as database, suppress(MalformedInput):
            return load_system(attempts.last_system(database, BLACKJACK.name, self.player) or "")
        return SYSTEMS["hi-lo"]

    def _last_pace(self) -> float:
        with self.going_on_unsaved(), self.store.reading() as database:
            latest = attempts.latest(database, BLACKJACK.name, self.player, self.system.name, CARDS)
            for attempt in reversed(latest):
                if attempt.seconds is not None:
                    return _pace_after(attempt.seconds, attempt.is_right)
        return FIRST_PACE

    def _flash(self) -> CountingQuestion:
        size = max(round(_SECONDS_OF_CARDS / math.sqrt(self._pace)), _FEWEST_CARDS)
        cards = self.random.sample(RANKS * SUITS, size)
        return CountingQuestion(CARDS, Flash(cards, self._pace), sum(map(self.system.tag, cards)))

    def _conversion(self) -> CountingQuestion:
        mistake = self._due(CONVERSION_LESSON)
        task = mistake or self._fresh_conversion()
        assert isinstance(task, Conversion)
        self.note_asked(task)
        answer = self.system.convert(task.running, task.unseen)
        return CountingQuestion(CONVERSION, task, answer, mistake is not None)

    def _fresh_conversion(self) -> Conversion:
        size, step = self._decks * DECK_SIZE, cards_told_apart(self._decks)
        depths = range(size - step, reshuffle_at(self.rules) - 1, -step) or [size - step]
        unseen = self.random.choice(depths)
        most = math.ceil(_LARGEST_COUNT * unseen / DECK_SIZE)
        return Conversion(self.rules, self.system, self.random.randint(-most // 2, most), unseen)

    def _due(self, kind_of_lesson: str) -> AnyPosition | None:
        ours = f"{kind_of_lesson} {self.system.name} "
        return self.due_mistake(lambda lesson: lesson.startswith(ours))

    def _index_play(self) -> CountingQuestion:
        mistake = self._due(COUNTED_LESSON)
        view = mistake or self._fresh_index_play()
        assert isinstance(view, CountedView)
        whole = view.with_all_indices
        self.note_asked(whole)
        return CountingQuestion(INDICES, whole, whole.by_the_count, mistake is not None)

    def _fresh_index_play(self) -> CountedView:
        """The more an index is worth, the more often it is asked."""
        indices = self._trainer.chart(self.rules).indices
        weights = [math.sqrt(each.gain) for each in indices]
        while True:
            (index,) = self.random.choices(indices, weights)
            if views := self._views_for(index):
                count = index.index + self.random.choice(_STEPS_FROM_AN_INDEX)
                return self._trainer.counted(off_a_full_shoe(self.random.choice(views)), count)

    def _views_for(self, index: Index) -> list[View]:
        """The shortest hands whose move the index decides: 16 may stand only with 3 cards."""
        chart = self._trainer.chart(self.rules)
        fewest = LONG_ROWS[index.hand][1] if index.hand in LONG_ROWS else 2
        for size in (fewest, fewest + 1):
            views = [
                view
                for view in _views_in_row(self.rules, chart, index, size)
                if chart.answer_at(view, index.index) is not chart.answer_at(view, index.index - 1)
            ]
            if views:
                return views
        return []


def note_count_given(
    store: Store, player: str, system: System, is_right: bool, seconds: float | None
) -> None:
    """An answer to the table's asking. The table itself tells of a store that cannot be written."""
    attempt = Attempt.now(player, system.name, AT_THE_TABLE, is_right, seconds)
    with suppress(StoreError), store.saving() as database:
        attempts.note(database, BLACKJACK.name, attempt)


def _pace_after(pace: float, is_right: bool) -> float:
    changed = pace * (_AFTER_A_HIT if is_right else _AFTER_A_MISS)
    return round(min(max(changed, FASTEST_PACE), SLOWEST_PACE), 3)


def _views_in_row(rules: Rules, chart: IndexChart, index: Index, size: int) -> Iterator[View]:
    for cards in combinations_with_replacement(UPCARDS[::-1], size):
        hand = Hand(cards)
        if is_closed(hand, rules) or index.hand not in (INSURANCE, chart.row_for(hand)):
            continue
        try:
            is_later = index.question is not Action.SURRENDER
            view = blackjack.position(rules, cards, index.upcard, after_peek=is_later)
        except ImpossiblePosition:  # more of one card than the shoe holds
            continue
        is_insurance = index.hand == INSURANCE
        yield (
            replace(view, phase=Phase.INSURANCE, actions=INSURANCE_ACTIONS)
            if is_insurance
            else view
        )
