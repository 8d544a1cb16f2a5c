"""The seats of a shared blackjack table, a row for each."""

from rich.text import Text

from noripan.locale import _
from noripan.present.blackjack.table.scene import BlackjackScene, HandScene, SeatScene
from noripan.terminal.console.layout import TONES, Block, cell

_NARROWEST_NAME, _WIDEST_NAME = 6, 14
_BETWEEN_HANDS = Text(" │ ", "dim")


def draw_seats(scene: BlackjackScene, width: int) -> Block:
    names = [Text(seat.name).cell_len for seat in scene.seats]
    name_width = min(max(names), _WIDEST_NAME)
    columns = _columns(scene)
    widths = [max(Text(text).cell_len for text in column) for column in columns]

    def lead(row: int, name: str, style: str) -> Text:
        figures = (
            cell(column[row], column_width + 2, "right")
            for column, column_width in zip(columns, widths, strict=True)
        )
        return Text.assemble(cell(name, name_width + 2, style=style), *figures, "  ")

    about = " ".join([*scene.notes] or filter(None, [scene.shoe]))
    header = Text.assemble(lead(0, "", ""), (about, "cyan" if scene.notes else ""), style="dim")
    header.truncate(width)
    lines = [header]
    for row, seat in enumerate(scene.seats, 1):
        is_on_turn = seat.seat == scene.seat and bool(scene.question)
        name = f"{'>' if is_on_turn else ' '} {_shortened(seat.name, _WIDEST_NAME)}"
        lines += _wrapped(lead(row, name, "bold yellow" if is_on_turn else ""), seat, width)
    return lines


def hand_in_a_line(hand: HandScene, *, is_split: bool = False) -> Text:
    ranks = " ".join(card.rank if card else "?" for card in hand.cards)
    line = Text.assemble(
        (ranks, "bold yellow" if is_split and hand.active else "bold"),
        f" ({hand.total})" if hand.total else "",
    )
    if hand.result:
        line.append(f" {hand.result.text}", TONES[hand.result.tone])
    return line


def addressed(name: str, question: str, width: int) -> str:
    """The name gives way, so that the question and a short answer fit on one line."""
    room = width - Text(f": {question} > 1000").cell_len
    return f"{_shortened(name, max(room, _NARROWEST_NAME))}: {question}"


def _shortened(name: str, width: int) -> str:
    """With its last character, which is all that tells two bots or "Player 1" and 2 apart."""
    if Text(name).cell_len <= width:
        return name
    end = f"…{name[-1]}"
    return cell(name, width - Text(end).cell_len).plain.rstrip() + end


def _columns(scene: BlackjackScene) -> list[list[str]]:
    """Each a heading, and then a figure for each seat."""
    seats = scene.seats
    if scene.chips is None:
        return [[_("W-L-T"), *(seat.short_tally for seat in seats)]]
    chips = [_("Chips"), *(seat.chips or "" for seat in seats)]
    if scene.result:
        return [chips, [_("Net"), *(seat.net.text if seat.net else "" for seat in seats)]]
    return [chips, [_("Bet"), *map(_staked, seats)]]


def _staked(seat: SeatScene) -> str:
    on_hands = sum(hand.bet_chips for hand in seat.hands)
    return f"{on_hands:,}" if on_hands else seat.bet or ""


def _wrapped(lead: Text, seat: SeatScene, width: int) -> Block:
    """The hands after the lead, going on below where they would pass `width`."""
    is_split = len(seat.hands) > 1
    parts = [hand_in_a_line(hand, is_split=is_split) for hand in seat.hands if hand.cards]
    if seat.status:
        parts.append(Text(seat.status, "cyan"))
    lines = [Text.assemble(lead, *parts[:1])]
    for part in parts[1:]:
        longer = Text.assemble(lines[-1], _BETWEEN_HANDS, part)
        if longer.cell_len <= width:
            lines[-1] = longer
        else:
            indent = min(lead.cell_len - _BETWEEN_HANDS.cell_len, 4)
            lines.append(Text.assemble(" " * indent, _BETWEEN_HANDS, part))
    return lines
