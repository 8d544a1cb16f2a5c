import pytest

from noripan import blackjack
from noripan.blackjack.counting import index_chart
from noripan.core.errors import MalformedInput
from tests.blackjack.counting.figures import CASINO, eighteen

TEXT = blackjack.write_chart(eighteen())


@pytest.fixture
def read(tmp_path):
    def read(text):
        (tmp_path / "mine.csv").write_text(text, encoding="utf-8")
        return blackjack.read_chart(tmp_path / "mine.csv")

    return read


@pytest.mark.parametrize("system", ["hi-lo", "-1,0,0,0,1,0,0,0,0,0"])
def test_a_chart_with_indices_reads_back_the_same(read, system):
    chart = index_chart(CASINO, system)
    assert read(blackjack.write_chart(chart)) == chart


def test_it_survives_a_spreadsheet(read):
    padded = (line + "," * (10 - line.count(",")) for line in TEXT.splitlines())
    assert read("\n".join(padded).replace(",", ";").replace(".", ",").upper()) == eighteen()


def test_indices_may_be_typed_as_people_write_them(read):
    grid = blackjack.write_chart(blackjack.basic_chart(CASINO))
    header = "Count,Hi-Lo\nPlayer,Upcard,Index,At or above,Below\n"
    typed = "Insurance,,+3\n16,T,0,S,H\nMy note,,see page 3\n"
    assert read(grid + header + typed) == eighteen().best(2)


def test_a_missing_column_is_named(read):
    with pytest.raises(MalformedInput, match=r"Line 40: These columns are missing: below\.$"):
        read(TEXT.replace("below", "under"))


def test_every_wrong_index_is_named(read):
    wrong = ["H16,10,1,S,H", "H33,2,0,S,H", "H14,Z,0,S,H", "H14,2,1.5,S,H", "H14,2,0,P,H"]
    with pytest.raises(MalformedInput) as error:
        read(TEXT.replace("count,hi-lo\n", "") + "\n".join([*wrong, "H14,3,0,H,hit"]))
    assert str(error.value).split("\n- ")[1:] == [
        "Line 58: An earlier index decides the same thing.",
        "Line 59: 'H33' is not a hand such as H16, S18 or P10.",
        "Line 60: 'Z' is not an upcard.",
        "Line 61: '1.5' is not a whole number.",
        "Line 62: 'P' is not a move for H14.",
        "Line 63: The two moves are the same.",
        "Name the system above the indices, in a line such as: count,hi-lo",
    ]
