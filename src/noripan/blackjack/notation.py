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
        Action.HIT: "hit, 히트, 힛, ㅗ",
        Action.STAND: "stand, stay, 스탠드, 스테이, ㄴ",
        Action.DOUBLE: "double, double down, 더블, 더블 다운",
        Action.SPLIT: "split, 스플릿, ㅔ",
        Action.SURRENDER: "surrender, 서렌더",
    }
)
_INSURANCE = YES_OR_NO | vocabulary(
    {
        True: "insure, insurance, take insurance, 인슈어런스, 인슈어런스 걸기, 보험",
        False: "decline, no insurance, 인슈어런스 안 걸기",
    }
)
_SURRENDER = YES_OR_NO | vocabulary(
    {True: "r, surrender, 서렌더", False: "decline, play, play on, 계속, 계속하기"}
)
_SEAT_MOVES = vocabulary(
    {
        Action.SIT_OUT: "out, sit out, sit-out, 쉬기, 한 판 쉬기, 쉼",
        Action.LEAVE: "leave, leave the table, 떠나기, 테이블 떠나기",
    }
)
_CARDS = {rank.lower(): rank for rank in RANKS} | {"t": "10"}


def title(action: Action, phase: Phase = Phase.PLAYING) -> str:
    if action is Action.DECLINE and phase is Phase.SURRENDER:
        return _("Play on")
    return _(_TITLES[action])


def read_cards(text: str) -> Cards:
    words = normalise(text).replace(",", " ").split()
    for word in words:
        if word not in _CARDS:
            raise MalformedInput(
                _(
                    "{text} is not a card. Cards are A, 2 to 10, J, Q and K, "
                    "with spaces or commas between them.",
                    text=quoted(word),
                )
            )
    return tuple(_CARDS[word] for word in words)


def read_action(line: str, rules: Rules) -> Action:
    """The move on a hand that a line means. Whether it is legal is the game's to say."""
    word = squash(line)
    if word in _MOVES:
        return _MOVES[word]
    if word in YES_OR_NO and rules.is_hit_or_stand:
        return Action.HIT if YES_OR_NO[word] else Action.STAND
    if word in YES_OR_NO:
        raise MalformedInput(_("Yes or no could mean more than one move here. Name the move."))
    if not word:
        raise MalformedInput(_("An empty line is no move. Type h to hit or s to stand."))
    problem = _("{text} is not a move.", text=quoted(line))
    if match := nearest(word, (name for name in _MOVES if len(name) > 1)):
        raise MalformedInput(f"{problem} {suggestion(match, [match])}")
    raise MalformedInput(f"{problem} {_('Type h to hit or s to stand.')}")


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
