"""The questions between rounds: the bet, "Play again?", and who sits at the table."""

import re
import unicodedata

from msgspec.structs import replace

from noripan.blackjack import Action, Bet, Game, Move, View
from noripan.blackjack.notation import read_bet, seat_move_in
from noripan.core.errors import MalformedInput
from noripan.locale import _
from noripan.match.setup import Seat, read_name
from noripan.present import words
from noripan.present.blackjack.table.board import bet_range, question_for
from noripan.terminal.dialogue import Prompt

Answer = Move | Seat | None
"""A seat is someone who asks to join. After None, the question is still open."""

_JOIN = re.compile(r"\s*(?:join|참가)(?:\s+(.*))?", re.IGNORECASE)


def usual_bet(view: View, fixed: int | None, *, at_a_keyboard: bool) -> int:
    """What an empty line bets. A pipe makes no slips, so it repeats even a bet of every chip."""
    bets = bet_range(view)
    if fixed and bets.least <= fixed <= bets.most:
        return fixed
    return bets.suggested if at_a_keyboard else min(view.standing.bet, bets.most)


def bet_prompt(game: Game, usual: int) -> Prompt[Answer]:
    view = game.view()
    bets = bet_range(view)
    options = _(
        "{least} to {most} · Enter bets {chips} · q quit",
        least=words.chips(bets.least),
        most=words.chips(bets.most),
        chips=words.chips(usual),
    )

    def read(line: str) -> Answer:
        return _checked_bet(view, line, usual)

    return _with_seat_moves(game, Prompt(question_for(view), options, read))


def again_prompt(game: Game, yes_or_no: Prompt[bool | None], usual: int) -> Prompt[Answer]:
    """Where there are bets, a bet or an empty line says yes and answers the next question too."""
    view = game.view()

    def read_plainly(line: str) -> Answer:
        again = yes_or_no.read(line)
        return None if again is None else going_on(view) if again else Action.LEAVE

    if not view.rules.bets:
        plain = Prompt(yes_or_no.question, yes_or_no.options, read_plainly, yes_or_no.completions)
        return _with_seat_moves(game, plain)

    def read(line: str) -> Answer:
        if not line.strip() or any(char.isdigit() for char in line):
            return _checked_bet(view, line, usual)
        return read_plainly(line)

    options = _("Enter bets {chips} · or a bet · y yes · n no · review", chips=words.chips(usual))
    return _with_seat_moves(game, Prompt(yes_or_no.question, options, read, yes_or_no.completions))


def going_on(view: View) -> Action:
    return Action.RESTART if Action.RESTART in view.actions else Action.AGAIN


def _checked_bet(view: View, line: str, usual: int) -> Bet:
    bet = read_bet(line) if line.strip() else Bet(usual)
    if refusal := view.standing_at_bet.bet_refusal(bet.chips, view.rules):
        raise refusal.error()
    return bet


def _with_seat_moves(game: Game, prompt: Prompt[Answer]) -> Prompt[Answer]:
    def read(line: str) -> Answer:
        if join := _JOIN.fullmatch(unicodedata.normalize("NFKC", line)):
            return _newcomer_in(line) if (join[1] or "").strip() else Seat()
        if (move := seat_move_in(line)) is None:
            return prompt.read(line)
        if refusal := game.refusal(move):
            raise refusal.error()
        return move

    if len(game.present) == 1:
        return replace(prompt, read=read)
    seating = _("out: sit out a round · leave: leave the table · join NAME: add a player")
    completions = [*prompt.completions, _("out"), _("leave"), _("join")]
    return Prompt(prompt.question, f"{prompt.options}\n{seating}", read, completions)


def _newcomer_in(line: str) -> Seat:
    """The name is read as it was typed, just as --players reads it."""
    name = line.split(maxsplit=1)[-1]
    if re.search("[,，]", name):
        raise MalformedInput(_("Players join one at a time. Type one name."))
    return Seat(read_name(name))
