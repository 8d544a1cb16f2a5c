import json
import re
import subprocess
import sys
from contextlib import nullcontext

import pytest

from noripan.cli.framework import root
from noripan.match.kinds import KINDS
from tests.cli.test_play import BOXES

HANGUL = re.compile("[가-힣]")
BAD_COMMANDS = {
    "plya": "Did you mean 'play'",
    "play": "Name the game",
    "play yaht": "Did you mean 'yacht'",
    "play yacht --rule x": "Did you mean '--rules'",
    "advise blackjack --upcard 9": "Did you mean '--dealer'",
    "play yacht --preset yatzy": "Did you mean '--rules'",
    "play yacht --rules": "--rules needs a value",
    "play yacht --coach=1": "--coach takes no value",
    "play yacht --rules yatzee": "Did you mean 'yahtzee'",
    "play yacht --set rolls": "key=value",
    "play yacht --deal 1 2": "one word too many",
    "play yacht --deal 17": "1 to 6",
    "play yacht --deal 1 --real-dice": "cannot go with",
    "play yacht --seed x": "whole number",
    "play yacht --bet 5": "--bet is for Blackjack only",
    "play yacht --bot hard": "no bot named",
    "play yacht --players a,b,c,d,e,f --bot easy": "1 to 6 players",
    "play yacht --players a,,b": "cannot be empty",
    "play yacht --players \u3164": "cannot be empty",
    "play yacht --players a,A": "Two players",
    f"play yacht --players {'a' * 33}": "32 characters",
    "play yacht --players a\x07b": "control characters",
    "play blackjack --players a,b,c,d,e --bot basic": "1 to 5 players",
    "play blackjack --bet 5": "no bets",
    "play blackjack --rules casino --bet 1001": "1,000 at most",
    "play blackjack --rules casino --bet 0": "smallest bet",
    "play blackjack --bot basik": "no bot named",
    "advise yacht": "--dice is missing",
    "advise yacht --dice 1234": "five",
    "advise yacht --dice 12345 --card ones=9": "9",
    "advise yacht --dice 12345 --against ones=9": "Opponent 1: Ones cannot hold",
    "advise yacht --dice 12345 --card ones=3 --against ''": "Players take turns",
    "advise yacht --dice 12345 --target 200 --against ''": "not both",
    "advise yacht --dice 12345 --card extra=100": "no extra yacht bonus",
    "solve yacht --target 999999": "0 to 100,000",
    "simulate yacht --against champ": "Did you mean 'champion'",
    "advise blackjack --hand 'K Q 5' --dealer 2": "bust",
    "advise blackjack --hand 'K Q'": "--dealer is missing",
    "solve yacht --threads 0": "1 or more",
    "solve blackjack --shoe 1,2": "ten counts",
    "chart yacht": "Only blackjack",
    "chart blackjack --out x.pdf": ".html or .csv",
    "chart blackjack --out no/such/folder.csv": "Cannot write",
    "simulate yacht --rounds 5": "--rounds is for Blackjack only",
    "simulate blackjack --rounds 0": "1 or more",
    "simulate blackjack --strategy basik": "Did you mean 'basic'",
    "simulate yacht --strategy perfet": "Did you mean 'perfect'",
    "resume": "no unfinished game",
    "review": "no game to review",
    "review 7": "no game 7",
    f"delete {10**30}": "no game 1",
    "delete": "ID is missing",
    "import nothing.jsonl": "no such file",
    "import ~nobody-here/x": "no such file",
    "serve --port 70000": "65535 or less",
}


@pytest.mark.parametrize("command", BAD_COMMANDS)
def test_a_bad_command_gets_one_line_that_names_the_cause(noripan, monkeypatch, command):
    run = noripan(command)
    assert (run.status, run.out, run.err.count("\n")) == (2, "", 1)
    assert BAD_COMMANDS[command] in run.err
    monkeypatch.setenv("NORIPAN_LANG", "ko")
    assert HANGUL.search(noripan(command).err)


@pytest.mark.parametrize("command", ["", *root.list_commands(None)])
def test_help_in_both_languages(noripan, command):
    assert noripan(f"{command} --help").out.startswith(f"Usage: noripan {command}".strip())
    korean = noripan(f"{command} --help --lang ko").out
    assert korean.startswith("사용법")
    assert not re.search(r"\b(the|and|of)\b", korean)


@pytest.mark.parametrize(
    ("environment", "option", "is_korean"),
    [
        ({}, "", False),
        ({"LANG": "ko_KR.UTF-8"}, "", True),
        ({"LANG": "Korean_Korea.949"}, "", True),
        ({"LANG": "ko_KR.UTF-8", "LC_ALL": "fr_FR"}, "", False),
        ({"LANG": "ko_KR.UTF-8", "NORIPAN_LANG": "en"}, "", False),
        ({"NORIPAN_LANG": "en"}, "--lang=ko", True),
    ],
)
def test_the_language_comes_from_the_option_the_variable_then_the_locale(
    noripan, monkeypatch, environment, option, is_korean
):
    for name in ("NORIPAN_LANG", "LC_ALL", "LC_MESSAGES"):
        monkeypatch.delenv(name, raising=False)
    for name, value in ({"LANG": "C"} | environment).items():
        monkeypatch.setenv(name, value)
    assert bool(HANGUL.search(noripan(f"rules blackjack {option}").out)) is is_korean


