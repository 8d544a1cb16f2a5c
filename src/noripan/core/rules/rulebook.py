"""From a preset or a rule file, and overrides, to checked settings."""

import os
import re
import tomllib
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Protocol

from msgspec import Struct

from noripan.core.display import as_call
from noripan.core.errors import MalformedInput, RulesError
from noripan.core.files import KIB, looks_like_a_path, read_text
from noripan.core.rules.options import Option, Setting, as_typed
from noripan.core.typed import described, nearest, normalise, printable, quoted, squash, suggestion
from noripan.locale import LANGUAGES, _, speaking

RULE_FILE_LIMIT = 64 * KIB
DEFAULT_PRESET = "house"

Settings = dict[str, Setting]
"""Every rule of a game, flat: a key within a table is dotted, as in `boxes.yacht`."""

RuleSource = str | os.PathLike[str]


class HasSettings(Protocol):
    def settings(self) -> Settings: ...


class Preset(Struct, frozen=True):
    """A preset's words, as catalogue messages. Its settings are in the TOML file of its name."""

    title: str
    summary: str


class Rulebook:
    """One game's options and presets."""

    def __init__(
        self,
        options: Mapping[str, Option],
        presets: Mapping[str, Preset],
        folder: Path,
        basics: Sequence[str] = (),
        fixed: Sequence[str] = (),
    ) -> None:
        """`basics` are the sentences that hold under any rules.

        `fixed` are keys that people expect to find, but that no rule set may change.
        """
        self.options = options
        self._fixed = set(map(squash, fixed))
        self.presets = presets
        self._folder = folder
        self._basics = basics
        self._defaults = {
            key: option.default for key, option in options.items() if option.default is not None
        }
        self._keys = {squash(key): key for key in options}

    def load(self, source: RuleSource, overrides: Mapping[str, object]) -> Settings:
        return self.choose(source, overrides)[1]

    def choose(self, source: RuleSource, overrides: Mapping[str, object]) -> tuple[str, Settings]:
        """The preset that is named, or that the file starts from, and the settings in the end."""
        if not isinstance(source, str | os.PathLike):
            raise RulesError(
                _(
                    "Rules are a preset, a file or a rule set of this game, not {given}.",
                    given=described(source),
                )
            )
        if isinstance(source, str) and (self.find_preset(source) or not looks_like_a_path(source)):
            preset, settings = self.preset_key(source), self.preset(source)
        else:
            preset, settings = self._file(source)
        return preset, settings | self.check(overrides)

    def preset(self, name: str) -> Settings:
        return self._based(_preset_table(self._folder / f"{self.preset_key(name)}.toml"))

    def find_preset(self, name: str) -> str | None:
        """A preset's key, from the key as typed or from its title in any language."""
        return next((key for key, known in self._names() if squash(known) == squash(name)), None)

    def preset_key(self, name: str) -> str:
        if key := self.find_preset(name):
            return key
        problem = _("There is no preset named {name}.", name=quoted(name))
        raise RulesError(f"{problem} {suggestion(name, self.presets)}")

    def check(
        self, table: Mapping[str, object], *, also: Sequence[str] = (), in_words: bool = False
    ) -> Settings:
        """The given rules, each in its one form. A misspelt key may mean one in `also`.

        With `in_words`, an error speaks of a form's words, not of keys.
        """
        settings: Settings = {}
        for typed_key, value in _flatten(table):
            key = self._key(typed_key, also)
            setting = self.options[key].read(value)
            if setting is None:
                raise RulesError(self._bad_value(key, value, in_words))
            settings[key] = setting
        return settings

    def to_stored(self, settings: Settings) -> Settings:
        """Without the options at their defaults, so that adding one changes nothing stored."""
        unchanged = self._defaults.keys() - _changes(self._defaults, settings).keys()
        return {key: value for key, value in settings.items() if key not in unchanged}

    def from_stored(self, stored: Mapping[str, object]) -> Settings:
        settings = self._defaults | self.check(stored)
        for key in self.options:
            if key not in settings:
                raise MalformedInput(_("The rule {key} is missing.", key=key))
        return settings

    def changes(self, preset: str, settings: Settings) -> Settings:
        """What differs from the preset, in the order of the options."""
        return _changes(self.preset(preset), {key: settings[key] for key in self.options})

    def nearest_preset(self, settings: Settings) -> str:
        return min(self.presets, key=lambda preset: len(self.changes(preset, settings)))

    def as_call(self, settings: Settings) -> str:
        """A short repr: the nearest preset, and what differs from it."""
        preset = self.nearest_preset(settings)
        return as_call("Rules", preset, **self.changes(preset, settings))

    def sentences(self, rules: HasSettings) -> list[str]:
        """The rules in words."""
        settings, options = rules.settings(), self.options.items()
        shown = {key: option.show(settings[key]) for key, option in options}
        said = [
            option.sentence(settings[key]) for key, option in options if option.matters_if(rules)
        ]
        return [_(message, **shown) for message in (*self._basics, *said) if message]

    def _names(self) -> Iterator[tuple[str, str]]:
        yield from ((key, key) for key in self.presets)
        for language in LANGUAGES:
            with speaking(language):
                titles = [(key, _(preset.title)) for key, preset in self.presets.items()]
            yield from titles

    def _file(self, path: RuleSource) -> tuple[str, Settings]:
        try:
            text = read_text(path, RULE_FILE_LIMIT)
        except MalformedInput as error:
            raise RulesError(str(error)) from error
        # Text pasted from a web page has no-break spaces, and Korean input full-width forms.
        text = "\n".join(unicodedata.normalize("NFKC", text).splitlines())
        try:
            table = {"base": DEFAULT_PRESET} | _parse_toml(text)
            return self.preset_key(str(_base_in(table))), self._based(table)
        except RulesError as error:
            raise RulesError(f"{printable(os.fspath(path))}: {error}") from error

    def _based(self, table: Mapping[str, object]) -> Settings:
        base = _base_in(table)
        own = {key: value for key, value in table.items() if squash(key) != "base"}
        return (self._defaults if base is None else self.preset(base)) | self.check(
            own, also=["base"]
        )

    def _key(self, typed_key: str, also: Sequence[str]) -> str:
        if key := self._keys.get(squash(typed_key)):
            return key
        if squash(typed_key) in self._fixed:
            raise RulesError(_("{name} cannot be changed.", name=quoted(typed_key)))
        problem = _("There is no rule named {name}.", name=quoted(typed_key))
        # A key in the wrong table, such as `rolls` under [boxes], is nearest by its last part.
        by_last_part = {key.rpartition(".")[2]: key for key in (*self.options, *also)}
        match = nearest(typed_key.rpartition(".")[2], by_last_part)
        meant = by_last_part[match] if match else typed_key
        raise RulesError(f"{problem} {suggestion(meant, by_last_part.values())}")

    def _bad_value(self, key: str, value: object, in_words: bool) -> str:
        option = self.options[key]
        if in_words:
            return _(
                "“{option}” cannot be {value}. It takes: {allowed}.",
                option=_(option.title),
                value=quoted(value),
                allowed=option.describe(in_words=True),
            )
        problem = _(
            "{key} cannot be {value}. It takes: {allowed}.",
            key=key,
            value=quoted(value),
            allowed=option.describe(),
        )
        match = nearest(str(value), (as_typed(choice.value) for choice in option.choices))
        return f"{problem} {suggestion(match, [match])}" if match else problem


