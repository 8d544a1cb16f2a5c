"""Past games and each player's progress, as scenes."""

from fractions import Fraction

from msgspec import Struct

from noripan.locale import _, ngettext
from noripan.match.kinds import kind_of
from noripan.match.kinds.judge import AnyRules
from noripan.match.kinds.kind import Total
from noripan.match.saved import Saved
from noripan.match.study.skills import Skill, Skills
from noripan.match.study.stats import HeadToHead, Stats
from noripan.present import words
from noripan.present.games import PRESENTERS, presenter_for
from noripan.present.scenes import Figure

_TOPICS_NAMED = 3
_FINEST_CHIP = 10_000
"""Chips are stored as floats, and come back as the nearest fraction this fine."""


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
    player: str
    rule_set: int
    """With the player, what to practise."""
    title: str
    figures: list[Figure]
    high_scores: list[Figure]
    """Each one's date and game, and its score."""
    opponents: list[Figure]
    trend: list[float]
    """Cost per decision, oldest first."""
    topics: list[Figure]
    """The kinds of position that cost most."""


class SkillRow(Struct, frozen=True):
    title: str
    answers: str
    accuracy: str
    speed: str
    accuracy_trend: list[float]
    seconds_trend: list[float]


class SkillsScene(Struct, frozen=True):
    game: str
    player: str
    system: str
    title: str
    rows: list[SkillRow]
    note: str


def history_row(game: Saved) -> HistoryRow:
    setup = game.setup
    names, results = words.seat_names(setup.seats), []
    for seat, name, total in zip(setup.seats, names, game.totals, strict=True):
        score = _score(setup.rules, total)
        if not setup.kind.has_winner:
            score = ngettext(
                "{net} in {count} round", "{net} in {count:,} rounds", total.rounds, net=score
            )
        is_named = setup.kind.has_winner or seat.name or len(names) > 1
        results.append(f"{name} {score}" if is_named else score)
    return HistoryRow(
        id=game.id,
        game=setup.kind.name,
        title=words.game_title(setup.kind.name),
        rules=words.rules_name(setup.rules, setup.preset),
        started=words.moment(game.started),
        result=", ".join(results),
        finished=game.finished,
        marks=[*words.mark_names(game.marks), *([_("branch")] if game.branch else [])],
    )


def stats_scene(stats: Stats) -> StatsScene:
    rules, kind = stats.rules, kind_of(stats.rules)
    title = [
        words.player_name(stats.player),
        words.game_title(kind.name),
        words.rules_name(rules, stats.preset, in_full=True),
    ]
    return StatsScene(
        game=kind.name,
        player=stats.player,
        rule_set=stats.rule_set,
        title=" · ".join(title),
        figures=_main_figures(stats),
        high_scores=[
            Figure(f"{words.moment(high.started)} (#{high.game})", _score(rules, high.total))
            for high in stats.high_scores
        ],
        opponents=[_head_to_head(each) for each in stats.opponents],
        trend=stats.trend,
        topics=[
            Figure(
                _(presenter_for(rules).topics[topic.topic]),
                ngettext(
                    "{cost} in {count} decision",
                    "{cost} in {count:,} decisions",
                    topic.decisions,
                    cost=_cost(rules, topic.cost),
                ),
            )
            for topic in stats.topics[:_TOPICS_NAMED]
            if topic.cost >= 1e-3
        ],
    )


def skills_scene(found: Skills) -> SkillsScene:
    presenter, by_name = PRESENTERS[found.game], {each.skill: each for each in found.skills}
    return SkillsScene(
        game=found.game,
        player=found.player,
        system=found.system,
        title=f"{words.player_name(found.player)} · {presenter.skills_title(found.system)}",
        rows=[
            _skill_row(_(title), by_name[name])
            for name, title in presenter.skills.items()
            if name in by_name
        ],
        note=_("Of the last 20 answers. Seconds are for each answer, or for each card flashed."),
    )


def _skill_row(title: str, skill: Skill) -> SkillRow:
    return SkillRow(
        title=title,
        answers=f"{skill.attempts:,}",
        accuracy=f"{skill.accuracy:.0%}",
        speed="-" if skill.seconds is None else f"{skill.seconds:.2f}",
        accuracy_trend=skill.accuracy_trend,
        seconds_trend=skill.seconds_trend,
    )


def _main_figures(stats: Stats) -> list[Figure]:
    rules, has_winner = stats.rules, kind_of(stats.rules).has_winner
    figures = [
        Figure(_("Games"), f"{stats.games:,}"),
        Figure(_("Finished") if has_winner else _("Rounds"), f"{stats.rounds:,}"),
    ]
    if stats.chips is not None:
        figures.append(Figure(_("Chips won or lost"), _chips(stats.chips)))
    if stats.average is not None:
        label = _("Average score") if has_winner else _("Average per round")
        figures.append(Figure(label, _amount(rules, stats.average, signed=not has_winner)))
    if stats.cost_per_decision is not None:
        figures.append(Figure(_("Cost per decision"), _cost(rules, stats.cost_per_decision)))
    return figures


def _head_to_head(met: HeadToHead) -> Figure:
    (name,) = words.seat_names([met.opponent])
    counts = _(
        "won {wins:,} · lost {losses:,} · tied {ties:,}",
        wins=met.wins,
        losses=met.losses,
        ties=met.ties,
    )
    return Figure(name, counts)


def _score(rules: AnyRules, total: Total) -> str:
    """Points against each other. Against a house, chips, or bets where there are no chips."""
    if kind_of(rules).has_winner:
        return f"{total.score:g}"
    if total.chips is None:
        one_or_many = 1 if abs(total.score) == 1 else 2
        return ngettext("{amount} bet", "{amount} bets", one_or_many, amount=f"{total.score:+zg}")
    one_or_many = 1 if abs(total.chips) == 1 else 2
    return ngettext("{amount} chip", "{amount} chips", one_or_many, amount=_chips(total.chips))


def _amount(rules: AnyRules, value: float, *, signed: bool = False) -> str:
    amount = presenter_for(rules).amount(value, signed=signed)
    if kind_of(rules).has_winner:
        return amount
    return ngettext("{amount} bet", "{amount} bets", 2, amount=amount)


def _cost(rules: AnyRules, value: float) -> str:
    """Always with its unit."""
    amount = _amount(rules, value)
    return _("{amount} points", amount=amount) if kind_of(rules).has_winner else amount


def _chips(amount: float) -> str:
    return words.chips(Fraction(amount).limit_denominator(_FINEST_CHIP), signed=True)
