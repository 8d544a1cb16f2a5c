"""The Yacht table as a scene, and what happens on it as news."""

from collections.abc import Iterator, Sequence

from noripan.core.game import CHANCE
from noripan.core.steps import Step
from noripan.locale import _, ngettext
from noripan.match.kinds.yacht.goals import Situation
from noripan.match.setup import Seat
from noripan.present import words
from noripan.present.scenes import Frame, Result
from noripan.present.yacht.scene import CardRow, PlayerScene, YachtScene
from noripan.yacht import Box, Game, Keep, Move, Position, Score
from noripan.yacht.boxes import UPPER_BOXES
from noripan.yacht.notation import CODES, title
from noripan.yacht.scoring import allowed_boxes, extra_bonus, fits, is_joker

_MADE_HANDS = (Box.YACHT, Box.LARGE_STRAIGHT, Box.FULL_HOUSE, Box.SMALL_STRAIGHT)


def scene(game: Game, seats: Sequence[Seat], target: int | None = None) -> YachtScene:
    rules, position = game.rules, game.position
    card, names = position.card, words.seat_names(seats)
    is_over, is_rolled = game.turn is None, isinstance(game.turn, int)
    allowed = allowed_boxes(rules, card.filled, game.dice) if is_rolled else []
    top_score = max(each.total for each in game.cards) if is_over and len(seats) > 1 else None
    players = [
        PlayerScene(
            name=name,
            is_bot=seat.bot is not None,
            subtotal=each.subtotal,
            bonus=None if each.bonus_is_open else each.bonus,
            extra_bonus=each.extra_bonus,
            total=each.total,
            is_winner=each.total == top_score,
        )
        for name, seat, each in zip(names, seats, game.cards, strict=True)
    ]
    whose_turn, rolls_left = _whose_turn(seats[game.seat], names[game.seat]), _rolls_left(game)
    return YachtScene(
        rules=words.rules_name(rules),
        turn=min(len(card.filled) + 1, len(rules.boxes)),
        turns=len(rules.boxes),
        seat=None if is_over else game.seat,
        players=players,
        rows=[
            CardRow(
                box=box,
                code=CODES[box],
                title=title(box, rules),
                upper=box in UPPER_BOXES,
                scores=[each.filled.get(box) for each in game.cards],
                preview=card.points(box, game.dice) if box in allowed else None,
                move=str(Score(box)),
            )
            for box in rules.boxes
        ],
        bonus=rules.upper_bonus,
        bonus_at=rules.upper_bonus_at,
        has_extra_bonus=rules.extra_yacht_bonus > 0,
        dice=list(game.dice),
        kept=game.kept,
        rerolls=position.rerolls,
        status=_("Game over") if is_over else f"{whose_turn} · {rolls_left}",
        whose_turn=whose_turn,
        rolls_left=rolls_left,
        notes=list(_notes(position)) if is_rolled else [],
        target=target,
        result=_result(players, target) if is_over else None,
    )


def position_scene(situation: Situation, seats: Sequence[Seat] = ()) -> YachtScene:
    """Without the game's seats, the opponents are nameless."""
    position, opponents = situation.position, situation.opponents
    # Those who have already had this turn sit before the player.
    later = [card for card in opponents if len(card.filled) <= len(position.card.filled)]
    earlier = opponents[len(later) :]
    if len(seats) == len(opponents) + 1:
        seats = [*seats[1 + len(later) :], *seats[: 1 + len(later)]]
    else:
        others = _nameless_opponents(len(opponents))
        seats = [*others[: len(earlier)], Seat(), *others[len(earlier) :]]
    roll = position.rules.rolls - position.rerolls
    game = Game((*earlier, position.card, *later), len(earlier), position.dice, roll=roll)
    return scene(game, seats, situation.target)


