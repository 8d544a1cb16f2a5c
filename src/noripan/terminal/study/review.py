"""A game's review in characters."""

from collections.abc import Iterator, Sequence

from rich.console import Group
from rich.table import Table
from rich.text import Text

from noripan.locale import _
from noripan.match.kinds.judge import Review
from noripan.match.saved import Saved
from noripan.present.study.review import DecisionRow, ReviewScene, review_scene
from noripan.terminal.board import Board
from noripan.terminal.coaching import draw_hint
from noripan.terminal.console.layout import FULL_WIDTH, grid, heading
from noripan.terminal.console.pages import Section
from noripan.terminal.dialogue import Dialogue
from noripan.terminal.games import board_for
from noripan.terminal.study.course import draw_course

_GRADE_STYLES = {"best": "dim", "inaccuracy": "yellow", "mistake": "red", "blunder": "bold red"}


def show_reviews(dialogue: Dialogue, game: Saved, seats: Sequence[Review]) -> None:
    board = board_for(game.setup.rules)
    dialogue.browse(
        _sections(dialogue, board, review_scene(game, seat, listing_flaws=True)) for seat in seats
    )


def _sections(dialogue: Dialogue, board: Board, review: ReviewScene) -> list[Section]:
    """The summary is where the eye falls: on the first page, or at the end of a scroll."""
    width = min(dialogue.screen.width, FULL_WIDTH)
    title = heading(review.title, _("Review"), width)
    grades = " · ".join(f"{each.title} {each.count:,}" for each in review.grades)
    summary = [
        *([Text(grades)] if review.decision_count else []),
        Text(review.summary, "bold"),
        *([Text(review.rarity)] if review.rarity else []),
    ]
    course = [[draw_course(review.course, width)]] if review.course else []
    details = [*_lessons(dialogue, board, review), *_listing(review)]
    if dialogue.screen.is_live:
        return [[title, *summary], *course, *details]
    return [[title], *details, *course, summary]


def _lessons(dialogue: Dialogue, board: Board, review: ReviewScene) -> Iterator[Section]:
    screen = dialogue.screen
    width = min(screen.width, FULL_WIDTH)
    legend = Text(_("{title}. * marks your move.", title=review.lessons_title))
    for lesson in review.lessons:
        row = lesson.row
        verdict = row.better if row.grade == "best" else f"{row.grade_title} {row.loss}"
        top = [
            *([legend] if lesson is review.lessons[0] else []),
            heading(row.when, verdict, width),
            board.draw_position(lesson.scene, width),
        ]
        room = dialogue.page_height - len(screen.console.render_lines(Group(*top)))
        hint = draw_hint(lesson.hint, played=row.played_move, room=room if screen.is_live else None)
        yield [*top, hint]


def _listing(review: ReviewScene) -> list[Section]:
    rows = review.decisions
    if len(rows) == review.decision_count:
        return [[_decisions(rows)]] if rows else []
    note = Text(_("Only the latest flawed decisions are listed. --json has every one."), "dim")
    return [[_decisions(rows), note] if rows else [note]]


def _decisions(rows: Sequence[DecisionRow]) -> Table:
    table = grid(_("When"), _("Situation"), _("Played"), _("Best"), (_("Cost"),), "")
    for row in rows:
        is_best = row.grade == "best"
        best = f"{row.best} (+{row.lead})" if row.lead else row.best
        table.add_row(
            row.when_in_short,
            row.situation,
            row.played,
            "" if row.best_move == row.played_move else best,
            "" if is_best else row.cost,
            row.grade_title,
            style=_GRADE_STYLES.get(row.grade, ""),
        )
    return table
