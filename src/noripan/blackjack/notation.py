"""Cards, bets and moves as people type them, in either language."""

import re

from noripan.blackjack.engine.cards import RANKS, Cards
from noripan.blackjack.engine.moves import Action, Bet
from noripan.blackjack.engine.view import Phase
from noripan.blackjack.rules import Rules
from noripan.core.errors import MalformedInput
from noripan.core.typed import YES_OR_NO, nearest, normalise, quoted, squash, suggestion, vocabulary
from noripan.locale import N_, _

_TITLES = {
    Action.HIT: N_("Hit"),
    Action.STAND: N_("Stand"),
    Action.DOUBLE: N_("Double"),
    Action.SPLIT: N_("Split"),
    Action.SURRENDER: N_("Surrender"),
    Action.INSURE: N_("Take insurance"),
    Action.DECLINE: N_("No insurance"),
    Action.AGAIN: N_("Play again"),
    Action.RESTART: N_("Start afresh"),
    Action.SIT_OUT: N_("Sit out"),
    Action.LEAVE: N_("Leave the table"),
}
KEYS = {
    Action.HIT: "h",
    Action.STAND: "s",
    Action.DOUBLE: "d",
    Action.SPLIT: "p",
    Action.SURRENDER: "r",
}
# ㅗ, ㄴ and ㅔ are the h, s and p keys with the Korean keyboard left on. The d and r keys give
# ㅇ and ㄱ, which people type for "yes" and "go", so those two mean no move.
_MOVES = vocabulary(KEYS) | vocabulary(
    {
        Action.HIT: "hit, go, 히트, 힛, 고, 한 장 더, ㅗ",
        Action.STAND: "stand, stay, stop, 스탠드, 스텐드, 스테이, 스톱, 스탑, 그만, ㄴ",
        Action.DOUBLE: "double, double down, 더블, 더블 다운",
        Action.SPLIT: "split, 스플릿, ㅔ",
        Action.SURRENDER: "surrender, 서렌더, 서랜더, 항복",
    }
)
_INSURANCE = YES_OR_NO | vocabulary(
    {
        True: "insure, insurance, take insurance, 인슈어런스, 인슈어런스 걸기, 보험",
        False: "decline, no insurance, 인슈어런스 안 걸기",
    }
)
_SURRENDER = YES_OR_NO | vocabulary(
    {
        True: "r, surrender, 서렌더, 서랜더, 항복",
        False: "decline, play, play on, go, 계속, 계속하기, 고",
    }
)
_SEAT_MOVES = vocabulary(
    {
        Action.SIT_OUT: "out, sit out, sit-out, 쉬기, 한 판 쉬기, 쉼",
        Action.LEAVE: "leave, leave the table, 떠나기, 테이블 떠나기",
    }
)
_CARDS = {rank.lower(): rank for rank in RANKS} | {"t": "10"}
_CARD = "|".join(_CARDS)
_TOTAL = r"(?P<soft>soft|s|소프트)? ?(?P<total>[0-9]{1,2})|(?:hard|h|하드) ?(?P<hard>[0-9]{1,2})"


def title(action: Action, phase: Phase = Phase.PLAYING) -> str:
    if action is Action.DECLINE and phase is Phase.SURRENDER:
        return _("Play on")
    return _(_TITLES[action])


def read_cards(text: str) -> Cards:
    words = normalise(text).replace(",", " ").split()
    for word in words:
        if not re.fullmatch(f"({_CARD})([-+/]?({_CARD}))*", word):
            raise MalformedInput(
                _(
                    "{text} is not a card. Cards are A, 2 to 10, J, Q and K, "
                    "with spaces or commas between them.",
                    text=quoted(word),
                )
            )
    return tuple(_CARDS[card] for word in words for card in re.findall(_CARD, word))


def hand_totalling(text: str) -> Cards | None:
    """The usual cards of a total such as `16` or `soft 18`, or None if the text is no total.

    No two cards are written like a total, since neither 0 nor 1 is a card.
    """
    typed = re.fullmatch(_TOTAL, normalise(text))
    if typed is None:
        return None
    total = int(typed["total"] or typed["hard"])
    if typed["soft"]:
        values = {12: [1, 1], 21: [1, 4, 6]}.get(total, [1, total - 11]) if total >= 12 else []
    elif total >= 12:
        values = [10, 9, 2] if total == 21 else [10, total - 10]
    else:  # as near to a pair as can be without being one
        values = [2, 2] if total == 4 else [total // 2 + 1, (total - 1) // 2]
    is_possible = values and 4 <= total <= 21
    return tuple(RANKS[value - 1] for value in values) if is_possible else None


def read_action(line: str, rules: Rules) -> Action:
    """The move on a hand that a line means. Whether it is legal is the game's to say."""
    word = squash(line)
    if word in _MOVES:
        return _MOVES[word]
    if word in YES_OR_NO and rules.is_hit_or_stand:
        return Action.HIT if YES_OR_NO[word] else Action.STAND
    if word in YES_OR_NO:
        raise MalformedInput(_("Yes or no could mean more than one move here. Name the move."))
    keys = (
        _("Type y to hit or n to stand.")
        if rules.is_hit_or_stand
        else _("Type h to hit or s to stand.")
    )
    if not word:
        raise MalformedInput(f"{_('An empty line is no move.')} {keys}")
    problem = _("{text} is not a move.", text=quoted(line))
    if match := nearest(word, (name for name in _MOVES if len(name) > 1)):
        raise MalformedInput(f"{problem} {suggestion(match, [match])}")
    raise MalformedInput(f"{problem} {keys}")


def read_insurance(line: str) -> Action:
    if squash(line) not in _INSURANCE:
        raise MalformedInput(_("Answer y to take insurance or n to decline it."))
    return Action.INSURE if _INSURANCE[squash(line)] else Action.DECLINE


def read_surrender(line: str) -> Action:
    """The answer to the offer that comes before the peek."""
    if squash(line) not in _SURRENDER:
        raise MalformedInput(_("Answer y to surrender or n to play on."))
    return Action.SURRENDER if _SURRENDER[squash(line)] else Action.DECLINE


def seat_move_in(line: str) -> Action | None:
    """Sitting out or leaving, if that is what the line means."""
    return _SEAT_MOVES.get(squash(line))


def read_bet(line: str) -> Bet:
    text = re.sub(r"^(bet|베팅) ?| ?(chips?|칩|개)$", "", normalise(line))
    if re.fullmatch(r"[0-9]{1,1000}|[1-9][0-9]{0,2}(,[0-9]{3}){1,250}", text):
        return Bet(int(text.replace(",", "")))
    if re.fullmatch(r"[-−] ?[0-9.,]+", text):
        raise MalformedInput(_("A bet cannot be negative."))
    raise MalformedInput(
        _(
            "{text} is not a bet. Type a whole number of chips in digits, such as 25 or 1,000.",
            text=quoted(line),
        )
    )
