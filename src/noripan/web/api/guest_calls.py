"""What a guest may ask too: the page's words, and things about the table that they were sent to."""

from noripan.locale import LANGUAGES, catalogue, current_language, speaking
from noripan.match.kinds import KINDS
from noripan.present import hints, words
from noripan.present.rules import RulesScene, explain
from noripan.present.study.course import WinBar
from noripan.web.api import answers
from noripan.web.api.calls import Call, Caller, Nothing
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
    table = asked.table_of(caller)
    if not coaching.may_see_chances(table, caller.visitor, as_hint=asked.as_hint):
        return None
    return await caller.site.at_length(coaching.chances, table.setup, table.begun.state)


CALLS: list[Call] = [hello, ping, rules, hint, chances]
