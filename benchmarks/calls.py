"""Each Python call for a figure, under the smallest and the largest rules, beside solving them."""

import tempfile
from pathlib import Path

from benchmarks.timing import timed
from noripan import blackjack, yacht
from noripan.blackjack import counting

LARGEST_YACHT = {"rolls": 6, "joker": "forced", "extra_yacht_bonus": 100}
LARGEST_BLACKJACK = {"decks": 8, "resplit_aces": True, "hit_split_aces": True, "surrender": "early"}


def yacht_calls(rules):
    table = yacht.play(rules, players=6, deal="22355")
    position, keep = table.view.position, yacht.Keep((5, 5))
    card, opponents = position.card, table.view.opponents
    return {
        "solve": lambda: yacht.solve(rules),
        "load_rules": lambda: yacht.load_rules(rules, rolls=2),
        "position": lambda: yacht.position(rules, "22355"),
        "advise": lambda: yacht.advise(position),
        "advise, for a target": lambda: yacht.advise(position, target=250),
        "advise, against five": lambda: yacht.advise(position, against=opponents),
        "aims": lambda: yacht.aims(position, keep),
        "prospect": lambda: yacht.prospect(position, keep),
        "points_to_come": lambda: yacht.points_to_come(card),
        "bonus_chance": lambda: yacht.bonus_chance(card),
        "box_averages": lambda: yacht.box_averages(card),
        "win_chances": lambda: yacht.win_chances(table.view),
        "rarity": lambda: yacht.rarity(rules, 250),
        "bot_move, each bot": lambda: [yacht.bot_move(x, position, opponents) for x in yacht.BOTS],
    }


def blackjack_calls(rules, file):
    view = blackjack.position(rules, "2 2", "2")
    return {
        "solve": lambda: blackjack.solve(rules),
        "load_rules": lambda: blackjack.load_rules(rules, charlie=6),
        "position": lambda: blackjack.position(rules, "2 2", "2"),
        "advise": lambda: blackjack.advise(view),
        "chances": lambda: blackjack.chances(view),
        "outlook": lambda: blackjack.outlook(view),
        "dealer_totals": lambda: blackjack.dealer_totals(rules),
        "basic_chart": lambda: blackjack.basic_chart(rules),
        "basic_move": lambda: blackjack.basic_move(view),
        "index_chart": lambda: counting.index_chart(rules, "hi-lo"),
        "usual_ramp": lambda: counting.usual_ramp(rules, "hi-lo"),
        "write_chart": lambda: file.write_text(
            blackjack.write_chart(counting.index_chart(rules, "hi-lo"))
        ),
        "read_chart": lambda: blackjack.read_chart(file),
    }


def report(title, unseen, *cases):
    """`unseen` loads the kernels first. A call may use what an earlier one has solved."""
    for call in unseen.values():
        call()
    print(f"{title:24}" + f"{'first':>10}{'later':>10}{'x solve':>9}" * len(cases))
    times = [
        {name: [timed(call) for _ in range(4)] for name, call in each.items()} for each in cases
    ]
    for name in unseen:
        print(f"{name:24}", end="")
        for case in times:
            first, *later = case[name]
            ratio = first / min(case["solve"])
            print(f"{first * 1000:7.1f} ms{min(later) * 1000:7.2f} ms{ratio:9.2f}", end="")
        print()


def main():
    small, large = yacht.load_rules("house"), yacht.load_rules("yatzy", **LARGEST_YACHT)
    unseen = [yacht_calls(yacht.load_rules(preset)) for preset in ("classic", "clubhouse")]
    for call in unseen[0].values():
        call()
    report("Yacht", unseen[1], yacht_calls(small), yacht_calls(large))
    with tempfile.TemporaryDirectory() as folder:
        changes = [{"decks": 2}, {"decks": 1}, LARGEST_BLACKJACK]
        rule_sets = [blackjack.load_rules("casino", **each) for each in changes]
        report("blackjack", *(blackjack_calls(each, Path(folder, "a.csv")) for each in rule_sets))


if __name__ == "__main__":
    main()
