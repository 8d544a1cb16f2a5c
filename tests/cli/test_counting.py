import re

from noripan import blackjack
from noripan.blackjack.counting import index_chart
from tests.blackjack.counting.figures import CASINO

CHART = "chart blackjack --rules casino --count hi-lo"


def test_the_indices_as_json(noripan):
    (found,) = noripan(f"{CHART} --json").objects
    assert found["chart"] == noripan("chart blackjack --rules casino --json").objects[0]["chart"]
    assert found["insurance"] == 3
    assert found["indices"][0] == {
        "hand": "H16",
        "upcard": "10",
        "index": 0,
        "at_or_above": "stand",
        "below": "hit",
        "gain": index_chart(CASINO, "hi-lo").indices[1].gain,
    }
    assert noripan(f"{CHART} --set insurance=false --json").objects[0]["insurance"] is None


def test_the_best_indices_on_screen_and_in_files(noripan, tmp_path):
    out = noripan(f"{CHART} --top 5").out
    assert re.findall(r"(?m)^(\d) +(?:Insurance|\S+ v)", out) == list("12345")
    assert re.search(r"16 v 10 +0 +Stand +Hit", out)
    noripan(f"{CHART} --top 5 --lang ko --out {tmp_path / 'mine.csv'}")
    assert blackjack.read_chart(tmp_path / "mine.csv") == index_chart(CASINO, "hi-lo").best(5)
    noripan(f"{CHART} --out {tmp_path / 'mine.html'}")
    page = (tmp_path / "mine.html").read_text(encoding="utf-8")
    assert '<td class="hit">H<small>+4</small></td>' in page
    assert "<td>16 v 10</td><td>0</td><td>Stand</td><td>Hit</td>" in page
