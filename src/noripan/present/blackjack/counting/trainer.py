"""The counting trainer in words: the discard tray, the count laid open, and the coach's advice."""

from collections.abc import Iterable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from noripan import blackjack
from noripan.blackjack import Action, Bet, Game, Move, Rules, View
from noripan.blackjack.counting import Index, System
from noripan.blackjack.counting.systems import DECK_SIZE, decks_to_count
from noripan.blackjack.notation import title
from noripan.locale import _, ngettext
from noripan.match.kinds.blackjack.trainer import (
    CountedView,
    Trainer,
    asked_for_the_count,
    cards_told_apart,
)
from noripan.match.kinds.judge import Verdict
from noripan.match.setup import Seat
from noripan.present import words
from noripan.present.blackjack.counting.labels import hand_label, signed, system_title
from noripan.present.blackjack.counting.risk import ramp_text
from noripan.present.blackjack.table.scene import BlackjackScene, TrainerScene, Tray
from noripan.present.hints import Hint, HintLine


class TagRow(Struct, frozen=True):
    tag: str
    cards: str
    """Those seen that have this tag."""
    sum: str


class CountScene(Struct, frozen=True):
    """The count, and the cards that made it."""

    verdict: str
    """On the player's own answer, if they gave one."""
    is_right: bool
    headline: str
    lines: list[str]
    seen_title: str
    rows: list[TagRow]


def tray(rules: Rules, discards: int) -> Tray:
    decks = decks_to_count(rules)
    step = cards_told_apart(decks)
    gone = round(discards / step) * step / DECK_SIZE
    text = ngettext(
        "About {gone:g} of {count} deck gone",
        "About {gone:g} of {count} decks gone",
        decks,
        gone=gone,
    )
    return Tray(decks, round(discards / DECK_SIZE, 2), text)


def at_the_table(
    scene: BlackjackScene, game: Game, seats: Sequence[Seat], trainer: Trainer
) -> BlackjackScene:
    """The tray takes the place of the number of cards left, which no dealer tells."""
    view = game.view()
    size = decks_to_count(view.rules) * DECK_SIZE
    discards = tray(view.rules, max(size - sum(view.unseen) - len(view.on_table), 0))
    notes = [_("A shuffle comes next.")] if game.shuffles_next else []
    shown = TrainerScene(discards, asked_for_the_count(game, seats), trainer.grades_bets)
    return replace(scene, shoe=discards.text, notes=scene.notes + notes, trainer=shown)


def count_scene(view: View, system: System, given: int | None = None) -> CountScene:
    count, start = system.count(view), system.start(view.rules)
    lines = []
    if on_table := view.on_table:
        before = signed(count.running - sum(map(system.tag, on_table)))
        cards = tagged(on_table, system)
        lines.append(_("{count} before this round, then {cards}", count=before, cards=cards))
    headline = _("Running count {count}", count=signed(count.running))
    if system.is_balanced:
        headline += f" · {_('True count {count}', count=signed(count.value))}"
        lines.append(conversion(count.running, max(count.unseen, 1), system))
    rows = [
        TagRow(
            signed(tag),
            "  ".join(f"{rank}×{number}" for rank, number in seen.items()),
            signed(tag * sum(seen.values())),
        )
        for tag in sorted(set(system.tags), reverse=True)
        if (seen := {r: n for r, n in count.seen.items() if n and system.tag(r) == tag})
    ]
    return CountScene(
        verdict="" if given is None else verdict_on(given, count.running),
        is_right=given == count.running,
        headline=headline,
        lines=lines,
        seen_title=_(
            "Seen since the shuffle ({system}, from {start})",
            system=system_title(system),
            start=signed(start),
        ),
        rows=rows,
    )


def verdict_on(given: int, answer: int) -> str:
    if given == answer:
        return _("Right!")
    return _("It is {answer}, not {given}.", answer=signed(answer), given=signed(given))


def tagged(cards: Iterable[str], system: System) -> str:
    return " ".join(f"{card}({signed(system.tag(card))})" for card in cards)


