"""The counting trainer's grades, and the counting drill."""

from random import Random

import pytest
from msgspec.structs import replace

from noripan import blackjack
from noripan.blackjack import Action, Bet, Phase
from noripan.blackjack.counting import SYSTEMS, Ramp, index_chart, usual_ramp
from noripan.match import backup
from noripan.match.kinds import judge_for
from noripan.match.kinds.blackjack import BLACKJACK
from noripan.match.kinds.blackjack.drill import FASTEST_PACE, FIRST_PACE, CountingDrill
from noripan.match.kinds.blackjack.trainer import Trainer, read_count
from noripan.match.kinds.judge import Grade
from noripan.match.match import Match
from noripan.match.setup import Counting, Habits, Seat, Setup
from noripan.match.store.database import Store
from noripan.match.store.lessons import UNREADABLE
from noripan.match.study.drill import Drill
from noripan.match.study.review import review_game
from noripan.match.study.skills import skills_of_all
from noripan.match.study.stats import stats_of_all
from noripan.present.blackjack.counting.drill import feedback, task_scene
from noripan.present.blackjack.counting.trainer import conversion
from noripan.present.games import presenter_for, scene_of
from noripan.present.study.review import review_scene
from tests.random_rules import random_rules

CASINO = blackjack.load_rules("casino")
HI_LO = SYSTEMS["hi-lo"]
JUDGE = judge_for(CASINO)


def counted(hand, upcard, seen="", top=None):
    return Trainer(HI_LO, top).counted(blackjack.position(CASINO, hand, upcard, seen=seen))


def test_an_index_play_is_free_even_where_these_very_cards_are_against_it():
    # The count is high, but for want of the 2s and 3s. What beats a 12 is all still there.
    view = counted("10 2", "3", seen="2 3 " * 9 + "10 " * 4)
    assert (view.by_the_count, blackjack.basic_move(view)) == (Action.STAND, Action.HIT)
    assert blackjack.advise(view)[0].move is Action.HIT
    assert JUDGE.assess(view, Action.STAND).grade is Grade.BEST
    missed = JUDGE.assess(view, Action.HIT)
    assert (missed.grade, missed.cost) == (Grade.INACCURACY, 0)
    hint = presenter_for(CASINO).hint(view)
    assert [(line.move, line.gives_up[:1]) for line in hint.lines[:2]] == [
        ("stand", ""),
        ("hit", "+"),
    ]


def test_a_missed_index_is_costly_however_little_it_costs():
    verdict = JUDGE.assess(counted("10 6", "10", seen="5 5 4"), Action.HIT)
    assert 0 < verdict.cost < 0.01
    assert (verdict.best, verdict.grade) == (Action.STAND, Grade.INACCURACY)


def test_an_index_beyond_those_being_learnt_is_neither_asked_for_nor_a_mistake():
    view = counted("10 10", "6", seen="2 3 4 5 6 " * 9, top=2)
    assert view.by_the_count is Action.STAND
    assert {JUDGE.assess(view, move).grade for move in (Action.STAND, Action.SPLIT)} == {Grade.BEST}


@pytest.mark.parametrize(
    ("chips", "grade"),
    [(40, "BEST"), (20, "FINE"), (80, "FINE"), (90, "MISTAKE"), (10, "BLUNDER"), (500, "BLUNDER")],
)
def test_a_bet_is_graded_by_the_ramp(chips, grade):
    view = Trainer(HI_LO, own_ramp=Ramp((1, 2, 4, 8))).counted(blackjack.play(CASINO).view, 2)
    verdict = JUDGE.assess(view, Bet(chips))
    assert (verdict.best, verdict.grade.name, verdict.cost) == (Bet(40), grade, 0)


def test_the_ramp_gives_way_to_the_tables_limits():
    rules = replace(CASINO, min_bet=25, max_bet=100)
    view = Trainer(HI_LO, own_ramp=Ramp((0, 2, 12))).counted(blackjack.play(rules).view)
    assert [view.bet_at(count).chips for count in (0, 1, 2)] == [25, 50, 100]


