"""The Yacht dice and score card in characters."""

from collections.abc import Sequence

from rich.cells import cell_len, set_cell_size
from rich.console import Console
from rich.text import Text

from noripan.locale import _
from noripan.present.words import game_title
from noripan.present.yacht.scene import CardRow, YachtScene
from noripan.terminal.console.layout import Block, beside, cell, flowed, heading, width_of
from noripan.yacht.boxes import DICE

# Unlike the plain black circle, this one is a single cell wide in Korean fonts too.
_PIP = "◉"
_PIPS = {
    0: ("     ", "  ?  ", "     "),
    1: ("     ", "  o  ", "     "),
    2: ("o    ", "     ", "    o"),
    3: ("o    ", "  o  ", "    o"),
    4: ("o   o", "     ", "o   o"),
    5: ("o   o", "  o  ", "o   o"),
    6: ("o   o", "o   o", "o   o"),
}
_GAP = 2
_WIDEST_COLUMN = 12

_Row = tuple[str, str, list[Text]]
"""A code, a title, and a cell for each player."""


def draw(scene: YachtScene, width: int) -> Block:
    title = f"{game_title('yacht')} · {scene.rules}"
    turn = _("Turn {turn} of {turns}", turn=scene.turn, turns=scene.turns)
    return [heading(title, turn, width), *draw_position(scene, width)]


def draw_position(scene: YachtScene, width: int) -> Block:
    if scene.seat is None:
        return [*_card(scene, width), *_totals(scene, width)]
    faces = sorted(scene.dice[: scene.kept]) + sorted(scene.dice[scene.kept :])
    faces += [0] * (DICE - len(faces))
    dice = beside([die(face, kept=place < scene.kept) for place, face in enumerate(faces)])
    room = max(width - width_of(dice) - _GAP, 20)
    status = scene.status.rsplit(" · ", 1)
    aside = [cell(part, min(cell_len(part), room), style="bold") for part in status]
    for note in scene.notes:
        aside += Text(note, "bold magenta").wrap(Console(), room)
    if len(aside) < len(dice):
        aside.insert(0, Text())
    return [
        *flowed([dice, aside], width, _GAP),
        *_card(scene, width),
        *_totals(scene, width),
    ]


def die(face: int, *, kept: bool = False) -> Block:
    """A kept die has a double edge. Face 0 is one not yet thrown."""
    top, side, bottom = ("╔═══════╗", "║", "╚═══════╝") if kept else ("╭───────╮", "│", "╰───────╯")
    edge = "yellow" if kept else ""
    pips = "bold red" if face == 1 else "bold" if face else "dim"
    rows = [f" {row.replace('o', _PIP)} " for row in _PIPS[face]]
    return [
        Text(top, edge),
        *(Text.assemble((side, edge), (row, pips), (side, edge)) for row in rows),
        Text(bottom, edge),
    ]


def _card(scene: YachtScene, width: int) -> Block:
    upper = [_box_row(scene, row) for row in scene.rows if row.upper] + _bonus_rows(scene)
    lower = [_box_row(scene, row) for row in scene.rows if not row.upper]
    halves = [half for half in (upper, lower) if half]
    # As wide as the names can have it, and no column narrower than its figures.
    for least in range(_WIDEST_COLUMN, 0, -1):
        needed = sum(_label_width(half) + sum(_columns(half, least)) for half in halves) + _GAP
        if needed <= width:
            break
    else:
        least = _WIDEST_COLUMN // 3
    return flowed([_half(scene, half, _columns(half, least)) for half in halves], width, _GAP)


def _label_width(rows: Sequence[_Row]) -> int:
    return len("1s ") + max(cell_len(title) for _code, title, _cells in rows)


def _columns(rows: Sequence[_Row], least: int) -> list[int]:
    by_player = zip(*(cells for _code, _title, cells in rows), strict=True)
    return [max(least, *(1 + text.cell_len for text in cells)) for cells in by_player]


def _half(scene: YachtScene, rows: Sequence[_Row], columns: Sequence[int]) -> Block:
    label = _label_width(rows)
    styles = {scene.seat: "bold underline"}
    names = [
        cell(_shortened(player.name, column - 1), column, "right", styles.get(place, "dim"))
        for place, (player, column) in enumerate(zip(scene.players, columns, strict=True))
    ]
    lines = [Text.assemble(" " * label, *names)]
    for code, title, cells in rows:
        padded = [
            Text.assemble(" " * (column - text.cell_len), text)
            for text, column in zip(cells, columns, strict=True)
        ]
        lines.append(Text.assemble(cell(code, 3, style="cyan"), cell(title, label - 3), *padded))
    return lines


def _shortened(name: str, width: int) -> str:
    """Words go first, then letters, and the number last: "Easy bot 2", "Easy 2", "Ea2"."""
    first, *rest = name.split()
    numbers = [word for word in rest if word.isdigit()]
    for form in (name, " ".join([first, *numbers])):
        if cell_len(form) <= width:
            return form
    if numbers and (room := width - cell_len(numbers[-1])) > 0:
        return set_cell_size(first, room).rstrip() + numbers[-1]
    return set_cell_size(name, width).rstrip()


def _box_row(scene: YachtScene, row: CardRow) -> _Row:
    cells = [
        Text("·", "dim") if score is None else Text(str(score), "bold") for score in row.scores
    ]
    if scene.seat is not None and row.preview is not None:
        cells[scene.seat] = Text(f"+{row.preview}", "green" if row.preview else "dim")
    return row.code, row.title, cells


def _bonus_rows(scene: YachtScene) -> list[_Row]:
    players, rows = scene.players, []
    if scene.bonus:
        # With many players there is room for the goal only once, in the row's title.
        is_roomy = len(players) <= 3
        goal = f"/{scene.bonus_at}"
        subtotals = [Text(f"{player.subtotal}{goal * is_roomy}") for player in players]
        bonuses = [
            Text("·", "dim") if player.bonus is None else Text(str(player.bonus), "bold")
            for player in players
        ]
        rows.append(("", _("Sum") + ("" if is_roomy else goal), subtotals))
        rows.append(("", f"{_('Bonus')} {scene.bonus}" if is_roomy else _("Bonus"), bonuses))
    if scene.has_extra_bonus:
        rows.append(("", _("Extra"), [Text(str(player.extra_bonus)) for player in players]))
    return rows


def _totals(scene: YachtScene, width: int) -> Block:
    label, players = _("Total"), scene.players
    if len(players) == 1:
        target = "" if scene.target is None else f" · {_('Target')}: {scene.target}"
        return [Text(f"{label}: {players[0].total}{target}", "bold")]
    figures = sum(len(f"  {player.total} ") for player in players)
    room = max((width - cell_len(label) - 1 - figures) // len(players), 3)
    parts = [
        Text.assemble(
            _shortened(player.name, room),
            (f" {player.total}", "bold green" if player.is_winner else "bold"),
        )
        for player in players
    ]
    return [Text.assemble((f"{label}:", "bold"), "  ", Text("  ").join(parts))]
