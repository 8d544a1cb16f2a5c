"""drill counting."""

from click import Option

from noripan.blackjack import Rules
from noripan.blackjack.counting import System, load_system
from noripan.cli.options import reading, whole_number
from noripan.cli.parts import DrillJob, OwnDrill, part
from noripan.locale import N_
from noripan.match.store.database import Store


@part(
    Option(
        ["--count"],
        metavar="SYSTEM",
        callback=reading(load_system),
        help=N_("Counting: the system. By default the one last practised, or hi-lo."),
    ),
    Option(
        ["--top"],
        metavar="N",
        callback=whole_number(1),
        help=N_("Counting: ask only the N most valuable indices."),
    ),
    examples=["noripan drill counting --count hi-lo --top 18"],
)
def _drill(job: DrillJob[Rules], count: System | None, top: int | None) -> None:
    from noripan.match.kinds.blackjack.drill import CountingDrill
    from noripan.terminal.blackjack.counting.drill import ask_one
    from noripan.terminal.coaching import waiting_for_coach
    from noripan.terminal.study.drill import run_drill

    with waiting_for_coach():
        drill = CountingDrill(
            Store(),
            job.rules,
            job.player,
            job.seed,
            job.preset,
            system=count,
            top=top,
            only=job.only,
        )
    run_drill(job.screen, drill, ask_one)


COUNTING_DRILL = OwnDrill(
    "counting",
    "counting, count, 카운팅, 카드 카운팅",
    {
        "cards": "cards, 카드",
        "conversion": "conversion, true count, 변환",
        "indices": "indices, 인덱스",
    },
    _drill,
)
