"""How a move is asked for, in play and in drills."""

from collections.abc import Callable

from rich.console import RenderableType

from noripan import blackjack, yacht
from noripan.blackjack import Action, Phase
from noripan.blackjack.notation import KEYS, read_action, read_insurance
from noripan.locale import _
from noripan.present.blackjack.board import question_for
from noripan.terminal.dialogue import Question

HintSource = Callable[[], RenderableType]


def blackjack_help(rules: blackjack.Rules) -> list[str]:
    casino_moves = [
        (rules.double_on != "none", _("double: twice the bet, for exactly one more card")),
        (rules.max_hands > 1, _("split: play a pair as two hands")),
        (rules.surrender != "none", _("surrender: give up half the bet")),
    ]
    return [
        _("Get nearer to 21 than the dealer without going over. An ace is 11 or 1."),
        _("hit: take a card · stand: take no more"),
        *(line for is_in_the_rules, line in casino_moves if is_in_the_rules),
    ]


def yacht_help() -> list[str]:
    return [
        _("Type the faces to keep, such as 2 2 5, and the other dice are rolled."),
        _("Enter alone rolls all five. Dice kept before must be typed again."),
        _("Type a box's code or name to score; +N on the card is what you would get."),
    ]


def blackjack_question(view: blackjack.View, hint: HintSource | None) -> Question[Action]:
    prompt = question_for(view)
    if view.phase is Phase.INSURANCE:
        return Question(prompt, _with_extras(_("y yes · n no"), hint), read_insurance, (), hint)
    titles = [blackjack.notation.title(action).lower() for action in view.actions]
    if view.rules.is_hit_or_stand:
        options = _("y hit · n stand")
    else:
        options = " · ".join(
            f"{KEYS[action]} {title}" for action, title in zip(view.actions, titles, strict=True)
        )

    def read(line: str) -> Action:
        action = read_action(line, view.rules)
        if refusal := view.refusal(action):
            raise refusal.error()
        return action

    return Question(prompt, _with_extras(options, hint), read, titles, hint)


def yacht_question(position: yacht.Position, hint: HintSource | None) -> Question[yacht.Move]:
    def read(line: str) -> yacht.Move:
        move = yacht.notation.read_move(line, position.rules)
        if refusal := position.refusal(move):
            raise refusal.error()
        return move

    example = yacht.notation.CODES[position.card.open_boxes[-1]]
    boxes = [yacht.notation.title(box) for box in position.card.open_boxes]
    if not position.rerolls:
        options = _("a box's code ({code}) or name", code=example)
        return Question(_("Which box?"), _with_extras(options, hint), read, boxes, hint)
    options = _(
        "faces to keep ({dice}) · Enter rolls all · a box ({code})",
        dice="".join(map(str, sorted(position.dice)[-2:])),
        code=example,
    )
    return Question(_("Keep or score?"), _with_extras(options, hint), read, boxes, hint)


def _with_extras(options: str, hint: HintSource | None) -> str:
    return f"{options} · {_('? hint · q quit') if hint else _('q quit')}"
