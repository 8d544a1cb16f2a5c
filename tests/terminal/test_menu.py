import pytest

from noripan.match.kinds import KINDS
from noripan.match.store.database import Store
from noripan.match.store.games import archive
from noripan.web.server import startup


def played(noripan):
    (game,) = noripan("history --json").objects
    return game["game"], game["rules"], game["players"]


@pytest.mark.parametrize(
    ("game", "preset"),
    [(name, key) for name, kind in KINDS.items() for key in kind.rulebook.presets],
)
def test_every_preset_is_reached_by_numbers_and_explains_itself(noripan, game, preset):
    numbers = [*KINDS].index(game) + 1, [*KINDS[game].rulebook.presets].index(preset) + 1
    title = noripan(f"rules {game} --rules {preset}").out.splitlines()[0]
    out = noripan("", "4", *numbers, "rules").out
    assert f"━━ {title} ━" in out
    assert f"> rules\n\n{title}\n1. " in out


def test_the_korean_name_of_a_preset_still_starts_it(noripan):
    noripan("", "야추")
    assert played(noripan)[:2] == ("yacht", "clubhouse")


@pytest.mark.parametrize(
    ("game", "typed", "bots"),
    [
        ("요트", "", ["easy"]),
        ("요트", "Normal bot", ["normal"]),
        ("요트", "1 2 2", ["easy", "normal", "normal"]),
        ("요트", "normal,, Easy bot,", ["normal", "easy"]),
        ("블랙잭", "", ["basic"]),
        ("블랙잭", "4", ["basic"] * 4),
    ],
)
def test_one_bot_or_several_can_be_chosen(noripan, game, typed, bots):
    noripan("", "봇", game, "", typed)
    with Store().reading() as database:
        seats = archive.find(database, 1).setup.seats
    assert [seat.bot for seat in seats] == [None, *bots]


def test_bots_are_asked_for_again_until_they_fit(noripan):
    out = noripan("", "5", "2", "", "1 1 1 1 1 1", "1 9", "1 1 1 1 1").out
    assert "room for 5 at most" in out and "Type a number from the menu" in out
    assert len(played(noripan)[2]) == 6


def test_friends_are_asked_for_until_their_names_will_do(noripan):
    out = noripan("", "6", "1", "2", "4번", "민수 지우", "a, A", "1,2,3,4,5,6,7", "-민수, 지우").out
    for cause in ("two names or more", "Two players are named", "1 to 6 players"):
        assert cause in out
    assert played(noripan) == ("yacht", "clubhouse", ["-민수", "지우"])


def test_real_dice_skip_the_choice_of_a_game(noripan):
    assert "What did you throw?" in noripan("", "6", "4", "", "Ann, Bo").out


@pytest.mark.parametrize(
    ("typed", "lan", "url"),
    [
        (["7"], False, None),
        (["6", "2"], True, None),
        (["6", "3", "https://dice.example"], False, "https://dice.example"),
    ],
)
def test_the_browser_is_open_to_others_only_when_asked(noripan, monkeypatch, typed, lan, url):
    calls = []
    monkeypatch.setattr(startup, "serve", lambda **given: calls.append(given))
    out = noripan("", *typed).out
    assert [(call["lan"], call["url"]) for call in calls] == [(lan, url)]
    assert (f":{startup.DEFAULT_PORT}" in out) == bool(url)


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        (["1", "1", "casino"], "Enter bets 10"),
        (["2"], "Question 1"),
        (["3"], "Question 1"),
        (["4"], "Hi-Lo"),
        (["5", "count"], "Running count"),
    ],
)
def test_each_way_to_practise_starts(noripan, typed, shown):
    assert shown.lower() in noripan("", "8", *typed).out.partition("practise? >")[2].lower()


def test_a_named_player_can_drill_their_own_mistakes(noripan):
    noripan('play blackjack --players Ann --deal "2 10 3 10"', "n", "n")
    assert "got wrong before" in noripan("", "8", "2", "ann").out
    assert "got wrong before" not in noripan("", "8", "2", "1").out
    assert "Whose" not in noripan("", "8", "3").out


def test_the_menu_comes_back_after_all_but_a_game(noripan):
    assert "no game to review" in noripan("", "9").out
    assert "no stats yet" in noripan("", "10").out
    noripan('play blackjack --deal "10 10 10 9"', "n", "n")
    run = noripan("", "9", "10", "8", "2", "q", "4", "0", "1", "q", "10")
    assert (run.status, run.out.count("What shall we play?")) == (0, 5)
    assert "Review ━━" in run.out
    assert "You · Blackjack" in run.out
