"""The blackjack table in characters."""

from collections.abc import Sequence

from msgspec.structs import replace
from rich.text import Text

from noripan.locale import _
from noripan.present.blackjack.table.scene import BlackjackScene, HandScene, PlayingCard, Tray
from noripan.present.words import game_title
from noripan.terminal.blackjack.seats import draw_seats, hand_in_a_line
from noripan.terminal.console.layout import TONES, Block, beside, flowed, heading, width_of
from noripan.terminal.study.plots import bar

# Suit signs have no fixed width in a terminal, so a card shows its rank, large, in its colour.
_LARGE_RANKS = {
    "A": ("┏━┓", "┣━┫", "╹ ╹"),
    "2": ("┏━┓", "┏━┛", "┗━╸"),
    "3": ("╺━┓", "╺━┫", "╺━┛"),
    "4": ("╻ ╻", "┗━┫", "  ╹"),
    "5": ("┏━╸", "┗━┓", "╺━┛"),
    "6": ("┏━╸", "┣━┓", "┗━┛"),
    "7": ("╺━┓", "  ┃", "  ╹"),
    "8": ("┏━┓", "┣━┫", "┗━┛"),
    "9": ("┏━┓", "┗━┫", "╺━┛"),
    "10": ("╻┏┓", "┃┃┃", "╹┗┛"),
    "J": ("  ╻", "  ┃", "┗━┛"),
    "Q": ("┏━┓", "┃╻┃", "┗╋┛"),
    "K": ("╻┏╸", "┣┻┓", "╹ ╹"),
}
_TOP, _BOTTOM = "╭───────╮", "╰───────╯"
_EMPTY_PLACE = [Text(line, "dim") for line in ("╭╴     ╶╮", "", "", "", "╰╴     ╶╯")]
_COVERED_CARD_WIDTH = 3
_GAP = 3
_TRAY_WIDTH = 18
_MOST_LINES = 13
"""Under the heading, which leaves room on 24 lines for a hint and the question."""


def draw(scene: BlackjackScene, width: int) -> Block:
    title = f"{game_title('blackjack')} · {scene.rules}"
    table = _shared_table if len(scene.seats) > 1 else _lone_table
    return [heading(title, _("Round {number}", number=scene.round), width), *table(scene, width)]


def _shared_table(scene: BlackjackScene, width: int) -> Block:
    """The dealer and the hand in play in large cards, for as long as the seats leave room."""
    seats = draw_seats(scene, width)
    large = [scene.dealer]
    if scene.phase in ("surrender", "insurance", "playing", "dealing"):
        name = next(seat.name for seat in scene.seats if seat.seat == scene.seat)
        hand = next((hand for hand in scene.hands if hand.active), scene.hands[0])
        title = f"{name} · {hand.title}" if len(scene.hands) > 1 else name
        large.append(replace(hand, title=title, bet=None))
    for spread in (True, False):
        cards = flowed([_hand(hand, False, spread=spread) for hand in large], width, 2 * _GAP)
        if len(cards) + len(seats) <= _MOST_LINES and width_of(cards) <= width:
            return cards + seats
    return [Text.assemble(f"{scene.dealer.title}: ", hand_in_a_line(scene.dealer)), *seats]


def _lone_table(scene: BlackjackScene, width: int) -> Block:
    hands = [_hand(hand, len(scene.hands) > 1, spread=True) for hand in scene.hands]
    if sum(width_of(hand) + _GAP for hand in hands) - _GAP > width:
        hands = [_hand(hand, len(scene.hands) > 1, spread=False) for hand in scene.hands]
    dealer, standing = _hand(scene.dealer, False, spread=True), _standing(scene)
    if width_of(dealer) + _GAP + width_of(standing) > width:
        dealer = _hand(scene.dealer, False, spread=False)
    gap = max(width - width_of(dealer) - width_of(standing), _GAP)
    return flowed([dealer, standing], width, gap) + flowed(hands, width, _GAP)


def draw_position(scene: BlackjackScene, width: int) -> Block:
    """Just the cards, side by side."""
    is_split = len(scene.hands) > 1
    hands = [_hand(hand, is_split, spread=not is_split) for hand in scene.hands]
    return flowed([*hands, _hand(scene.dealer, False, spread=True)], width, 2 * _GAP)


def card(face: PlayingCard | None) -> Block:
    if face is None:
        return [Text(line, "blue") for line in (_TOP, *["│▚▚▚▚▚▚▚│"] * 3, _BOTTOM)]
    top, middle, bottom = _LARGE_RANKS[face.rank]
    colour = "red" if face.suit in ("hearts", "diamonds") else ""
    inside = (f"{face.rank:<2}{top}  ", f"  {middle}  ", f"  {bottom}{face.rank:>2}")
    return [
        Text(_TOP),
        *(Text.assemble("│", (line, f"bold {colour}"), "│") for line in inside),
        Text(_BOTTOM),
    ]


def tray(discards: Tray) -> Text:
    """A notch for each deck."""
    cells = _TRAY_WIDTH // discards.decks
    filled = bar(discards.gone / discards.decks, cells * discards.decks).ljust(
        cells * discards.decks
    )
    decks = [filled[start : start + cells] for start in range(0, len(filled), cells)]
    return Text(f"│{'│'.join(decks)}│", "blue")


def _cards(cards: Sequence[PlayingCard | None], *, spread: bool) -> Block:
    if not cards:
        return _EMPTY_PLACE
    *covered, last = map(card, cards)
    if not spread:
        covered = [[line[:_COVERED_CARD_WIDTH] for line in block] for block in covered]
    return beside([*covered, last], gap=int(spread))


def _hand(hand: HandScene, is_split: bool, *, spread: bool) -> Block:
    is_current = is_split and hand.active
    title = Text.assemble(
        "> " if is_current else "",
        hand.title,
        (f": {hand.total}" if hand.total else "", "bold"),
        style="yellow" if is_current else "",
    )
    under = [Text(_("Bet {chips}", chips=hand.bet), "dim")] if hand.bet else []
    if is_split and hand.result:
        under.append(Text(hand.result.text, TONES[hand.result.tone]))
    return [title, *_cards(hand.cards, spread=spread), *([Text(" ").join(under)] if under else [])]


def _standing(scene: BlackjackScene) -> Block:
    lines = [Text(), Text(scene.tally)]
    if scene.chips is not None:
        lines.append(Text(_("Chips: {chips}", chips=scene.chips), "bold yellow"))
    if scene.trainer:
        lines.append(tray(scene.trainer.tray))
    if scene.shoe:
        lines.append(Text(scene.shoe, "dim"))
    return lines + [Text(note, "cyan") for note in scene.notes]
