"""Why a Yacht move is worth what it is, in a player's terms."""

from noripan.locale import _
from noripan.match.kinds.yacht.goals import Situation
from noripan.present import words
from noripan.yacht import Keep, Move, Position, Score
from noripan.yacht.notation import title

_AIMS_NAMED = 3


def why(situation: Situation, move: Move) -> str:
    return _aims(situation, move) if isinstance(move, Keep) else _gain(situation.position, move)


def _aims(situation: Situation, keep: Keep) -> str:
    """The boxes that bring in most of this turn's points, and how often the turn ends there."""
    aims = sorted(
        situation.goal.aims(situation.position, keep), key=lambda aim: -aim.chance * aim.points
    )
    likeliest_first = sorted(aims[:_AIMS_NAMED], key=lambda aim: -aim.chance)
    named = [
        f"{title(aim.box, situation.rules)} {words.percent(aim.chance)}" for aim in likeliest_first
    ]
    return ", ".join(named) or _("no box can score this turn")


def _gain(position: Position, score: Score) -> str:
    before = position.card
    after = before.write(score.box, position.dice)
    gain = after.total - before.total
    if gain == 0:
        return _("gives this box up for a zero")
    if after.bonus > before.bonus:
        return _("{points} now, bonus included", points=gain)
    missing = position.rules.upper_bonus_at - after.subtotal
    if after.subtotal > before.subtotal and position.rules.upper_bonus and after.bonus_is_open:
        return _("{points} now, {missing} more for the bonus", points=gain, missing=missing)
    return _("{points} now", points=gain)
