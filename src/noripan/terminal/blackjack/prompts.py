"""How a blackjack move is asked for, in play and in drills."""

from noripan import blackjack
from noripan.blackjack import Action, Phase
from noripan.blackjack.notation import KEYS, read_action, read_insurance, read_surrender
from noripan.locale import _
from noripan.present.blackjack.table.board import question_for
from noripan.terminal.dialogue import HintSource, Prompt, with_hint_and_quit

_OFFERS = {Phase.SURRENDER: read_surrender, Phase.INSURANCE: read_insurance}


def help_lines(rules: blackjack.Rules) -> list[str]:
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


def move_prompt(view: blackjack.View, hint: HintSource | None) -> Prompt[Action]:
    question = question_for(view)
    if read_answer := _OFFERS.get(view.phase):
        return Prompt(question, with_hint_and_quit(_("y yes · n no"), hint), read_answer, (), hint)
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

    return Prompt(question, with_hint_and_quit(options, hint), read, titles, hint)