def frames(
    steps: Sequence[Step[Game]], seats: Sequence[Seat], target: int | None = None
) -> Iterator[Frame[YachtScene]]:
    names = words.seat_names(seats)
    for step in steps:
        before = step.before.view()
        after = step.after.view()
        name = names[before.seat]
        if isinstance(step.move, Score):
            table = scene(after, seats, target)
            news = [*_score_news(before, after, step.move.box, name)]
            if table.result:
                news.append(table.result.text)
            yield Frame(table, "score", " ".join(news))
        elif isinstance(step.move, Keep):
            kept = words.faces(step.move.dice)
            text = (
                _("{name} kept {dice}.", name=name, dice=kept)
                if kept
                else _("{name} kept nothing.", name=name)
            )
            yield Frame(scene(after, seats, target), "keep", text)
        elif after.turn is not CHANCE:
            text = _("{name} rolled {dice}.", name=name, dice=words.faces(after.dice))
            yield Frame(scene(after, seats, target), "roll", text)


def slip_warning(position: Position, move: Move) -> str | None:
    """The question to ask before a move that is more often a slip of the finger than a choice."""
    card, dice = position.card, position.dice
    if isinstance(move, Score):
        if position.rerolls and card.points(move.box, dice) == 0:
            return _(
                "Write a zero in {box} with rolls still left?", box=title(move.box, card.rules)
            )
    elif not move.dice:
        for box in _MADE_HANDS:
            if box in card.open_boxes and fits(position.rules, box, dice):
                return _("These dice make {box}. Roll all five anyway?", box=title(box, card.rules))
    return None


def _nameless_opponents(count: int) -> list[Seat]:
    if count == 1:
        return [Seat(_("Opponent"))]
    return [Seat(_("Opponent {number}", number=number + 1)) for number in range(count)]


def _whose_turn(seat: Seat, name: str) -> str:
    return _("Your turn") if seat == Seat() else _("{name}'s turn", name=name)


def _rolls_left(game: Game) -> str:
    left = game.position.rerolls + (game.turn is CHANCE)
    return ngettext("{count} roll left", "{count} rolls left", left) if left else _("no rolls left")


def _notes(position: Position) -> Iterator[str]:
    rules, card = position.rules, position.card
    if is_joker(rules, card.filled, position.dice):
        allowed = allowed_boxes(rules, card.filled, position.dice)
        if len(allowed) == len(card.open_boxes):
            yield _("A joker!")
        elif len(allowed) == 1:
            yield _("A joker! It must go in {box}.", box=title(allowed[0], rules))
        else:
            yield _("A joker! It must go in a lower box.")
    if extra := extra_bonus(rules, position.dice, yacht_holds_points=card.yacht_holds_points):
        yield _("Another yacht: {points} extra!", points=extra)


def _score_news(before: Game, after: Game, box: Box, name: str) -> Iterator[str]:
    old, new = before.cards[before.seat], after.cards[before.seat]
    yield _(
        "{name} scored {points} in {box}.",
        name=name,
        points=new.filled[box],
        box=title(box, new.rules),
    )
    if new.bonus > old.bonus:
        yield _("Bonus: +{points}!", points=new.bonus)
    if new.extra_bonus > old.extra_bonus:
        yield _("Extra yacht: +{points}!", points=new.extra_bonus - old.extra_bonus)


def _result(players: Sequence[PlayerScene], target: int | None) -> Result:
    if target is not None:
        facts = {"total": players[0].total, "target": target, "short": target - players[0].total}
        if facts["short"] > 0:
            return Result("loss", _("Final score: {total}, {short} short of {target}.", **facts))
        return Result("win", _("Final score: {total}. You reached {target}!", **facts))
    winners = [player for player in players if player.is_winner]
    if not winners:
        return Result("win", _("Final score: {total}.", total=players[0].total))
    names, total = ", ".join(player.name for player in winners), winners[0].total
    if len(winners) > 1:
        return Result("tie", _("A tie at {total}: {names}.", total=total, names=names))
    text = _("{name} won with {total}!", name=names, total=total)
    return Result("loss" if winners[0].is_bot else "win", text)
