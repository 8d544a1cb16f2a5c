"""The server's refusals."""

from noripan.core.errors import NoripanError
from noripan.locale import _
from noripan.match.store.errors import StoreError
from noripan.web.keys import Visitor


class Forbidden(NoripanError):
    """Something that this visitor may not do or see."""


class NoSuchTable(NoripanError):
    """A link that leads nowhere, or to a table that is not this visitor's to see."""


class OverLimit(NoripanError):
    """One more than the server takes."""


def told(error: NoripanError, visitor: Visitor) -> str:
    """The error's message, short of telling a guest a path on the host's machine."""
    if isinstance(error, StoreError) and not visitor.is_host:
        return _("The host's saved games cannot be read just now.")
    return str(error)
