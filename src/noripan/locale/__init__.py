"""Message catalogues. English is the source text; each other language is a gettext catalogue."""

import gettext
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path

LANGUAGES = {"en": "English", "ko": "한국어"}

# A context variable, since one server speaks to each of its players in their own language.
_language: ContextVar[str] = ContextVar("language", default="en")


def current_language() -> str:
    return _language.get()


@contextmanager
def speaking(language: str) -> Iterator[None]:
    token = _language.set(language)
    try:
        yield
    finally:
        _language.reset(token)


@cache
def catalogue(language: str, domain: str = "noripan") -> gettext.NullTranslations:
    return gettext.translation(domain, Path(__file__).parent, [language], fallback=True)


def _(message: str, /, **values: object) -> str:
    """The message in the current language, with its {fields} filled."""
    return catalogue(_language.get()).gettext(message).format(**values)


def ngettext(singular: str, plural: str, count: int, /, **values: object) -> str:
    """As `_`, for a message whose wording depends on its {count}."""
    message = catalogue(_language.get()).ngettext(singular, plural, count)
    return message.format(count=count, **values)


def N_(message: str) -> str:
    """Mark a constant for the catalogue. `_` translates it where it is shown."""
    return message
