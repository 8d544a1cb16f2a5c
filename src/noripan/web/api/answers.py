"""The shapes of those answers that are not a scene. The page's types are made from them."""

from typing import TypedDict

from noripan.present.rules import FormField, PresetCard
from noripan.present.study.progress import HistoryRow
from noripan.present.study.review import ReviewScene


class Welcome(TypedDict):
    is_host: bool
    language: str
    languages: dict[str, str]
    words: dict[str, str]
    bots: dict[str, dict[str, str]]
    """For each game, the title of each level."""


class GameForm(TypedDict):
    title: str
    max_players: int
    presets: list[PresetCard]
    options: list[FormField]
    drill_topics: dict[str, str]


class TableLink(TypedDict):
    table: str


class ScannableLink(TypedDict):
    link: str
    qr: str


class Invitation(TypedDict):
    lan: bool
    public: bool
    links: list[ScannableLink]
    local_link: str


class OpenTable(TypedDict):
    table: str
    title: str
    names: list[str]


class Unfinished(TypedDict):
    games: list[HistoryRow]
    tables: list[OpenTable]


class HistoryPage(TypedDict):
    rows: list[HistoryRow]
    damaged: list[int]
    at_shared_tables: list[int]
    pages: int


class KnownPlayer(TypedDict):
    name: str
    title: str


class Reviews(TypedDict):
    game: str
    seats: list[ReviewScene]
