"""Saves that have failed, kept until they succeed."""

from collections.abc import Callable, Hashable

from noripan.match.store.errors import StoreError, Unusable


class Backlog:
    """Holds the latest save under each key, and tries them oldest first. For one thread."""

    def __init__(self) -> None:
        self._saves: dict[Hashable, Callable[[], None]] = {}
        self._problems: dict[Hashable, str] = {}
        self._obstacle = ""

    def __bool__(self) -> bool:
        return bool(self._saves)

    def problem(self, key: Hashable) -> str | None:
        """Why this save is still waiting, if it is."""
        return self._problems.get(key, self._obstacle) if key in self._saves else None

    def save(self, key: Hashable, save: Callable[[], None]) -> None:
        self._saves[key] = save
        self.retry()

    def retry(self) -> None:
        for key, save in list(self._saves.items()):
            self._problems.pop(key, None)
            try:
                save()
            except Unusable as error:
                self._obstacle = str(error)
                return  # it is in the way of the others too
            except StoreError as error:
                self._problems[key] = str(error)
            else:
                del self._saves[key]
