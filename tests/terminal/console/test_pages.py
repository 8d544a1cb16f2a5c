from rich.console import Console

from noripan.terminal.console.pages import paginate


def pages_of(*sections, height):
    console = Console(width=20)
    return [
        ["".join(part.text for part in line) for line in console.render_lines(page, pad=False)]
        for page in paginate(console, sections, height)
    ]


def test_sections_share_a_page_only_where_they_fit_whole():
    assert pages_of("ab", "c", "de", height=4) == [["a", "b", "", "c"], ["d", "e"]]


def test_a_long_section_repeats_its_heading_and_loses_no_line():
    assert pages_of("H12345", height=3) == [["H", "1", "2"], ["H", "3", "4"], ["H", "5"]]
