"""Where the number of cards changes a chart's move, without Charlie."""

from noripan import blackjack
from noripan.blackjack import Action
from noripan.blackjack.exact.basic_strategy import footnotes


def test_each_footnote_agrees_with_the_advice_for_such_a_hand():
    rules = blackjack.load_rules("casino")
    assert footnotes(rules) == (
        ("H16", "10", 3, None, Action.STAND),
        ("S18", "A", 4, None, Action.STAND),
    )
    for short, long, upcard in [("10 6", "7 5 4", "10"), ("A 7", "A A 3 3", "A")]:
        positions = (blackjack.position(rules, hand, upcard) for hand in (short, long))
        assert [blackjack.advise(each)[0].move for each in positions] == ["hit", "stand"]


def test_an_infinite_deck_has_none():
    assert footnotes(blackjack.load_rules("casino", decks="infinite")) == ()


def test_the_chart_prints_them_unless_rows_or_indices_say_more(noripan):
    def printed(options):
        return " ".join(noripan(f"chart blackjack --rules {options}").out.split())

    assert "12 v 3 with 3-6 cards, Stand; 16 v 7 with 5+ cards, Stand" in printed("single-deck")
    for options in ("casino --set charlie=5", "casino --count hi-lo"):
        assert "changes these" not in printed(options)
