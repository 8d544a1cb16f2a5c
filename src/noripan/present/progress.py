"""Past games and each player's progress, as scenes."""

from msgspec import Struct

from noripan.locale import _, ngettext
from noripan.match.kinds import kind_of
from noripan.match.kinds.yacht import YACHT
from noripan.match.store.archive import Saved
from noripan.match.study.stats import Progress
from noripan.present import words
from noripan.present.games import presenter_for
from noripan.present.scenes import Figure

_TOPICS_NAMED = 3


class HistoryRow(Struct, frozen=True):
    id: int | None
    game: str
    title: str
    rules: str
    started: str
    result: str
    finished: bool
    marks: list[str]


class StatsScene(Struct, frozen=True):
    game: str
    title: str
    figures: list[Figure]
    high_scores: list[Figure]
    """Each one's date and game, and its score."""
    trend: list[float]
    """Cost per decision, oldest first."""
    topics: list[Figure]
    """The kinds of position that cost most."""


def history_row(game: Saved) -> HistoryRow:
    setup, scores = game.setup, game.totals.scores
    if setup.kind is YACHT:
        names = words.seat_names(setup.seats)
        result = ", ".join(f"{name} {score:g}" for name, score in zip(names, scores, strict=True))
    else:
        result = ngettext(
            "{net} in {count} round",
            "{net} in {count:,} rounds",
            game.totals.rounds,
            net=f"{scores[0]:+zg}",
        )
        if setup.seats[0].name:
            result = f"{setup.seats[0].name} {result}"
    return HistoryRow(
        id=game.id,
        game=setup.kind.name,
        title=words.game_title(setup.kind.name),
        rules=words.rules_name(setup.rules),
        started=words.moment(game.started),
        result=result,
        finished=game.finished,
        marks=words.mark_names(game.marks),
    )


def stats_scene(progress: Progress) -> StatsScene:
    rules, kind = progress.rules, kind_of(progress.rules)
    is_yacht = kind is YACHT
    figures = [
        Figure(_("Games"), f"{progress.games:,}"),
        Figure(_("Finished") if is_yacht else _("Rounds"), f"{progress.rounds:,}"),
    ]
    if progress.average is not None:
        label = _("Average score") if is_yacht else _("Average per round")
        figures.append(
            Figure(label, presenter_for(rules).amount(progress.average, signed=not is_yacht))
        )
    if progress.cost_per_decision is not None:
        cost = presenter_for(rules).amount(progress.cost_per_decision)
        figures.append(Figure(_("Cost per decision"), cost))
    return StatsScene(
        game=kind.name,
        title=" · ".join(
            [
                words.player_name(progress.player),
                words.game_title(kind.name),
                words.rules_name(rules, in_full=True),
            ]
        ),
        figures=figures,
        high_scores=[
            Figure(
                f"{words.moment(high.started)} (#{high.game})",
                f"{high.score:{'' if is_yacht else '+z'}g}",
            )
            for high in progress.high_scores
        ],
        trend=progress.trend,
        topics=[
            Figure(
                _(presenter_for(rules).topics[topic.topic]),
                ngettext(
                    "{cost} in {count} decision",
                    "{cost} in {count:,} decisions",
                    topic.decisions,
                    cost=presenter_for(rules).amount(topic.cost),
                ),
            )
            for topic in progress.topics[:_TOPICS_NAMED]
            if topic.cost >= 1e-3
        ],
    )
