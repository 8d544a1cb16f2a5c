"""advise yacht and solve yacht."""

from math import floor, log10

from click import Option
from msgspec.structs import asdict

from noripan import yacht
from noripan.cli.options import whole_number
from noripan.cli.parts import Job, Report, part, required
from noripan.locale import N_, _
from noripan.match.kinds.yacht.goals import Situation, Target, Win
from noripan.yacht import Rules
from noripan.yacht.positions import check_goal, read_opponents


@part(
    Option(["--dice"], metavar="FACES", help=N_("Yacht: the five dice.")),
    Option(
        ["--rerolls"],
        metavar="N",
        callback=whole_number(),
        help=N_("Yacht: the rolls still left. By default, all but the first."),
    ),
    Option(["--card"], metavar="BOX=N,...", help=N_("Yacht: the filled boxes.")),
    Option(
        ["--target"],
        metavar="N",
        callback=whole_number(),
        help=N_("Yacht: go by the chance of a final total of at least this much."),
    ),
    Option(
        ["--against"],
        metavar="BOX=N,...",
        multiple=True,
        help=N_(
            "Yacht: go by the chance of beating this card. One for each opponent, "
            "in their order of play after you."
        ),
    ),
    examples=[
        "noripan advise yacht --dice 22355 --rerolls 2 --card ones=3,yacht=50",
        "noripan advise yacht --dice 22355 --card ones=3 --against yacht=50",
    ],
)
def advise(
    rules: Rules,
    dice: str | None,
    rerolls: int | None,
    card: str | None,
    target: int | None,
    against: tuple[str, ...],
) -> Situation:
    position = yacht.position(rules, required("--dice", dice), rerolls, card or "")
    opponents = read_opponents(position.card, against)
    check_goal(target, opponents)
    if target is not None:
        return Situation(position, Target(target))
    return Situation(position, Win.against(opponents)) if opponents else Situation(position)


@part(
    Option(
        ["--target"],
        metavar="N",
        callback=whole_number(),
        help=N_("Yacht: also find the chance of scoring at least this much."),
    ),
    examples=[
        "noripan solve yacht --rules yahtzee --set rolls=4",
        "noripan solve yacht --target 250",
    ],
)
def solve(job: Job[Rules], target: int | None) -> Report:
    if target is not None:
        return _solve_target(job, target)
    score = yacht.solve(job.rules, threads=job.threads).expected_score
    return Report({"expected_score": score}, _average(score))


def _solve_target(job: Job[Rules], target: int) -> Report:
    found = yacht.solve_target(job.rules, target, job.threads, job.progress)
    score = yacht.points_to_come(yacht.Card(job.rules))
    chances = _(
        "Playing for {target} or more gets there with a chance of {best}, "
        "and playing for points with {for_points}.",
        target=target,
        best=_percent(found.chance),
        for_points=_percent(found.chance_playing_for_points),
    )
    return Report({"expected_score": score, **asdict(found)}, f"{_average(score)} {chances}")


def _average(score: float) -> str:
    return _("Perfect solo play averages {score:.4f} points.", score=score)


def _percent(chance: float) -> str:
    """A long shot keeps two digits, and never reads as none."""
    decimals = max(3, 1 - floor(log10(chance * 100))) if chance else 0
    return f"{chance:.{decimals}%}"
