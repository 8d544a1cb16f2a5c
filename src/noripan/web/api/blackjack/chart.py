"""The strategy chart, for any rules or for those of a table."""

from noripan import blackjack
from noripan.core.errors import MalformedInput
from noripan.locale import _
from noripan.match.kinds.blackjack.trainer import Trainer
from noripan.match.kinds.judge import AnyRules
from noripan.match.setup import Setup
from noripan.present.blackjack.chart import ChartScene, chart_scene
from noripan.web.api.calls import Caller
from noripan.web.api.guest_calls import AtTable
from noripan.web.api.host_calls import RulesChoice
from noripan.web.live import coaching


async def chart(caller: Caller, asked: RulesChoice) -> ChartScene:
    return await _chart_for(caller, Setup(asked.rules(), preset=asked.preset))


async def table_chart(caller: Caller, asked: AtTable) -> ChartScene:
    table = asked.table_of(caller)
    if not caller.visitor.is_host:
        coaching.check_allowed(table)
    match = table.begun
    scene = await _chart_for(caller, match.setup)
    if caller.visitor.is_host:
        match.note_hint()
    return scene


def blackjack_rules(rules: AnyRules) -> blackjack.Rules:
    if not isinstance(rules, blackjack.Rules):
        raise MalformedInput(_("Only blackjack has a strategy chart."))
    return rules


async def _chart_for(caller: Caller, setup: Setup) -> ChartScene:
    """With its indices, where the counting trainer is on."""
    rules, trainer = blackjack_rules(setup.rules), Trainer.of(setup)
    make = trainer.chart if trainer else lambda rules: blackjack.basic_chart(rules)
    return await caller.site.at_length(lambda: chart_scene(rules, make(rules), setup.preset))