@pytest.mark.parametrize("system", ["hi-lo", "ko"])
def test_the_usual_ramp_is_nearly_the_best_one(system):
    run = blackjack.simulate(CASINO, 20_000_000, seed=1, count=system, spread=12, threads=1)
    assert run.betting(usual_ramp(CASINO, system)).score > 0.85 * run.score


@pytest.mark.parametrize("seed", range(3))
def test_a_flawless_counter_makes_no_mistake_at_any_table(store, seed):
    random = Random(seed)
    rules = random_rules(BLACKJACK, random, decks=random.choice([1, 2]), bets=True)
    system = random.choice(list(SYSTEMS))
    seats = (Seat("Ann"), Seat(bot="basic"), Seat("Bo"))
    setup = Setup(rules, seats, habits=Habits(counting=Counting(system)))
    match, _ = Match.start(store, setup, seed=seed)
    chart = index_chart(rules, system)
    while match.state.rounds < 25:
        view = match.state.view()
        assert scene_of(match).trainer.tray.decks == rules.decks
        if match.awaits_bot:
            match.play(match.bot_move())
        elif Action.RESTART in view.actions or view.phase is Phase.SETTLED:
            match.play(view.actions[0])
        elif view.phase is Phase.BETTING:
            hint = presenter_for(rules).hint(setup.judge().position_of(match.state))
            match.play(match.state.read_token(hint.lines[0].move))
        else:
            match.play(chart.answer(view))
    for review in review_game(match.saved, match.whole_log()):
        assert {each.verdict.grade for each in review.decisions} == {Grade.BEST}
        assert sum(each.verdict.by_plan for each in review.decisions) == 25
        assert review_scene(match.saved, review).lessons == []
    assert {each.cost_per_decision for each in stats_of_all(store)} <= {0, None}
    assert not Drill(store, BLACKJACK, player="Ann").next_question().is_own_mistake


def test_a_bet_given_early_is_judged_by_the_shoe_that_it_will_meet(store):
    rules = replace(CASINO, decks=1, penetration=0.05)
    setup = Setup(rules, habits=Habits(counting=Counting("hi-lo")))
    match, _ = Match.start(store, setup, deal="2 3 4 5 6 4")
    match.play(Bet(10))
    match.play(Action.STAND)
    assert HI_LO.count(match.state.view()).value > 0
    assert "A shuffle comes next." in scene_of(match).notes
    assert setup.judge().position_of(match.state).count == 0


def test_the_pace_rises_with_the_player_and_is_kept(store):
    drill, paces = CountingDrill(store, only="cards", seed=1), []
    for miss in [0] * 20 + [1, 0]:
        question = drill.next_question()
        paces.append(question.task.pace)
        drill.answer(question, sum(map(HI_LO.tag, question.task.cards)) + miss, 1.0)
    assert paces[0] == FIRST_PACE > paces[1] > paces[20] == FASTEST_PACE < paces[21]
    assert CountingDrill(store, only="cards").next_question().task.pace < paces[21]
    ((skill,),) = (each.skills for each in skills_of_all(store))
    assert (skill.attempts, skill.accuracy) == (22, 0.95)
    assert skill.seconds_trend == sorted(skill.seconds_trend, reverse=True)


def test_a_missed_conversion_waits_for_a_later_drill_and_survives_a_backup(store, tmp_path):
    drill = CountingDrill(store, blackjack.load_rules("single-deck"), only="conversion", seed=1)
    missed = drill.next_question()
    drill.answer(missed, missed.answer + 1, 1.0)
    path, restored = tmp_path / "backup.jsonl", Store(tmp_path / "restored")
    path.write_text("\n".join(backup.export_all(store)))
    backup.import_file(restored, str(path))

    assert not Drill(restored, BLACKJACK).next_question().is_own_mistake
    for other in ({"only": "indices"}, {"only": "conversion", "system": SYSTEMS["zen"]}):
        assert not CountingDrill(restored, **other).next_question().is_own_mistake
    later = CountingDrill(restored, only="conversion")
    again = later.next_question()
    assert (again.task, again.is_own_mistake) == (missed.task, True)
    assert task_scene(later, again).tray == task_scene(drill, missed).tray
    later.answer(again, again.answer, 1.0)
    assert not CountingDrill(restored, only="conversion").next_question().is_own_mistake


