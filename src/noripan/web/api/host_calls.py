"""What only the host may ask: opening tables, choosing rules, history and stats."""

from typing import Annotated

import segno
from msgspec import Meta

from noripan.core.errors import MalformedInput
from noripan.core.rules.rulebook import DEFAULT_PRESET, Settings
from noripan.locale import _
from noripan.match.kinds import KINDS, kind_named
from noripan.match.kinds.judge import AnyRules
from noripan.match.kinds.kind import Kind
from noripan.match.saved import Saved
from noripan.match.setup import Counting, Habits, Seat, Setup, read_name
from noripan.match.store.database import Store
from noripan.match.store.errors import DamagedGame
from noripan.match.store.games import archive, branches
from noripan.match.study.skills import skills_of_all
from noripan.match.study.stats import best_score, player_names, stats_of_all
from noripan.present import words
from noripan.present.games import PRESENTERS, presenter_for
from noripan.present.presenter import Edge
from noripan.present.rules import RulesScene, form_fields, presets
from noripan.present.rules import explain as explain_rules
from noripan.present.study import progress
from noripan.web.api import answers
from noripan.web.api.calls import Call, Caller, Nothing
from noripan.web.api.guest_calls import AtTable
from noripan.web.live.messages import Incoming


class RulesChoice(Incoming):
    """A preset and changes to it. Nothing here is ever taken for a path."""

    game: str
    preset: str = DEFAULT_PRESET
    changes: Settings = {}  # noqa: RUF012 (msgspec copies it)

    def rules(self) -> AnyRules:
        kind: Kind[AnyRules] = kind_named(self.game)
        rulebook = kind.rulebook
        return kind.rules_from(
            rulebook.preset(self.preset) | rulebook.check(self.changes, in_words=True)
        )


class Player(Incoming):
    name: str = ""
    bot: str | None = None

    def seat(self) -> Seat:
        if self.bot is not None:
            return Seat(bot=self.bot)
        return Seat(read_name(self.name) if self.name.strip() else "")


class CountingChoice(Incoming):
    system: str
    top: int | None = None
    ramp: str | None = None
    ramp_from: int | None = None

    def read(self, game: str) -> Counting:
        return kind_named(game).read_counting(self.system, self.top, self.ramp, self.ramp_from)


Link = Annotated[str, Meta(pattern=r"^[A-Za-z0-9_-]{22}\Z")]
"""Made by the page, so that a request which is sent again opens no second table."""


class NewGame(Incoming):
    rules: RulesChoice
    players: tuple[Player, ...] = (Player(),)
    coach: bool = False
    real_dice: bool = False
    target: int | None = None
    counting: CountingChoice | None = None
    link: Link | None = None


class Contender(Incoming):
    rules: RulesChoice
    player: Player


class NewSharedTable(Incoming):
    rules: RulesChoice
    name: str
    hints: bool = False
    counting: CountingChoice | None = None
    link: Link | None = None


class OneGame(Incoming):
    game: int


class Page(Incoming):
    page: Annotated[int, Meta(ge=1)] = 1


async def games(caller: Caller, asked: Nothing) -> dict[str, answers.GameForm]:
    """What the forms are made from."""
    return {name: _form_of(kind) for name, kind in KINDS.items()}


async def explain(caller: Caller, asked: RulesChoice) -> RulesScene:
    return explain_rules(asked.rules(), asked.preset)


async def edge(caller: Caller, asked: RulesChoice) -> Edge | None:
    return await caller.site.at_length(_house_edge, asked.rules(), asked.preset)


async def start(caller: Caller, asked: NewGame) -> answers.TableLink:
    seats = tuple(player.seat() for player in asked.players)
    if seats and all(seat.bot for seat in seats):
        raise MalformedInput(_("At least one player must be a person."))
    counting = asked.counting.read(asked.rules.game) if asked.counting else None
    habits = Habits(coach=asked.coach, target=asked.target, counting=counting)
    setup = Setup(asked.rules.rules(), seats, asked.real_dice, habits, preset=asked.rules.preset)
    return {"table": caller.site.rooms.open_own(setup, asked.link).table.seating.link}


