"""How a Yacht move is asked for, in play and in drills."""

from noripan import yacht
from noripan.locale import _
from noripan.terminal.dialogue import HintSource, Prompt, with_hint_and_quit


def help_lines() -> list[str]:
    return [
        _("Type the faces to keep, such as 2 2 5, and the other dice are rolled."),
        _("Enter alone rolls all five. Dice kept before must be typed again."),
        _("Type a box's code or name to score; +N on the card is what you would get."),
    ]


def move_prompt(position: yacht.Position, hint: HintSource | None) -> Prompt[yacht.Move]:
    def read(line: str) -> yacht.Move:
        move = yacht.notation.read_move_at_table(line, position.card, position.dice)
        if refusal := position.refusal(move):
            raise refusal.error()
        return move

    example = yacht.notation.CODES[position.card.open_boxes[-1]]
    boxes = [yacht.notation.title(box, position.rules) for box in position.card.open_boxes]
    if not position.rerolls:
        options = _("a box's code ({code}) or name", code=example)
        return Prompt(_("Which box?"), with_hint_and_quit(options, hint), read, boxes, hint)
    options = _(
        "faces to keep ({dice}) · Enter rolls all · a box ({code})",
        dice="".join(map(str, sorted(position.dice)[-2:])),
        code=example,
    )
    return Prompt(_("Keep or score?"), with_hint_and_quit(options, hint), read, boxes, hint)
