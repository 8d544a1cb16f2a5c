"""Any rule set in words, and the form for choosing one. Both are made from the rulebook."""

from msgspec import Struct

from noripan.core.rules.options import Numbers, Option, Ratios, Setting, Shares
from noripan.core.rules.rulebook import Settings
from noripan.locale import _
from noripan.match.kinds import kind_of
from noripan.match.kinds.judge import AnyRules
from noripan.match.kinds.kind import Kind
from noripan.present import words
from noripan.present.games import presenter_for
from noripan.present.presenter import BoxRule


class RulesScene(Struct, frozen=True):
    name: str
    title: str
    points: list[str]
    boxes: list[BoxRule]
    idle: list[str]
    """The keys of the options that the others leave nothing to decide."""


class PresetCard(Struct, frozen=True):
    name: str
    title: str
    summary: str
    settings: Settings


class NumberField(Struct, frozen=True):
    low: float
    high: float
    is_share: bool
    label: str
    usual: float


class FormField(Struct, frozen=True):
    key: str
    title: str
    choices: list[tuple[Setting, str]]
    numbers: NumberField | None
    takes_text: bool


def explain(rules: AnyRules, preset: str | None = None) -> RulesScene:
    kind = kind_of(rules)
    options = kind.rulebook.options
    return RulesScene(
        name=words.rules_name(rules, preset),
        title=f"{_(kind.title)} · {words.rules_name(rules, preset, in_full=True)}",
        points=kind.rulebook.sentences(rules),
        boxes=presenter_for(rules).box_rules(rules),
        idle=[key for key, option in options.items() if not option.matters_if(rules)],
    )


def presets(kind: Kind) -> list[PresetCard]:
    return [
        PresetCard(name, _(preset.title), _(preset.summary), kind.rulebook.preset(name))
        for name, preset in kind.rulebook.presets.items()
    ]


def form_fields(kind: Kind) -> list[FormField]:
    return [_field(key, option) for key, option in kind.rulebook.options.items()]


def _field(key: str, option: Option) -> FormField:
    figures, numbers = option.figures, None
    if isinstance(figures, Numbers):
        label = _(figures.label) if figures.label else ""
        usual = figures.usual or figures.low
        numbers = NumberField(figures.low, figures.high, isinstance(figures, Shares), label, usual)
    choices: list[tuple[Setting, str]] = [(each.value, _(each.label)) for each in option.choices]
    return FormField(key, _(option.title), choices, numbers, isinstance(figures, Ratios))
