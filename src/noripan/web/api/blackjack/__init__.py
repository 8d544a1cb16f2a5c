"""What may be asked about blackjack alone."""

from noripan.web.api.blackjack import chart, counting, drill
from noripan.web.api.calls import Call

CALLS: list[Call] = [
    chart.chart,
    *(counting.systems, counting.indices, counting.risk),
    *(drill.counting_task, drill.counting_answer),
]
GUEST_CALLS: list[Call] = [chart.table_chart, counting.table_count]
