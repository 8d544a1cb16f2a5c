"""From a preset or a rule file, and overrides, to checked settings."""

import os
import re
import tomllib
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path

from noripan.core.errors import MalformedInput, RulesError
from noripan.core.files import KIB, looks_like_a_path, read_text
from noripan.core.rules.options import Option, Setting, spell
from noripan.core.typed import nearest, normalise, printable, quoted, squash, suggestion
from noripan.locale import _

RULE_FILE_LIMIT = 64 * KIB
DEFAULT_PRESET = "house"

Settings = dict[str, Setting]
"""Every rule of a game, flat: a key within a table is dotted, as in `boxes.yacht`."""

RuleSource = str | os.PathLike[str]


class Rulebook:
    """One game's options and presets."""

    def __init__(
        self,
        options: Mapping[str, Option],
        presets: Sequence[str],
        folder: Path,
        fixed: Sequence[str] = (),
    ) -> None:
        """`fixed` are keys that people expect to find, but that no rule set may change."""
        self.options = options
        self._fixed = set(map(squash, fixed))
        self.presets = presets
        self._folder = folder
        self._keys = {squash(key): key for key in options}

    def load(self, source: RuleSource, overrides: Mapping[str, object]) -> Settings:
        is_name = isinstance(source, str) and (
            self._preset_named(source) or not looks_like_a_path(source)
        )
        settings = self.preset(str(source)) if is_name else self._file(source)
        return settings | self.check(overrides)

    def preset(self, name: str) -> Settings:
        preset = self._preset_named(name)
        if preset is None:
            problem = _("There is no preset named {name}.", name=quoted(name))
            raise RulesError(f"{problem} {suggestion(name, self.presets)}")
        return self._based(_preset_table(self._folder / f"{preset}.toml"))

    def check(self, table: Mapping[str, object], *, also: Sequence[str] = ()) -> Settings:
        """The given rules, each in its one spelling. A misspelt key may mean one in `also`."""
        settings: Settings = {}
        for typed_key, value in _flatten(table):
            key = self._key(typed_key, also)
            setting = self.options[key].read(value)
            if setting is None:
                raise RulesError(self._bad_value(key, value))
            settings[key] = setting
        return settings

    def nearest_preset(self, settings: Settings) -> tuple[str, Settings]:
        """The preset that is fewest changes away, and those changes."""

        def changes(preset: str) -> Settings:
            base = self.preset(preset)
            return {
                key: value for key, value in settings.items() if spell(value) != spell(base[key])
            }

        return min(((name, changes(name)) for name in self.presets), key=lambda pair: len(pair[1]))

    def _preset_named(self, name: str) -> str | None:
        return next((preset for preset in self.presets if squash(preset) == squash(name)), None)

    def _file(self, path: RuleSource) -> Settings:
        try:
            text = read_text(path, RULE_FILE_LIMIT)
        except MalformedInput as error:
            raise RulesError(str(error)) from error
        # Text pasted from a web page has no-break spaces, and Korean input full-width forms.
        text = "\n".join(unicodedata.normalize("NFKC", text).splitlines())
        try:
            return self._based({"base": DEFAULT_PRESET} | _parse_toml(text))
        except RulesError as error:
            raise RulesError(f"{printable(os.fspath(path))}: {error}") from error

    def _based(self, table: Mapping[str, object]) -> Settings:
        bases = [value for key, value in table.items() if squash(key) == "base"]
        own = {key: value for key, value in table.items() if squash(key) != "base"}
        return (self.preset(str(bases[-1])) if bases else {}) | self.check(own, also=["base"])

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

    def _bad_value(self, key: str, value: object) -> str:
        option = self.options[key]
        problem = _(
            "{key} cannot be {value}. It takes: {allowed}.",
            key=key,
            value=quoted(value),
            allowed=option.describe(),
        )
        match = nearest(str(value), map(spell, option.words))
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
