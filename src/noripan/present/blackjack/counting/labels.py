"""Systems, counts and hands, as every counting screen names them."""

from noripan.blackjack.counting import INSURANCE, Index, System
from noripan.locale import N_, _

ROUNDS_AN_HOUR = 100

SKILL_TITLES = {
    "cards": N_("Running count"),
    "conversion": N_("True count"),
    "indices": N_("Index plays"),
    "table": N_("The count at the table"),
}

SYSTEM_TITLES = {
    "hi-lo": "Hi-Lo",
    "ko": "KO",
    "hi-opt-1": "Hi-Opt I",
    "hi-opt-2": "Hi-Opt II",
    "omega-2": "Omega II",
    "zen": "Zen",
}


def system_title(system: System) -> str:
    return SYSTEM_TITLES.get(system.name, system.name)


def signed(count: int) -> str:
    return f"{count:+}" if count else "0"


def hand_label(index: Index) -> str:
    return _("Insurance") if index.hand == INSURANCE else cell_label(index.hand, index.upcard)


def cell_label(row: str, upcard: str) -> str:
    kind, value = row[0], row[1:]
    value, has_size, cards = value.partition("/")
    hand = {"H": value, "S": _("Soft {total}", total=value), "P": f"{value},{value}"}[kind]
    if has_size:
        hand = _("{hand} of {cards}+ cards", hand=hand, cards=cards)
    return _("{hand} v {upcard}", hand=hand, upcard=upcard)


def tags_in_words(system: System) -> str:
    cards = ("A", *map(str, range(2, 11)))
    return "; ".join(
        f"{signed(tag)}: {' '.join(card for card in cards if system.tag(card) == tag)}"
        for tag in sorted(set(system.tags), reverse=True)
    )
