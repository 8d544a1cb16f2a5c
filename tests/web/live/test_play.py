"""Play through the server, as the page does it."""

import threading

import pytest

from noripan import blackjack, yacht
from noripan.match.kinds import KINDS
from noripan.match.kinds.yacht.judge import YachtJudge
from noripan.match.match import Match
from noripan.match.setup import Habits, Seat
from tests.web.serving import Server, keep_jobs_here, play_out

YACHT = {"game": "yacht", "preset": "classic"}
CLASSIC = yacht.load_rules("classic")


def test_every_preset_can_be_opened_and_explained(server):
    forms = server.call("games")
    for game, kind in KINDS.items():
        assert [each["key"] for each in forms[game]["options"]] == list(kind.rulebook.options)
        for preset in kind.rulebook.presets:
            rules = {"game": game, "preset": preset}
            table = server.call("start", rules=rules)["table"]
            assert server.call("rules", table=table) == server.call("explain", **rules)
    assert server.call("history")["rows"][0]["rules"] == "Yatzy"


def test_everyone_sees_each_roll_in_their_own_language(server):
    host, guest = server.share("지우")
    korean = server.sit(host.link, guest.key, "?lang=ko")
    host.sync().play("keep")
    guest.sync(), korean.sync()
    assert host.scene["dice"] == guest.scene["dice"] == korean.scene["dice"]
    assert [each["event"] for each in guest.table["frames"]] == ["keep", "roll"]
    assert (guest.scene["rows"][0]["title"], korean.scene["rows"][0]["title"]) == ("Ones", "에이스")


def test_held_dice_are_seen_by_the_others_until_the_roll(server):
    host, guest = server.share("Guest")
    held = host.scene["dice"][:2]
    host.change("hold", dice=held)
    assert guest.until("held")["dice"] == held == server.sit(host.link).table["held"]
    host.play("keep")
    assert host.table["held"] is None


def test_a_table_seats_six(server):
    host, *guests = server.share(*"ABCDE", start=False)
    late = server.sit(host.link, "")
    assert late.send(do="join", name="F")["problem"] == "All 6 seats are taken."
    host.change("remove", seat=2)
    assert [guest.sync().update["seat"] for guest in guests] == [1, None, 2, 3, 4]
    assert "already have a seat" in guests[0].send(do="join", name="Again")["problem"]
    host.change("start")
    assert "problem" not in late.send(do="join", name="F")
    assert (
        server.sit(host.link, "").send(do="join", name="G")["problem"] == "All 6 seats are taken."
    )


@pytest.mark.parametrize("start", [False, True], ids=["in the lobby", "in the game"])
def test_a_restart_gives_everyone_their_seat_back(server, start):
    before = server.share("A", "B", start=start, hints=True)
    server.restart()
    after = [server.sit(client.link, client.key) for client in before]
    assert [client.update["seat"] for client in after] == [0, 1, 2]
    for name in ("seats", "hints"):
        assert after[-1].table[name] == before[0].table[name]
    if start:
        assert after[0].scene == before[0].scene


def test_a_bot_plays_an_absent_guests_seat_until_they_take_it_back(server):
    host, guest = server.share("Guest")
    guest.socket.close()
    assert not host.until("update")["table"]["seats"][1]["is_present"]
    assert "problem" in host.change("handover", seat=0)
    host.change("handover", seat=1)
    host.score()
    while host.scene["turn"] == 1:
        host.until("update")
    assert host.scene["players"][1]["name"] == "Guest (bot)"
    guest = server.sit(host.link, guest.key)
    guest.change("takeback")
    host.score()
    assert guest.sync().update["may_move"]


def test_hints_at_a_shared_table_wait_for_the_hosts_word(server):
    host, guest = server.share("Guest")
    assert server.post("hint", table=host.link).status_code == 403
    host.score()
    assert server.post("hint", guest.key, table=host.link).status_code == 403
    host.change("allowhints", on=True)
    best = server.call("hint", guest.key, table=host.link)["lines"][0]["move"]
    assert "problem" not in guest.sync().play(best)
    assert server.call("history")["rows"][0]["marks"] == []


def test_guests_stay_out_of_the_hosts_stats_and_one_tap_starts_a_rematch(server):
    host, guest = server.share("Guest")
    assert guest.change("rematch")["problem"] == "The game is not over yet."
    play_out([host, guest])
    assert [each["title"] for each in server.call("stats")] == ["Host · Yacht dice · Classic"]
    assert [each["name"] for each in server.call("players")] == ["", "Host"]
    guest.change("rematch")
    assert "moved on" in host.change("rematch")["problem"]
    assert (host.scene["turn"], len(server.call("history")["rows"])) == (1, 2)


def test_a_game_passes_between_the_terminal_and_the_page(server, noripan):
    noripan("play yacht --players 민수,지우 --deal '66655 11112'", "fh", "q")
    game = server.call("unfinished")["games"][0]["id"]
    host = server.sit(server.call("resume", game=game)["table"])
    assert (host.scene["dice"], host.scene["players"][0]["total"]) == ([1, 1, 1, 1, 2], 28)
    host.play("score ones")
    assert "지우" in noripan("resume", "chance", "q").out
    assert "another window" in host.play("score chance")["problem"]
    assert host.scene["seat"] == 1
    assert [row["scores"][1] for row in host.scene["rows"]][:2] == [4, None]


