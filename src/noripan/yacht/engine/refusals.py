"""The reasons for refusing a Yacht move."""

from noripan.core.game import Refusal
from noripan.locale import N_

NO_ROLLS_LEFT = Refusal(N_("No rolls are left. Choose a box."))
KEEPS_ALL = Refusal(N_("That keeps all five dice. Choose a box, or keep fewer."))
NOT_ON_THE_CARD = Refusal(N_("That box is not on the card under these rules."))
BOX_FILLED = Refusal(N_("That box is already filled."))
JOKER_GOES_UP = Refusal(N_("This joker must go in the upper box of its face."))
JOKER_GOES_DOWN = Refusal(N_("This joker must go in a lower box while one is open."))


def not_held(face: int, held: int) -> Refusal:
    if held == 0:
        return Refusal(N_("None of your dice shows a {face}."), {"face": face})
    return Refusal(
        N_("You cannot keep that many {face}s: you hold only {held}."),
        {"face": face, "held": held},
    )


def not_a_face(outcome: str) -> Refusal:
    return Refusal(N_("A die shows 1 to 6, not {face}."), {"face": outcome})
