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
    return await caller.site.at_length(_chart_for, Setup(asked.rules(), preset=asked.preset))


async def table_chart(caller: Caller, asked: AtTable) -> ChartScene:
    table = asked.table_of(caller)
    if not caller.visitor.is_host:
        coaching.check_allowed(table)
    match = table.begun
    scene = await caller.site.at_length(_chart_for, match.setup)
    if caller.visitor.is_host:
        match.note_hint()
    return scene


def blackjack_rules(rules: AnyRules) -> blackjack.Rules:
    if not isinstance(rules, blackjack.Rules):
        raise MalformedInput(_("Only blackjack has a strategy chart."))
    return rules


def _chart_for(setup: Setup) -> ChartScene:
    """With its indices, where the counting trainer is on."""
    rules, trainer = blackjack_rules(setup.rules), Trainer.of(setup)
    chart = trainer.chart(rules) if trainer else blackjack.basic_chart(rules)
    return chart_scene(rules, chart, setup.preset)
