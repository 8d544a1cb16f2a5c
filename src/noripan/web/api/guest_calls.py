"""What a guest may ask too: the page's words, and things about the table that they were sent to."""

from typing import Annotated

from msgspec import Meta

from noripan.core.errors import MalformedInput
from noripan.locale import LANGUAGES, _, catalogue, current_language, speaking
from noripan.match.kinds import KINDS
from noripan.match.kinds.judge import Review
from noripan.match.saved import Saved
from noripan.match.store.games import archive
from noripan.present import hints, words
from noripan.present.rules import RulesScene, explain
from noripan.present.study.course import WinBar, win_bar
from noripan.present.study.review import Lesson, lesson_on, review_scene
from noripan.web.api import answers
from noripan.web.api.calls import Call, Caller, Nothing
from noripan.web.errors import Forbidden
from noripan.web.live import coaching
from noripan.web.live.messages import Incoming
from noripan.web.live.room import Room
from noripan.web.live.seats import Table


class Greeting(Incoming):
    language: str | None = None
    """The one chosen with the page's switch, if any."""


class AtTable(Incoming):
    table: str

    def room(self, caller: Caller) -> Room:
        return caller.site.rooms.find(self.table, caller.visitor)

    def table_of(self, caller: Caller) -> Table:
        """The table with its game loaded, as it is while a window is open on it."""
        room = self.room(caller)
        if not room.windows:
            caller.site.rooms.catch_up(room)
        return room.table


class ChancesAtTable(AtTable):
    as_hint: bool = False
    """Whether the host agrees to have the game marked for hints."""


class GameToReview(Incoming):
    game: int
    table: str = ""
    """A guest names the table at which they played it."""


class OneDecision(GameToReview, kw_only=True):
    seat: int
    number: Annotated[int, Meta(ge=0)]


async def hello(caller: Caller, asked: Greeting) -> answers.Welcome:
    """The host starts in the terminal's language, and a guest in their browser's."""
    is_host = caller.visitor.is_host
    language = caller.site.language if is_host else current_language()
    if asked.language in LANGUAGES:
        language = asked.language
    with speaking(language):
        return {
            "is_host": is_host,
            "language": language,
            "languages": LANGUAGES,
            # gettext has no public way to list a catalogue.
            "words": getattr(catalogue(language, "page"), "_catalog", {}),
            "bots": {game: words.bot_titles(game) for game in KINDS},
        }


async def ping(caller: Caller, asked: Nothing) -> None:
    """Lets a page that is waiting tell a slow answer from a lost connection."""


async def rules(caller: Caller, asked: AtTable) -> RulesScene:
    setup = asked.room(caller).table.setup
    return explain(setup.rules, setup.preset)


async def hint(caller: Caller, asked: AtTable) -> hints.Hint:
    return await coaching.hint(asked.table_of(caller), caller.visitor)


async def chances(caller: Caller, asked: ChancesAtTable) -> WinBar | None:
    """Asked for apart from play, so that no table waits for it."""
    site, table = caller.site, asked.table_of(caller)
    if not coaching.may_see_chances(table, caller.visitor, as_hint=asked.as_hint):
        return None
    setup, state = table.setup, table.begun.state
    found = await site.at_length(lambda: site.chances_in(setup, state))
    return win_bar(setup, found) if found else None


async def review(caller: Caller, asked: GameToReview) -> answers.Reviews:
    game, found = await _reviews(caller, asked)
    scenes = await caller.site.at_length(lambda: [review_scene(game, each) for each in found])
    return {"game": game.setup.kind.name, "seats": scenes}


async def lesson(caller: Caller, asked: OneDecision) -> Lesson:
    game, found = await _reviews(caller, asked)
    chosen = next((each for each in found if each.seat == asked.seat), None)
    if chosen is None or asked.number >= len(chosen.decisions):
        raise MalformedInput(_("This review has no such decision."))
    return await caller.site.at_length(lambda: lesson_on(game, chosen, asked.number))


async def review_progress(caller: Caller, asked: GameToReview) -> float | None:
    """From 0 to 1, while a long game is being reviewed."""
    _may_review(caller, asked)
    return caller.site.reviewing.get(asked.game)


async def _reviews(caller: Caller, asked: GameToReview) -> tuple[Saved, list[Review]]:
    site, (saved, seat) = caller.site, _may_review(caller, asked)
    game, found = await site.at_length(lambda: site.review_of(asked.game, saved.revision))
    return game, [each for each in found if seat in (None, each.seat)]


def _may_review(caller: Caller, asked: GameToReview) -> tuple[Saved, int | None]:
    """Every seat (None) for the host. For a guest, their own finished rounds or game."""
    site, visitor = caller.site, caller.visitor
    not_theirs = Forbidden(_("A guest can review their own finished game only."))
    seat = None
    if not visitor.is_host:
        table = site.rooms.find(asked.table, visitor).table
        seat = table.seat_in(asked.game, visitor)
        if seat is None:
            raise not_theirs
    with site.store.reading() as database:
        saved = archive.find(database, asked.game)
    if not (visitor.is_host or saved.finished or saved.setup.kind.seating):
        raise not_theirs
    return saved, seat


CALLS: list[Call] = [hello, ping, rules, hint, chances, review, review_progress, lesson]