async def share(caller: Caller, asked: NewSharedTable) -> answers.TableLink:
    habits = Habits(counting=asked.counting.read(asked.rules.game) if asked.counting else None)
    setup = Setup(
        asked.rules.rules(),
        (Seat(read_name(asked.name)),),
        habits=habits,
        preset=asked.rules.preset,
    )
    if setup.kind.max_players == 1:
        raise MalformedInput(_("This game takes one player."))
    room = caller.site.rooms.open_shared(setup, asked.link, hints=asked.hints)
    return {"table": room.table.seating.link}


async def resume(caller: Caller, asked: OneGame) -> answers.TableLink:
    return {"table": caller.site.rooms.resume(asked.game).table.seating.link}


async def close(caller: Caller, asked: AtTable) -> None:
    caller.site.rooms.close(asked.room(caller))


async def invite(caller: Caller, asked: AtTable) -> answers.Invitation:
    site, fragment = caller.site, f"/table/{asked.room(caller).table.seating.link}"
    return {
        "lan": site.lan_addresses is not None,
        "public": site.public_origin is not None,
        "links": [
            {"link": link, "qr": segno.make(link, micro=False).svg_data_uri(light="#fff")}
            for link in site.links_for_others(fragment)
        ],
        "local_link": site.local_link(fragment),
    }


async def unfinished(caller: Caller, asked: Nothing) -> answers.Unfinished:
    """The latest game left unfinished, any others still on a table, and the shared tables."""
    caller.site.rooms.close_if_deleted()
    with caller.site.store.reading() as database:
        found = filter(None, [archive.to_offer(database), *archive.on_open_tables(database)])
        games = {game.id: game for game in found}
    seatings = caller.site.rooms.shared
    for seating in seatings:
        games.pop(seating.game, None)
    return {
        "games": [progress.history_row(game) for game in games.values()],
        "tables": [
            {
                "table": seating.link,
                "title": words.game_title(seating.kind),
                "names": words.seat_names(seating.seats),
            }
            for seating in sorted(seatings, key=lambda seating: -seating.visited)
        ],
    }


async def history(caller: Caller, asked: Page) -> answers.HistoryPage:
    with caller.site.store.reading() as database:
        listed = list(archive.newest_first(database, asked.page))
        return {
            "rows": [progress.history_row(game) for game in listed if isinstance(game, Saved)],
            "damaged": [
                game.game_id for game in listed if isinstance(game, DamagedGame) and game.game_id
            ],
            "at_shared_tables": [each.game for each in caller.site.rooms.shared if each.game],
            "pages": -(-archive.count(database) // archive.PAGE),
        }


async def delete(caller: Caller, asked: OneGame) -> None:
    await caller.site.at_length(_delete, caller.site.store, asked.game)
    if room := caller.site.rooms.playing(asked.game):
        caller.site.rooms.close(room)


async def stats(caller: Caller, asked: Nothing) -> list[progress.StatsScene]:
    return await caller.site.at_length(_stats, caller.site.store)


async def skills(caller: Caller, asked: Nothing) -> list[progress.SkillsScene]:
    found = await caller.site.at_length(skills_of_all, caller.site.store)
    return [progress.skills_scene(each) for each in found]


async def best(caller: Caller, asked: Contender) -> float | None:
    return best_score(caller.site.store, asked.player.seat().name, asked.rules.rules())


async def players(caller: Caller, asked: Nothing) -> list[answers.KnownPlayer]:
    found = sorted({"", *await caller.site.at_length(player_names, caller.site.store)})
    return [{"name": name, "title": words.player_name(name)} for name in found]


def _house_edge(rules: AnyRules, preset: str) -> Edge | None:
    return presenter_for(rules).house_edge(rules, preset)


def _delete(store: Store, game: int) -> None:
    with store.writing() as database:
        branches.delete(database, game)


def _stats(store: Store) -> list[progress.StatsScene]:
    return [progress.stats_scene(each) for each in stats_of_all(store)]


def _form_of(kind: Kind) -> answers.GameForm:
    return {
        "title": words.game_title(kind.name),
        "max_players": kind.max_players,
        "presets": presets(kind),
        "options": form_fields(kind),
        "drill_topics": {
            name: _(title) for name, title in PRESENTERS[kind.name].drill_topics.items()
        },
    }


CALLS: list[Call] = [
    *(games, explain, edge, start, share, resume, close, invite, unfinished),
    *(history, delete, stats, skills, best, players),
]