def read_overrides(assignments: Sequence[str]) -> dict[str, object]:
    """The rules that some `key=value` texts set."""
    overrides: dict[str, object] = {}
    for assignment in assignments:
        key, equals, value = normalise(assignment).partition("=")
        if not equals:
            raise RulesError(_("Write a rule as key=value, not {text}.", text=quoted(assignment)))
        overrides.pop(key, None)  # the last one wins, however the earlier ones were spelt
        overrides[key] = value.strip().strip("\"'")
    return overrides


def _changes(before: Settings, after: Settings) -> Settings:
    # As texts, since False equals 0.
    return {
        key: value
        for key, value in after.items()
        if key in before and as_typed(value) != as_typed(before[key])
    }


def _base_in(table: Mapping[str, object]) -> str | None:
    bases = [str(value) for key, value in table.items() if squash(key) == "base"]
    return bases[-1] if bases else None


@cache
def _preset_table(path: Path) -> dict[str, object]:
    return tomllib.loads(path.read_text(encoding="utf-8"))


def _parse_toml(text: str) -> dict[str, object]:
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        # tomllib gives the line as an attribute only from Python 3.14.
        place = re.search(r"at line (\d+)", str(error))
        lines = text.rstrip().split("\n")
        number = min(int(place[1]), len(lines)) if place else len(lines)
        raise RulesError(
            _(
                "line {number} is not valid TOML: {line}. Write each key once, as key = value, "
                'with words in straight "quotes" and true or false in lower case.',
                number=number,
                line=quoted(lines[number - 1]),
            )
        ) from error


def _flatten(table: Mapping[str, object]) -> Iterator[tuple[str, object]]:
    for key, value in table.items():
        if isinstance(value, Mapping):
            yield from ((f"{key}.{inner}", setting) for inner, setting in value.items())
        else:
            yield key, value
