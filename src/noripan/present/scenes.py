"""The scenes of play. They hold words ready to show, and move tokens ready to send."""

from typing import Generic, Literal

from msgspec import Struct
from typing_extensions import TypeVar

Tone = Literal["win", "loss", "tie"]


class Choice(Struct, frozen=True):
    move: str
    label: str
    key: str = ""


class Result(Struct, frozen=True):
    tone: Tone
    text: str


class Figure(Struct, frozen=True):
    label: str
    value: str
    tone: Literal["up", "down", "main"] | None = None


class Scene(Struct, frozen=True, tag_field="game"):
    """Each game adds its own fields, and its name as the tag."""

    rules: str
    notes: list[str]
    result: Result | None


SceneT = TypeVar("SceneT", bound=Scene, default=Scene, covariant=True)


class Frame(Struct, Generic[SceneT], frozen=True):
    """One thing that happened, and the table after it."""

    scene: SceneT
    event: str
    """Which kind of thing, such as "draw" or "roll", for the game's own animation."""
    news: str
    """A sentence to print or to read aloud. May be empty."""
