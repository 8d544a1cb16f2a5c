import random

import pytest

from noripan.blackjack.chart import PAIR_ROWS, ROWS, UPCARDS, Chart
from noripan.blackjack.chart.files import read_chart, write_chart
from noripan.blackjack.engine.moves import HAND_ACTIONS, Action
from noripan.core.errors import MalformedInput
from noripan.locale import speaking


def random_chart(rng):
    def ranking(row):
        moves = [move for move in HAND_ACTIONS if move is not Action.SPLIT or row in PAIR_ROWS]
        return rng.sample(moves, len(moves))

    return Chart({(row, upcard): ranking(row) for row in ROWS for upcard in UPCARDS})


CHART = random_chart(random.Random(1))
TEXT = write_chart(CHART)
HEADER, *BODY = LINES = [line.split(",") for line in TEXT.splitlines()]


def joined(lines, delimiter=","):
    return "".join(delimiter.join(line) + "\n" for line in lines)


def edited(row, upcard, text):
    lines = [list(line) for line in LINES]
    lines[1 + ROWS.index(row)][HEADER.index(upcard)] = text
    return joined(lines)


@pytest.fixture
def read(tmp_path):
    def read(text, encoding="utf-8"):
        (tmp_path / "mine.csv").write_bytes(text.encode(encoding))
        return read_chart(tmp_path / "mine.csv")

    return read


def test_it_is_plain_ascii_in_either_language():
    with speaking("ko"):
        assert write_chart(CHART) == TEXT
    assert TEXT.isascii()
    assert TEXT.startswith("hand,2,3,4,5,6,7,8,9,10,A\nH4,")


@pytest.mark.parametrize("seed", range(10))
def test_any_chart_reads_back_the_same(read, seed):
    chart = random_chart(random.Random(seed))
    assert read(write_chart(chart)) == chart


RESAVED = {
    "crlf": TEXT.replace("\n", "\r\n"),
    "cr": TEXT.replace("\n", "\r"),
    "semicolons": "sep=;\n" + joined(LINES, ";"),
    "tabs": joined(LINES, "\t"),
    "quotes": joined([[f'"{field}"' for field in line] for line in LINES], ", "),
    "upper case": TEXT.upper(),
    "spaces": joined(LINES, " , ").replace("H1", "H 1"),
    "title and footer": f"My chart, version 2\n,,,\n{TEXT}\nH,means hit\n",
    "empty columns": joined([["", *line, "", ""] for line in LINES]),
    "notes": joined([[*HEADER, "notes"], *([*line, "check this"] for line in BODY)]),
    "rows reversed": joined([HEADER, *reversed(BODY)]),
    "columns reversed": joined(line[::-1] for line in LINES),
    "sections": joined([HEADER, *BODY[:9], [], ["Others"], HEADER, *BODY[9:]]),
    "T for ten": TEXT.replace(",10,", ",T,").replace("P10", "PT"),
    "no corner": joined([HEADER[1:], *BODY]),
    "numbered rows": joined([["", *HEADER], *([str(n), *line] for n, line in enumerate(BODY))]),
    "legend at the side": joined([HEADER, [*BODY[0], "", "H", "Hit"], *BODY[1:]]),
    "bare D": TEXT.replace(",Dh,", ",D,"),
}


@pytest.mark.parametrize("form", RESAVED)
def test_it_survives_a_spreadsheet(read, form):
    assert read(RESAVED[form]) == CHART


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp949"])
def test_it_survives_an_encoding(read, encoding):
    assert read("나의 블랙잭 전략\n" + TEXT, encoding) == CHART


WRONG = {
    "H12 against 4 holds 'X'": edited("H12", "4", "X"),
    "S18 against A holds 'N'": edited("S18", "A", "N"),
    "P8 against A holds 'H/S'": edited("P8", "A", "H/S"),
    "P8 against 10 is empty": edited("P8", "10", " "),
    "H16 against 9 says to split": edited("H16", "9", "P"),
    "Line 2 has '.*' under no upcard": edited("H4", "2", "H,H"),
    "PA against A is empty": joined([*LINES[:-1], LINES[-1][:-1]]),
    "Line 10 is labelled 'H122'.*H4-H20": TEXT.replace("H12", "H122"),
    "H13 is on both line 10 and line 11": TEXT.replace("H12", "H13"),
    "rows are missing: P9, PA": joined(LINES[:-3]),
    "rows are missing: H9, H10": joined([HEADER]),
    "columns are missing: A": joined(line[:-1] for line in LINES),
    "columns for 10 differ": joined([[*HEADER, "K"], *([*line, "H"] for line in BODY)]),
    "No line names the dealer's upcards": joined(zip(*LINES, strict=True)),
    "starts with: hand,2,3": "",
    "over the limit of 64 KiB": TEXT * 100,
}


@pytest.mark.parametrize("cause", WRONG)
def test_a_wrong_chart_is_refused_with_the_cell_or_the_cause(read, cause):
    with pytest.raises(MalformedInput, match=rf"(?s)mine\.csv.*{cause}"):
        read(WRONG[cause])


def test_private_codes_get_one_message_with_every_cause(read):
    lines = [[line[0], *"0001112220"] for line in BODY]
    lines[9][0], lines[10][0] = "[3, 13]", "[4, 14]"
    with pytest.raises(MalformedInput) as error:
        read(joined(lines, ";"))
    _file, header, zero, one, two, labels, missing = str(error.value).split("\n- ")
    assert header.startswith("No line names the dealer's upcards")
    assert all(f"holds '{code}'" in cause for code, cause in enumerate([zero, one, two]))
    assert "Other cells like it: 135." in zero
    assert labels.startswith("Line 10 is labelled '[3, 13]'")
    assert labels.endswith("Other lines like it: 11.")
    assert missing == "These rows are missing: H13, H14."