def conversion(running: int, unseen: int, system: System) -> str:
    count, decks = system.convert(running, unseen), unseen / DECK_SIZE
    if running * DECK_SIZE % unseen == 0:
        return _(
            "{running} ÷ {decks:.3g} unseen decks = {count}.",
            running=signed(running),
            decks=decks,
            count=signed(count),
        )
    # Rounded down, as the count is: 1.996 must not read 2.00 and then become 1.
    quotient = running * DECK_SIZE * 100 // unseen / 100
    return _(
        "{running} ÷ {decks:.3g} unseen decks = {quotient:g}, rounded down to {count}.",
        running=signed(running),
        decks=decks,
        quotient=quotient,
        count=signed(count),
    )


def the_count_is(view: CountedView) -> str:
    if view.trainer.system.is_balanced:
        return _("The true count is {count}.", count=signed(view.count))
    return _("The running count is {count}.", count=signed(view.count))


def index_in_words(index: Index, view: View) -> str:
    is_offer = Action.DECLINE in view.actions
    moves = [
        title(Action.DECLINE if is_offer and move not in view.actions else move, view.phase)
        for move in (index.at_or_above, index.below)
    ]
    return _(
        "{hand}: “{above}” at {index} or more, “{below}” below.",
        hand=hand_label(index),
        above=moves[0],
        index=signed(index.index),
        below=moves[1],
    )


def indices_in_words(view: CountedView) -> list[str]:
    told = [index_in_words(each, view) for each in view.indices]
    return told or [_("This hand has no index: play basic strategy.")]


def play_hint(view: CountedView, plain: Hint) -> Hint:
    """The count's move comes first, even where these very cards favour another."""
    (wanted,) = (line for line in plain.lines if line.move == view.by_the_count)
    others = [line for line in plain.lines if line is not wanted]
    notes = []
    if wanted.gives_up:
        best = plain.lines[0].label
        notes = [_("These very cards favour “{best}”, which the count cannot tell.", best=best)]
        values = {str(each.move): each.value for each in blackjack.advise(view)}
        others = [
            replace(line, gives_up=f"{values[line.move] - values[wanted.move]:+.3f}")
            for line in others
        ]
    lead = [" ".join([*indices_in_words(view), the_count_is(view)])]
    if wanted is plain.lines[0]:
        lead += plain.lead
    return replace(plain, lines=[replace(wanted, gives_up=""), *others], lead=lead, notes=notes)


def bet_hint(view: CountedView, including: Move | None) -> Hint:
    wanted, ramp = view.bet_at(view.count), view.trainer.ramp(view.rules)
    why = _("the ramp's bet at this count")
    if wanted.chips != ramp.bet(view.count) * view.unit:
        why = _("the nearest bet to the ramp's that you can make")
    lines = [HintLine(str(wanted), bet_label(wanted), f"{wanted.chips / view.unit:,g}", "", why)]
    if isinstance(including, Bet) and including != wanted:
        units, off = including.chips / view.unit, (including.chips - wanted.chips) / view.unit
        lines.append(
            HintLine(str(including), bet_label(including), f"{units:,g}", f"{off:+,g}", "")
        )
    notes = [ramp_text(ramp), _("A unit is {chips} chips.", chips=words.chips(view.unit))]
    return Hint(lines, _("Units"), notes, _("Off by"), lead=[the_count_is(view)])


def bet_label(bet: Bet) -> str:
    return _("Bet {chips}", chips=words.chips(bet.chips))


def objection(verdict: Verdict[View, Move]) -> str | None:
    """Where it is the count that speaks against the move. It does not give the count away."""
    view, played, best = verdict.position, verdict.played, verdict.best
    if isinstance(played, Bet) and isinstance(best, Bet):
        if played.chips > best.chips:
            return _("Coach: that is more than your ramp bets at this count.")
        return _("Coach: that is less than your ramp bets at this count.")
    if isinstance(view, CountedView) and isinstance(played, Action) and view.turns_on_the_count:
        return _("Coach: at this count, “{move}” is not the play.", move=title(played, view.phase))
    return None