def test_a_deleted_game_closes_its_table(server, store):
    host = server.sit(server.call("start", rules=YACHT)["table"])
    with store.writing() as database:
        database.execute("DELETE FROM games")
    host.socket.send('{"do": "sync"}')
    assert host.until("closed")["problem"] == "This table has been closed."
    assert server.sit(host.link).first["type"] == "closed"


@pytest.mark.parametrize("restarts", [False, True])
def test_a_shared_table_leaves_the_front_page_with_its_game(server, noripan, restarts):
    (gone, _), (kept, _), (lobby,) = server.share("A"), server.share("B"), server.share(start=False)
    game = gone.table["game_id"]
    if restarts:
        server.restart()
    assert noripan(f"delete {game}").status == 0
    assert {each["table"] for each in server.call("unfinished")["tables"]} == {
        kept.link,
        lobby.link,
    }


def test_real_dice_are_entered_and_taken_back(server):
    host = server.sit(server.call("start", rules=YACHT, real_dice=True)["table"])
    assert "nothing to decide" in server.post("hint", table=host.link).text
    host.change("throw", dice=[2, 2, 3, 5, 5])
    host.play("keep 5 5")
    assert (host.table["awaits_throw"], host.scene["dice"]) == (True, [5, 5])
    host.change("undo")
    assert (host.table["awaits_throw"], host.scene["dice"]) == (False, [2, 2, 3, 5, 5])


def test_a_likely_slip_and_a_costly_move_are_questioned_first(server):
    plain = server.sit(server.table_for(CLASSIC, "12345"))
    assert "zero" in plain.play("score yacht", sure=False)["question"]
    assert plain.sync().scene["turn"] == 1
    rules = blackjack.load_rules()
    coached = server.sit(server.table_for(rules, "K 6 Q 9", habits=Habits(coach=True)))
    assert "Coach" in coached.play("hit", sure=False)["question"]
    assert coached.play("stand", sure=False) == {"type": "reply"}
    assert coached.scene["phase"] == "settled"


def test_bots_play_on_in_a_game_left_on_their_turn(server, store):
    table = server.table_for(CLASSIC, seats=(Seat(), Seat(bot="perfect")))
    Match.resume(store).play("score chance")
    host = server.sit(table)
    while not host.update["may_move"]:
        host.until("update")
    assert host.scene["turn"] == 2


def test_a_coach_that_is_still_solving_stalls_no_table(server, monkeypatch):
    solving, solved = threading.Event(), threading.Event()
    keep_jobs_here(monkeypatch)
    monkeypatch.setattr(YachtJudge, "prepare", lambda *_: (solving.set(), solved.wait()))
    waiting = server.sit(server.call("start", rules=YACHT)["table"])
    assert solving.wait(60)
    try:
        for client in (waiting, server.share("Guest")[0]):
            assert "problem" not in client.play("keep")
    finally:
        solved.set()


def test_a_drill_takes_one_answer_to_each_question(server):
    question = server.call("question", game="blackjack")
    answer = server.call("answer", ticket=question["ticket"], move="stand")
    assert answer["is_right"] == (answer["right"] == 1)
    assert server.post("answer", ticket=question["ticket"], move="hit").status_code == 400
    assert server.call("question", game="blackjack", after=question["ticket"])["asked"] == 1


def test_a_drill_answers_a_repeated_request_as_it_did_the_first(server):
    first = server.call("question", game="blackjack")
    after = {"game": "blackjack", "after": first["ticket"]}
    assert server.call("question", **after) == first
    answers = [server.call("answer", ticket=first["ticket"], move="stand") for _ in range(2)]
    assert answers[0] == answers[1]
    second = server.call("question", **after)
    assert second["ticket"] != first["ticket"]
    assert server.call("question", **after) == second


def test_coach_mode_keeps_the_warning_of_a_slip(server):
    host = server.sit(server.table_for(CLASSIC, "12345", habits=Habits(coach=True)))
    question = host.play("score yacht", sure=False)["question"]
    assert question.startswith("Coach: ")
    assert question.endswith("Write a zero in Yacht with rolls still left?")


@pytest.mark.parametrize(("bet", "offered"), [(400, 400), (500, 10), (600, 10), (1000, 10)])
def test_a_lost_bet_is_offered_again_unless_it_is_the_whole_purse(server, bet, offered):
    host = server.sit(server.table_for(blackjack.load_rules("casino"), "K 9 7 K"))
    host.play(f"bet {bet}")
    host.play("stand")
    assert host.scene["bets"]["suggested"] == offered


def test_a_seat_needs_a_key_too_long_to_guess(server):
    (host,) = server.share(start=False)
    assert "Reload" in server.sit(host.link, "short").send(do="join", name="A")["problem"]


def test_play_goes_on_where_nothing_can_be_saved(tmp_path):
    (tmp_path / "file").touch()
    server = Server(tmp_path / "file" / "home")
    host, guest = server.share("Guest")
    host.score()
    guest.sync()
    server.stop()
    assert guest.update["may_move"]
    assert "not being saved" in host.update["save_problem"]
    assert str(tmp_path) not in "".join(guest.heard)
