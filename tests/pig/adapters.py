"""Pig's adapter for each layer, as docs/architecture.md lists them."""

from click import Option
from msgspec.structs import replace
from rich.text import Text

from noripan.cli.options import whole_number
from noripan.cli.parts import Parts, Report, part
from noripan.core.chance import Chance
from noripan.core.game import Advice
from noripan.core.table import Table
from noripan.match.kinds.judge import Decision, Judge, Review, Verdict, grade_of
from noripan.match.kinds.kind import Bots, Kind, Total
from noripan.present import words
from noripan.present.hints import FEW, Hint, HintLine
from noripan.present.presenter import Moment, Presenter, Summary
from noripan.present.scenes import Frame, Scene
from noripan.present.study.sums import Sum
from noripan.terminal.board import Board
from noripan.terminal.dialogue import Prompt
from noripan.terminal.sitting import Sitting
from tests.pig.game import HOLD_AT, RULEBOOK, Game, Rules, read_move, values

A_TURN = max(values(0).values())
_BOT_TITLES = {"careful": "Careful bot"}


class PigBots(Bots):
    levels = _BOT_TITLES
    stand_in = "careful"

    def prepare(self, level, rules):
        values(0)

    def move(self, level, game):
        return "hold" if game.pot else "roll"


class PigJudge(Judge):
    def prepare(self, rules):
        values(0)

    def position_of(self, game):
        return game if isinstance(game.turn, int) else None

    def read_token(self, token):
        return read_move(token)

    def advise(self, game):
        advice = [Advice(move, value) for move, value in values(game.pot).items()]
        return sorted(advice, key=lambda each: -each.value)

    def assess(self, game, move):
        best = self.advise(game)[0]
        cost = best.value - values(game.pot)[move]
        return Verdict(game, move, best.move, cost, cost, grade_of(cost, (1e-9, 1, 3, 8)), "pot")

    def review(self, rules, steps, seats, *, detail=None):
        steps = list(steps)
        return [self._review(rules, steps, seat) for seat in seats]

    def _review(self, rules, steps, seat):
        own = [step for step in steps if step.before.seat == seat]
        decisions = [
            Decision(
                self.assess(step.before, step.move), step.before.round, step.after.banked[seat]
            )
            for step in own
            if step.move
        ]
        turns = sum(step.after.turns_taken - step.before.turns_taken for step in own)
        result, expected = own[-1].after.banked[seat] if own else 0, turns * A_TURN
        cost = sum(decision.verdict.cost for decision in decisions)
        return Review(seat, result, expected, result - expected + cost, cost, decisions, turns)

    def to_text(self, game):
        return str(game.pot)

    def fresh_position(self, rules, random):
        return Game(rules, pot=random.randrange(2, 2 * HOLD_AT))


class Pig(Kind):
    name, title, spellings = "pig", "Pig", "pig, 돼지"
    rulebook, rules_type, max_players = RULEBOOK, Rules, 4
    bots = PigBots()

    def read_deal(self, text):
        return tuple(text.split())

    def start(self, rules, players, opening):
        return Game(rules, (0,) * players)

    def totals(self, game):
        return [Total(score, int(game.turn is None)) for score in game.returns()]

    def read_position(self, rules, text):
        return Game(rules, pot=int(text))

    def judge(self):
        return PigJudge()


class PigScene(Scene, frozen=True, tag="pig"):
    pot: int
    banked: tuple[int, ...]


class PigPresenter(Presenter):
    decimals = 2
    topics = {"pot": "When to hold"}  # noqa: RUF012

    def tagline(self):
        return "hold before you roll a 1"

    def scene(self, game, seats):
        return PigScene(words.rules_name(game.rules), [], None, game.pot, game.banked)

    def frames(self, steps, seats):
        return [Frame(self.scene(step.after, seats), "move", step.token) for step in steps]

    def position_scene(self, game, seats):
        return self.scene(game, [])

    def label_in(self, game, move):
        return move.title()

    def hint(self, game, *, most=FEW, including=None):
        lines = [
            HintLine(each.move, self.label_in(game, each.move), self.amount(each.value), "", "")
            for each in PigJudge().advise(game)
        ]
        return Hint(lines, "This turn", [])

    def objection(self, verdict):
        return f"That gives up {self.gap(verdict)}."

    def moment(self, decision):
        pot = decision.verdict.position.pot
        return Moment(f"Turn {decision.round}", str(decision.round), f"pot {pot}")

    def summary(self, game, review):
        parts = Sum.of(review, 1)
        return Summary(f"Your choices cost {parts.cost}.", parts.tiles(), "Banked", 0)


class PigBoard(Board):
    def emblem(self):
        return [Text("(oo)")]

    def table_lines(self, scene, width):
        return [Text(f"Banked {scene.banked}"), *self.position_lines(scene, width)]

    def position_lines(self, scene, width):
        return [Text(f"Pot {scene.pot}")]

    def help_lines(self, rules):
        return ["A 1 loses the pot."]

    def move_prompt(self, game, hint):
        return Prompt("Roll or hold?", "roll · hold", read_move, hint=hint)


class PigSitting(Sitting):
    board = PigBoard()

    def take_turn(self):
        if self.match.awaits_bot:
            self.let_bot_move()
        elif move := self.choose(self.game):
            self.play(move)
        return not self.match.is_over

    def report(self, steps):
        if steps and self.match.is_over:
            self.screen.emit({"banked": self.game.banked})

    def animate(self, frames):
        self.news = [frame.news for frame in frames]


@part(Option(["--pot"], metavar="N", callback=whole_number(0)))
def _advise(rules, pot):
    return replace(Game(rules), pot=pot or 0)


@part()
def _solve(job):
    return Report({"expected_score": job.rules.turns * A_TURN}, "solved")


@part(Option(["--games"], metavar="N", callback=whole_number(1)))
def _simulate(job, games):
    total = 0
    for number in range(games):
        table = Table(Game(job.rules), Chance.start(job.seed + number))
        while not table.is_over:
            table.play("hold" if table.view.pot >= HOLD_AT else "roll")
        total += table.view.banked[0]
    return Report({"mean": total / games}, "simulated")


PIG_PARTS = Parts(part()(lambda setup: setup), _advise, _solve, _simulate)
