"""Reading what people type, in any case, width, spacing or language."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from typing import TypeVar

from noripan.locale import _

MeaningT = TypeVar("MeaningT")

_LONGEST_QUOTE = 60
# `normalise` turns a lone ㄴ into a form for building syllables, which screens draw badly.
_LETTERS_AS_TYPED = {
    ord(unicodedata.normalize("NFKC", chr(code))): code for code in range(ord("ㄱ"), ord("ㅣ") + 1)
}


def normalise(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


def as_text(given: object) -> str:
    """Cards or dice as typed, from text, a number, or a program's list of either."""
    if isinstance(given, Iterable) and not isinstance(given, str):
        return " ".join(map(str, given))
    return str(given)


def squash(text: str) -> str:
    """A name without its spacing and punctuation: `Full House` and `full-house` are one."""
    return re.sub(r"[\s._-]", "", normalise(text))


def comma_separated(text: str) -> list[str]:
    """The parts as typed. A comma may follow the last."""
    return re.split("[,，]", text.strip().removesuffix(","))


def vocabulary(words: Mapping[MeaningT, str]) -> dict[str, MeaningT]:
    """From each meaning's comma-separated spellings to a look-up by squashed spelling."""
    return {squash(word): meaning for meaning, line in words.items() for word in line.split(",")}


# ㅛ and ㅜ are what the y and n keys give with the Korean keyboard left on.
YES_OR_NO = vocabulary(
    {
        True: "y, yes, 네, 예, 응, ㅇ, ㅇㅇ, ㅛ",
        False: "n, no, 아니오, 아니요, 아니, ㄴ, ㄴㄴ, ㅜ",
    }
)


def printable(text: str) -> str:
    """Text with its control characters spelt out, so that none reaches a terminal."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def quoted(value: object) -> str:
    """A user's own words, made safe and short enough to repeat in a message."""
    text = unicodedata.normalize("NFC", str(value).strip()).translate(_LETTERS_AS_TYPED)
    ellipsis = "..." if len(text) > _LONGEST_QUOTE else ""
    return f"'{printable(text[:_LONGEST_QUOTE])}{ellipsis}'"


def described(value: object) -> str:
    """A program's own value, short enough for a message. Text shows its quotes, a number none."""
    return quoted(value) if isinstance(value, str) else quoted(repr(value))[1:-1]


def nearest(word: str, names: Iterable[str]) -> str | None:
    from difflib import get_close_matches  # only a mistake needs it

    # Decomposed, a Hangul syllable with one wrong letter still mostly matches.
    by_letters = {unicodedata.normalize("NFD", squash(name)): name for name in names}
    matches = get_close_matches(unicodedata.normalize("NFD", squash(word)), by_letters, n=1)
    return by_letters[matches[0]] if matches else None


def suggestion(word: str, names: Iterable[str]) -> str:
    """The sentence that follows "no such name": the nearest one, or else all of them."""
    names = list(names)
    if match := nearest(word, names):
        return _("Did you mean {name}?", name=quoted(match))
    return _("Choose from: {names}.", names=", ".join(names))
