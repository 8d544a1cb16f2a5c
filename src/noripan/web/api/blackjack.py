"""What may be asked about blackjack alone."""

from noripan import blackjack
from noripan.core.errors import MalformedInput
from noripan.locale import _
from noripan.match.kinds.judge import AnyRules
from noripan.present.blackjack.chart import ChartScene, chart_scene
from noripan.web.api.calls import Call, Caller
from noripan.web.api.guest_calls import AtTable
from noripan.web.api.host_calls import RulesChoice
from noripan.web.live import coaching


async def chart(caller: Caller, asked: RulesChoice) -> ChartScene:
    return await _chart_for(caller, asked.rules(), asked.preset)


async def table_chart(caller: Caller, asked: AtTable) -> ChartScene:
    table = asked.table_of(caller)
    if not caller.visitor.is_host:
        coaching.check_allowed(table)
    match = table.begun
    scene = await _chart_for(caller, match.setup.rules, match.setup.preset)
    if caller.visitor.is_host:
        match.note_hint()
    return scene


async def _chart_for(caller: Caller, rules: AnyRules, preset: str | None) -> ChartScene:
    if not isinstance(rules, blackjack.Rules):
        raise MalformedInput(_("Only blackjack has a strategy chart."))
    return await caller.site.at_length(
        lambda: chart_scene(rules, blackjack.basic_chart(rules), preset)
    )


CALLS: list[Call] = [chart]
GUEST_CALLS: list[Call] = [table_chart]
