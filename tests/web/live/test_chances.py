"""Who may see the chances at a table, and what that does to high scores."""

import threading
from random import Random

import pytest

from noripan import yacht
from noripan.match.match import Match
from noripan.match.setup import Habits, Mark, seats_for
from noripan.web.live import coaching
from tests.playing import played
from tests.web.serving import keep_jobs_here

CLASSIC = yacht.load_rules("classic")


def marks(store):
    return Match.resume(store).saved.marks & Mark.HINTS


def test_the_host_sees_the_chances_only_in_a_game_marked_for_hints(server, store):
    table = server.table_for(CLASSIC, seats=seats_for(["Ann", "Bo"]))
    assert server.call("chances", table=table) is None
    assert not marks(store)
    bar = server.call("chances", table=table, as_hint=True)
    assert marks(store)
    assert [share["name"] for share in bar["shares"]] == ["Ann", "Bo"]
    assert sum(share["chance"] for share in bar["shares"]) == pytest.approx(1)
    assert bar["shares"][0]["figure"].startswith("~")
    assert server.call("chances", table=table) == bar


def test_a_game_without_a_chance_has_no_bar_and_is_not_marked(server, store):
    assert server.call("chances", table=server.table_for(CLASSIC), as_hint=True) is None
    assert not marks(store)


def test_a_target_has_a_bar_and_steers_the_hints(server):
    table = server.table_for(CLASSIC, habits=Habits(target=170))
    best = server.call("hint", table=table)
    (share,) = server.call("chances", table=table)["shares"]
    assert best["value_title"] == share["name"] == "Reach 170"
    assert best["lines"][0]["value"] == f"{share['chance']:.2%}"


def test_onlookers_see_the_chances_where_hints_are_allowed_at_no_cost_to_the_host(server, store):
    host, _guest = server.share("Bo")
    assert server.post("chances", "", table=host.link).status_code == 403
    host.send(do="allowhints", on=True)
    assert len(server.call("chances", "", table=host.link, as_hint=True)["shares"]) == 2
    assert not marks(store)


def test_play_goes_on_while_the_chances_are_worked_out(server, monkeypatch):
    host, _guest = server.share("Bo", hints=True)
    begun, may_end = threading.Event(), threading.Event()
    keep_jobs_here(monkeypatch)
    monkeypatch.setattr(coaching, "chances", lambda *_: begun.set() or (may_end.wait() and None))
    asking = threading.Thread(target=server.post, args=["chances", ""], kwargs={"table": host.link})
    asking.start()
    try:
        begun.wait()
        assert "problem" not in host.change("play", move=host.scene["rows"][-1]["move"], sure=True)
    finally:
        may_end.set()
        asking.join()


def test_the_best_to_beat_is_the_players_top_high_score_under_those_rules(server, store):
    scores = [played(store, CLASSIC, Random(seed)).state.cards[0].total for seed in range(3)]
    played(store, CLASSIC, Random(0), seed=1, seats=seats_for(["Ann"]))

    def best(preset, name):
        return server.call("best", rules={"game": "yacht", "preset": preset}, player={"name": name})

    assert best("classic", "") == max(scores)
    assert best("house", "") is best("classic", "Ann") is None
