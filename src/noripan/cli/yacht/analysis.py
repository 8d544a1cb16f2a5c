"""advise yacht and solve yacht."""

from click import Option

from noripan import yacht
from noripan.cli.options import whole_number
from noripan.cli.parts import Job, Report, part, required
from noripan.locale import N_, _
from noripan.match.kinds.yacht.goals import Situation
from noripan.yacht import Rules


@part(
    Option(["--dice"], metavar="FACES", help=N_("Yacht: the five dice.")),
    Option(
        ["--rerolls"],
        metavar="N",
        callback=whole_number(),
        help=N_("Yacht: the rolls still left. By default, all but the first."),
    ),
    Option(["--card"], metavar="BOX=N,...", help=N_("Yacht: the filled boxes.")),
    examples=["noripan advise yacht --dice 22355 --rerolls 2 --card ones=3,yacht=50"],
)
def advise(rules: Rules, dice: str | None, rerolls: int | None, card: str | None) -> Situation:
    return Situation(yacht.position(rules, required("--dice", dice), rerolls, card or ""))


@part(examples=["noripan solve yacht --rules yahtzee --set rolls=4"])
def solve(job: Job[Rules]) -> Report:
    score = yacht.solve(job.rules, threads=job.threads).expected_score
    text = _("Perfect solo play averages {score:.4f} points.", score=score)
    return Report({"expected_score": score}, text)