@pytest.mark.parametrize(
    "text", ['["hi-lo",3,0]', '["hi-lo",3,313]', '["hi-lo",999,52]', '["ko",3,52]', '["x",3,52]']
)
def test_a_conversion_that_no_drill_asks_is_not_read(text):
    with pytest.raises(UNREADABLE):
        BLACKJACK.read_position(CASINO, text)


def test_a_true_count_is_said_to_be_rounded_only_if_it_was():
    assert conversion(10, 130, HI_LO) == "+10 ÷ 2.5 unseen decks = +4."
    assert conversion(-1, 104, HI_LO).endswith("= -0.5, rounded down to -1.")


def test_missed_conversions_and_indices_come_back(store):
    drill = CountingDrill(store, only="conversion", seed=1)
    missed = drill.next_question()
    assert missed.answer == missed.task.running * 52 // missed.task.unseen
    drill.answer(missed, missed.answer + 1, 1.0)
    later = []
    for _ in range(5):
        later.append(question := drill.next_question())
        drill.answer(question, question.answer, 1.0)
    assert [each.task for each in later if each.is_own_mistake] == [missed.task]

    drill = CountingDrill(store, only="indices", seed=1)
    missed = drill.next_question()
    drill.answer(missed, next(move for move in missed.task.actions if move != missed.answer), 1.0)
    again = CountingDrill(store, only="indices").next_question()
    assert again.is_own_mistake
    assert (again.task.hands, again.task.count) == (missed.task.hands, missed.task.count)
    assert (
        not CountingDrill(store, only="indices", system=SYSTEMS["zen"])
        .next_question()
        .is_own_mistake
    )
    assert not Drill(store, BLACKJACK).next_question().is_own_mistake


@pytest.mark.parametrize("seed", range(3))
def test_index_plays_are_asked_near_their_count_under_any_rules(store, seed):
    random = Random(seed)
    fixed = {"decks": random.choice([1, 6]), "surrender": ["early", "late", "none"][seed]}
    rules = random_rules(BLACKJACK, random, **fixed)
    drill = CountingDrill(store, rules, seed=seed, system=random.choice(list(SYSTEMS.values())))
    for _ in range(40):
        question = drill.next_question()
        assert task_scene(drill, question).question
        assert feedback(drill, question, question.answer).why
        assert drill.answer(question, question.answer, 1.0)
        if question.skill == "indices":
            view = question.task
            nearby = {replace(view, count=view.count + step).by_the_count for step in range(-2, 3)}
            assert len(nearby) > 1


@pytest.mark.parametrize(("topic", "rows"), [("soft", "S"), ("pairs", "P"), ("hard", "H")])
def test_a_drill_keeps_to_one_kind_of_hand(store, topic, rows):
    rules = replace(CASINO, surrender="early")
    for seed, kind in enumerate([*BLACKJACK.drill_topics] * 5):
        earlier = Drill(store, BLACKJACK, rules, seed=seed, topic=kind)
        question = earlier.next_question()
        earlier.answer(question, blackjack.advise(question.position)[-1].move)
    drill = Drill(store, BLACKJACK, rules, seed=2, topic=topic)
    questions = [drill.next_question() for _ in range(15)]
    assert {blackjack.chart.row_of(each.position.hand)[0] for each in questions} == {rows}
    assert {each.is_own_mistake for each in questions} == {True, False}


@pytest.mark.parametrize(
    ("typed", "count"), [("+3", 3), (" −2 ", -2), ("- 2", -2), ("－１２", -12)]
)
def test_a_count_as_people_type_it(typed, count):
    assert read_count(typed) == count
