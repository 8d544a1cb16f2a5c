"""A game's review in characters."""

from collections.abc import Sequence

from rich.table import Table
from rich.text import Text

from noripan.locale import _
from noripan.match.kinds.judge import Review
from noripan.match.saved import Saved
from noripan.present.review import DecisionRow, ReviewScene, review_scene
from noripan.terminal.board import Board
from noripan.terminal.coaching import draw_hint
from noripan.terminal.games import board_for
from noripan.terminal.layout import FULL_WIDTH, grid, heading
from noripan.terminal.screen import Screen
from noripan.terminal.study.course import draw_course

_MOST_LISTED = 200
_GRADE_STYLES = {"best": "dim", "inaccuracy": "yellow", "mistake": "red", "blunder": "bold red"}


def print_reviews(screen: Screen, game: Saved, seats: Sequence[Review]) -> None:
    for seat in seats:
        _print_review(screen, board_for(game.setup.rules), review_scene(game, seat))


def _print_review(screen: Screen, board: Board, review: ReviewScene) -> None:
    width = min(screen.width, FULL_WIDTH)
    screen.print("", heading(review.title, _("Review"), width))
    if review.lessons:
        screen.say(_("{title}. * marks your move.", title=review.lessons_title))
    for lesson in review.lessons:
        row = lesson.row
        screen.print(
            "",
            heading(
                row.when,
                row.better if row.grade == "best" else f"{row.grade_title} {row.loss}",
                width,
            ),
            board.draw_position(lesson.scene, width),
            draw_hint(lesson.hint, played=row.played_move),
        )
    listed = review.decisions
    if len(listed) > _MOST_LISTED:
        flawed = [row for row in listed if row.best_move != row.played_move]
        listed = flawed[-_MOST_LISTED:]
    if listed:
        screen.print("", _decisions(listed))
    if len(listed) < len(review.decisions):
        screen.say(_("Only the latest flawed decisions are listed. --json has every one."), "dim")
    if review.course:
        screen.print("", draw_course(review.course, width))
    screen.print("", Text(" · ".join(f"{each.title} {each.count:,}" for each in review.grades)))
    screen.say(review.summary, "bold")
    if review.rarity:
        screen.say(review.rarity)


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