@pytest.mark.parametrize("game", KINDS)
def test_every_preset_is_listed_and_explained_in_its_own_words(noripan, game):
    presets = [each["name"] for each in noripan(f"rules {game} --json").objects]
    assert presets == list(KINDS[game].rulebook.presets)
    texts = {noripan(f"rules {game} --rules {name}").out.partition("\n")[2] for name in presets}
    assert len(texts) == len(presets)


def test_advise_and_solve(noripan):
    # The figures are from an independent Yacht solver and from Eric Farmer's analyzer.
    card = "ones=3,twos=8,threes=12"
    best = noripan(f"advise yacht --dice 52163 --rerolls 1 --card {card} --json").objects[0]
    assert best["moves"][0] == {"move": "keep 5 6", "value": pytest.approx(167.68703, abs=1e-4)}
    best = noripan("advise blackjack --rules casino --hand 'A A' --dealer 6 --json").objects[0]
    assert best["moves"][0] == {"move": "split", "value": pytest.approx(0.6823664160096199)}
    assert "206.6704" in noripan("solve yacht").out
    solved = noripan("solve blackjack --rules casino --shoe 14,8,8,8,8,8,12,12,12,66 --json")
    assert solved.objects == [{"expected_return": pytest.approx(0.07442620007645322)}]


def test_a_written_chart_simulates_as_basic_strategy_does(noripan, tmp_path):
    chart = tmp_path / "chart.csv"
    noripan(f"chart blackjack --rules casino --lang ko --out {chart}")
    assert chart.read_bytes().isascii()
    simulate = "simulate blackjack --rules casino --rounds 50,000 --seed 1 --json"
    assert noripan(f"{simulate} --strategy {chart}").objects == noripan(simulate).objects != []


def test_the_chart_on_screen_and_as_a_page(noripan, tmp_path):
    out = noripan("chart blackjack --rules casino").out
    assert re.search(r"A,A( +P){10}", out)
    assert "Double if allowed, else Stand" in out
    noripan(f"chart blackjack --rules casino --lang ko --out {tmp_path / 'chart.html'}")
    page = (tmp_path / "chart.html").read_text(encoding="utf-8")
    assert '<html lang="ko">' in page
    assert '<th scope="row">8,8</th>' + '<td class="split">P</td>' * 10 in page


def test_simulate_yacht(noripan):
    (result,) = noripan("simulate yacht --games 2000 --seed 1 --json").objects
    assert abs(result["mean"] - 206.6704) < 4 * result["stderr"]
    assert f"{result['mean']:.2f}" in noripan("simulate yacht --games 2000 --seed 1").out


def test_ctrl_c_prints_the_simulation_so_far(noripan, monkeypatch, capsys):
    def interrupt(done, total):
        raise KeyboardInterrupt

    monkeypatch.setattr(
        "noripan.cli.commands.analysis.progress", lambda title: nullcontext(interrupt)
    )
    with pytest.raises(KeyboardInterrupt):
        noripan("simulate blackjack --rounds 1,000,000,000 --json")
    result = json.loads(capsys.readouterr().out)
    assert (result["interrupted"], result["rounds"]) == (True, 1_000_000)


def test_a_games_life_from_play_to_delete(noripan, tmp_path):
    total = noripan("play yacht --players 민수 --json", *BOXES).objects[0]["players"][0]["total"]
    (review,) = noripan("review --json").objects
    assert review["result"] == total
    assert [each["played"] for each in review["decisions"]] == [f"score {box}" for box in BOXES]
    assert f"민수 {total}" in noripan("history").out
    assert noripan("stats --json").objects[0]["high_scores"] == [{"id": 1, "score": total}]
    assert "Costing you most" in noripan("stats").out
    assert noripan("drill yacht --players 민수 --json", *BOXES).objects[0]["own_mistake"]
    (tmp_path / "games.jsonl").write_text(noripan("export").out)
    noripan("delete 1")
    assert noripan("history --json").objects == []
    assert noripan(f"import {tmp_path / 'games.jsonl'} --json").objects[0]["added"] == 1
    assert noripan("review 2 --json").objects[0]["cost"] == review["cost"]


def test_a_drill_shows_values_only_after_the_answer(noripan):
    before, after = noripan("drill blackjack --seed 1", "?", "s").out.split("> s\n")
    assert "Per bet" not in before
    assert "Per bet" in after


def test_a_reader_that_stops_early_is_no_error():
    command = [sys.executable, "-m", "noripan", "play", "yacht"]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command, **pipes) as process:
        process.stdout.close()
        assert process.stderr.read() == b""
    assert process.returncode == 0


@pytest.mark.skipif(sys.platform != "linux", reason="needs a POSIX shell and /dev/full")
@pytest.mark.parametrize(
    ("command", "status"),
    [("history >&-", 0), ("play yacht <&-", 0), ("--help >/dev/full", 2), ("zzz 2>&-", 2)],
)
def test_closed_and_full_streams_show_no_traceback(command, status):
    run = subprocess.run(
        f"'{sys.executable}' -m noripan {command}", shell=True, capture_output=True
    )
    assert (run.returncode, b"Traceback" in run.stderr) == (status, False)


@pytest.mark.parametrize(("short", "cards"), [("A7", "A 7"), ("16", "10 6"), ("soft 18", "A 7")])
def test_advise_takes_a_hand_in_short(noripan, short, cards):
    advise = "advise blackjack --rules casino --dealer 9 --json --hand"
    run = noripan(f'{advise} "{short}"')
    assert run.objects == noripan(f'{advise} "{cards}"').objects != []
    assert (cards in run.err) == (short != "A7")
