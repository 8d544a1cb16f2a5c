"""How a game is drawn and asked about. Each game's folder has one `Board`."""

from abc import ABC, abstractmethod
from typing import Any, Generic

from rich.text import Text
from typing_extensions import TypeVar

from noripan.match.kinds.judge import MoveT, PositionT, RulesT
from noripan.present.scenes import Scene
from noripan.terminal.console.layout import FULL_WIDTH, Block, joined
from noripan.terminal.dialogue import HintSource, Prompt
from noripan.terminal.menu.lists import Command, Entry

SceneT = TypeVar("SceneT", bound=Scene, default=Any)


class Board(ABC, Generic[RulesT, PositionT, MoveT, SceneT]):
    menu_key: str = ""
    """Chooses the game in the menu, as its number and its name do."""

    @abstractmethod
    def emblem(self) -> Block:
        """A picture to go beside the logo."""

    @abstractmethod
    def table_lines(self, scene: SceneT, width: int) -> Block: ...

    @abstractmethod
    def position_lines(self, scene: SceneT, width: int) -> Block:
        """Only what a decision turns on, for a review or a drill."""

    @abstractmethod
    def help_lines(self, rules: RulesT) -> list[str]: ...

    @abstractmethod
    def move_prompt(self, position: PositionT, hint: HintSource | None) -> Prompt[MoveT]: ...

    def about_bots(self) -> dict[str, str]:
        """How each level plays, for the menu."""
        return {}

    def ways_to_practise(self) -> list[Entry[Command]]:
        """For the menu, beside the drill and the coach that every game has."""
        return []

    def draw_table(self, scene: SceneT, width: int) -> Text:
        return joined(self.table_lines(scene, min(width, FULL_WIDTH)))

    def draw_position(self, scene: SceneT, width: int) -> Text:
        return joined(self.position_lines(scene, min(width, FULL_WIDTH)))
