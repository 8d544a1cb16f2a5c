"""Why a Yacht move is worth what it is, in a player's terms."""

from collections.abc import Iterator

from msgspec import Struct

from noripan import yacht
from noripan.locale import _
from noripan.match.kinds.yacht.goals import Ranking, Situation
from noripan.present import words
from noripan.yacht import Box, Keep, Move, Position, Rules, Score
from noripan.yacht.boxes import UPPER_BOXES
from noripan.yacht.notation import title
from noripan.yacht.scoring import extra_bonus

_AIMS_NAMED = 3
_TELLING_CHANCE = 0.02
_TELLING_POINTS = 1.0
_SMALL_GAIN = 4.0


class Drawback(Struct, frozen=True):
    """Something that the best move has, and another lacks."""

    sentence: str
    points: float
    """How much of the gap between the two it stands for."""
    names_best: bool = False


def move_label(move: Move, rules: Rules) -> str:
    if isinstance(move, Score):
        return _("Score {box}", box=title(move.box, rules))
    return _("Keep {dice}", dice=words.faces(move.dice)) if move.dice else _("Roll all five")


def why(situation: Situation, move: Move) -> str:
    if isinstance(move, Score):
        return _gain(situation.position, move)
    aims = main_aims(situation, move)
    named = [f"{title(aim.box, situation.rules)} {words.percent(aim.chance)}" for aim in aims]
    return ", ".join(named) or _("no box can score this turn")


def main_aims(situation: Situation, keep: Keep, most: int = _AIMS_NAMED) -> list["yacht.Aim"]:
    """The boxes that bring in most of this turn's points, likeliest first."""
    aims = sorted(situation.aims(keep), key=lambda aim: -aim.chance * aim.points)
    return sorted(aims[:most], key=lambda aim: -aim.chance)


def drawbacks(situation: Situation, ranking: Ranking, move: Move) -> list[Drawback]:
    """Why a move is worse than the best, the weightiest reason first."""
    best = ranking.advice[0].move
    gap = _points_after(ranking, best) - _points_after(ranking, move)
    if gap <= 0:
        return [_only_more_points(situation, move, -gap)] if -gap >= 0.05 else []
    # The gap is the sum of this turn's points, the bonuses, and the boxes left for later.
    ours, theirs = situation.prospect(best), situation.prospect(move)
    now = ours.points - theirs.points
    bonus = situation.rules.upper_bonus * (ours.bonus_chance - theirs.bonus_chance)
    extra = _extra_bonus(situation.position) if isinstance(best, Score) else 0
    risked = extra if isinstance(move, Keep) else 0
    found = [
        Drawback(_("Rolling on risks the {points} extra for another yacht.", points=extra), risked),
        *(
            Drawback(each, now, names_best=True)
            for each in _less_now(situation, best, ours, move, theirs)
        ),
        *(Drawback(each, bonus) for each in _less_bonus(situation, ours, move, theirs)),
        *_spent(situation, ours, move, theirs, gap - now - bonus - risked),
    ]
    return sorted((each for each in found if each.points > 0), key=lambda each: -each.points)


def _points_after(ranking: Ranking, move: Move) -> float:
    advice = ranking.of(move)
    return advice.points if isinstance(advice, yacht.ChanceAdvice) else advice.value


def _extra_bonus(position: Position) -> int:
    holds_points = position.card.yacht_holds_points
    return extra_bonus(position.rules, position.dice, yacht_holds_points=holds_points)


def _only_more_points(situation: Situation, move: Move, points: float) -> Drawback:
    facts = {"move": move_label(move, situation.rules), "points": points}
    if situation.target is None:
        return Drawback(_("“{move}” averages {points:.1f} more, but wins less often.", **facts), 0)
    return Drawback(
        _("“{move}” averages {points:.1f} more, but gets there less often.", **facts), 0
    )


def _less_now(
    situation: Situation, best: Move, ours: "yacht.Prospect", move: Move, theirs: "yacht.Prospect"
) -> Iterator[str]:
    labels = {"best": move_label(best, situation.rules), "move": move_label(move, situation.rules)}
    if isinstance(best, Keep) and isinstance(move, Keep) and (aim := _favoured(ours, theirs)):
        rival = next((each.chance for each in theirs.aims if each.box == aim.box), 0.0)
        is_a_hand = aim.box not in (*UPPER_BOXES, Box.CHANCE)
        if is_a_hand and aim.chance - rival >= _TELLING_CHANCE:
            yield _(
                "“{best}” fills {box} {chance} of the time, “{move}” {less}.",
                box=title(aim.box, situation.rules),
                chance=words.percent(aim.chance),
                less=words.percent(rival),
                **labels,
            )
            return
    decimals = int(ours.points - theirs.points < _TELLING_POINTS)
    more, fewer = (f"{each.points:.{decimals}f}" for each in (ours, theirs))
    if more != fewer:
        yield _(
            "This turn, “{best}” is worth {more} points and “{move}” {fewer}.",
            more=more,
            fewer=fewer,
            **labels,
        )


def _less_bonus(
    situation: Situation, ours: "yacht.Prospect", move: Move, theirs: "yacht.Prospect"
) -> Iterator[str]:
    if ours.bonus_chance - theirs.bonus_chance >= _TELLING_CHANCE:
        yield _(
            "“{move}” drops your chance of the bonus from {before} to {after}.",
            move=move_label(move, situation.rules),
            before=words.percent(ours.bonus_chance),
            after=words.percent(theirs.bonus_chance),
        )


def _spent(
    situation: Situation,
    ours: "yacht.Prospect",
    move: Move,
    theirs: "yacht.Prospect",
    points: float,
) -> Iterator[Drawback]:
    """`points` is the part of the gap that lies in the boxes left."""
    card, label = situation.position.card, move_label(move, situation.rules)
    if len(card.open_boxes) == 1:
        return
    if isinstance(move, Score):
        later = yacht.box_averages(card)[move.box]
        if later - theirs.points >= _TELLING_POINTS:
            points = min(points, later - theirs.points)  # the sentence accounts for no more
            sentence = _(
                "“{move}” takes {now:.0f} from a box that would average about {later:.0f} later.",
                move=label,
                now=theirs.points,
                later=later,
            )
        elif theirs.points - later < _SMALL_GAIN:
            sentence = _(
                "“{move}” gains little: that box would average about {later:.0f} later anyway.",
                move=label,
                later=later,
            )
        else:
            sentence = _("“{move}” uses up a box that is more useful later.", move=label)
        yield Drawback(sentence, points)
    elif aim := _favoured(theirs, ours):
        sentence = _(
            "“{move}” is likelier to use up {box}, which would average about {later:.0f} later.",
            move=label,
            box=title(aim.box, situation.rules),
            later=yacht.box_averages(card)[aim.box],
        )
        yield Drawback(sentence, points)


def _favoured(ours: "yacht.Prospect", theirs: "yacht.Prospect") -> "yacht.Aim | None":
    """The box in which the first scores furthest ahead of the second."""
    rivals = {aim.box: aim.chance * aim.points for aim in theirs.aims}
    leads = {aim: aim.chance * aim.points - rivals.get(aim.box, 0) for aim in ours.aims}
    return max((aim for aim in leads if leads[aim] > 0), key=lambda aim: leads[aim], default=None)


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
