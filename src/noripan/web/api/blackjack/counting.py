"""The counting page, and the count at a trainer's table."""

import re
from typing import Annotated

from msgspec import Meta, Struct

from noripan.blackjack import Game, Rules, counting
from noripan.blackjack.counting import SYSTEMS, System, load_system
from noripan.blackjack.counting.ramps import Betting
from noripan.blackjack.counting.systems import decks_to_count
from noripan.core.errors import MalformedInput
from noripan.core.typed import normalise, quoted
from noripan.locale import _
from noripan.match.kinds.blackjack.drill import note_count_given
from noripan.match.kinds.blackjack.trainer import Trainer, asked_for_the_count
from noripan.present.blackjack.counting.indices import IndicesScene, indices_scene
from noripan.present.blackjack.counting.labels import system_title
from noripan.present.blackjack.counting.risk import RiskScene, risk_scene
from noripan.present.blackjack.counting.trainer import CountScene, count_scene
from noripan.web import worker
from noripan.web.api.blackjack.chart import blackjack_rules
from noripan.web.api.blackjack.runs import Runs
from noripan.web.api.calls import Caller, Nothing
from noripan.web.api.guest_calls import AtTable
from noripan.web.api.host_calls import RulesChoice
from noripan.web.live.messages import Incoming

_runs = Runs()


class SystemAtRules(Incoming):
    rules: RulesChoice
    system: str


class RiskQuery(SystemAtRules):
    spread: str
    bankroll: str
    """As typed. It may be left empty."""


class RiskProgress(Struct):
    done: float
    """From 0 to 1. The rest comes at the end."""
    scene: RiskScene | None = None
    ramp: str | None = None
    """For a trainer's table, if the rules have bets."""
    ramp_from: int | None = None


class CountAsked(AtTable):
    given: int | None = None
    """The player's own running count, if the table asked for it after this `round`."""
    round: int | None = None
    seconds: Annotated[float, Meta(ge=0)] | None = None


async def systems(caller: Caller, asked: Nothing) -> dict[str, str]:
    return {name: system_title(system) for name, system in SYSTEMS.items()}


async def indices(caller: Caller, asked: SystemAtRules) -> IndicesScene:
    rules = blackjack_rules(asked.rules.rules())
    return await caller.site.at_length(_indices, rules, asked.system)


async def risk(caller: Caller, asked: RiskQuery) -> RiskProgress:
    """To be asked again until it is done. Another spread or bankroll needs no new run."""
    rules, system = blackjack_rules(asked.rules.rules()), load_system(asked.system)
    decks_to_count(rules)
    spread, bankroll = _whole_number(asked.spread) or 0, _whole_number(asked.bankroll)
    Betting.of(None, None, spread, bankroll)
    return await worker.run(_risk_so_far, rules, system, spread, bankroll)


async def table_count(caller: Caller, asked: CountAsked) -> CountScene:
    table = asked.table_of(caller)
    game, seats, store = table.begun.state, table.setup.seats, caller.site.store
    if not isinstance(game, Game) or (trainer := Trainer.of(table.setup)) is None:
        raise MalformedInput(_("The counting trainer is not on at this table."))
    seat = asked_for_the_count(game, seats)
    if seat is None or asked.given is None or asked.round != game.rounds:
        return count_scene(game.view(), trainer.system)
    scene = count_scene(game.view(), trainer.system, asked.given)
    if table.seating.is_shared:
        seat = table.seat_of(caller.visitor)
    if seat is not None and seats[seat].is_own:
        name = seats[seat].name
        await worker.run(
            note_count_given, store, name, trainer.system, scene.is_right, asked.seconds
        )
    return scene


def _indices(rules: Rules, system: str) -> IndicesScene:
    return indices_scene(rules, counting.index_chart(rules, system))


def _risk_so_far(rules: Rules, system: System, spread: int, bankroll: int | None) -> RiskProgress:
    run = _runs.look_at(rules, system)
    if not run.result.done() or run.has_stopped_short:
        return RiskProgress(run.done)
    result = run.result.result().betting(spread=spread, bankroll=bankroll)
    if not rules.bets:
        return RiskProgress(1, risk_scene(result))
    ramp = result.ramp
    return RiskProgress(1, risk_scene(result), ",".join(map(str, ramp.bets)), ramp.start)


def _whole_number(text: str) -> int | None:
    digits = normalise(text)
    if not re.fullmatch(r"[0-9]{0,15}|[0-9]{1,3}(,[0-9]{3}){1,4}", digits):
        raise MalformedInput(_("{text} is not a whole number.", text=quoted(text)))
    return int(digits.replace(",", "")) if digits else None
