"""Errors that a user can put right. Each carries one message, in the current language."""


class NoripanError(Exception):
    def __reduce__(self) -> tuple[object, ...]:
        """Crosses processes with its message as made, whatever a subclass's `__init__` takes."""
        return Exception.__new__, (type(self), *self.args), self.__dict__


class RulesError(NoripanError, ValueError):
    """A preset, rule file or override that makes no rule set."""


class MalformedInput(NoripanError, ValueError):
    """Text or a file that cannot be read as what was asked for."""


class IllegalMove(NoripanError, ValueError):
    """A well-formed move that the rules refuse here."""


class ImpossiblePosition(NoripanError, ValueError):
    """A position that no game under these rules can reach, or that has no move."""
