"""The counting trainer, its drill and its page, as the server answers for them."""

import time

import pytest

from noripan.web.api.blackjack import counting, runs
from tests.web.serving import CASINO_BLACKJACK, dealing, keep_jobs_here

HI_LO = {"system": "hi-lo"}
STUDY = {"rules": CASINO_BLACKJACK, "system": "hi-lo", "spread": "8", "bankroll": "1,000"}


@pytest.fixture(autouse=True)
def short_runs(monkeypatch):
    keep_jobs_here(monkeypatch)
    monkeypatch.setattr(runs, "ROUNDS", 3_000_000)
    monkeypatch.setattr(counting, "_runs", runs.Runs())


def finished(server, **changes):
    while (answer := server.call("risk", **STUDY | changes))["scene"] is None:
        time.sleep(0.05)  # as the page does, and within the limit on requests
    return answer


def test_everyone_at_a_shared_table_is_asked_but_only_the_host_is_kept(server):
    host, guest = server.share("A", rules=CASINO_BLACKJACK, deal="10 " * 18, counting=HI_LO)
    for _round in range(3):
        assert host.sync().scene["trainer"]["asks"] is None
        for move in ("bet 10", "stand"):
            host.make(move)
            guest.make(move)
    assert guest.sync().scene["trainer"]["asks"] is not None
    assert "-18" not in str(guest.update)
    asked = {"table": host.link, "round": 3, "seconds": 2}
    assert server.call("table_count", guest.key, given=-18, **asked)["verdict"] == "Right!"
    assert server.call("table_count", given=0, **asked)["verdict"] == "It is -18, not 0."
    assert server.call("table_count", given=0, **asked | {"round": 2})["verdict"] == ""
    ((row,),) = (each["rows"] for each in server.call("skills"))
    assert (row["answers"], row["accuracy"], row["speed"]) == ("1", "0%", "2.00")
    server.restart()
    assert "Running count -18" in server.call("table_count", table=host.link)["headline"]


def test_no_count_is_told_at_a_table_without_the_trainer(server):
    host, guest = server.share("A", rules=CASINO_BLACKJACK)
    assert server.post("table_count", guest.key, table=host.link).status_code == 400


def test_the_coach_questions_a_bet_given_at_play_again(server):
    with dealing("10 " * 8):
        link = server.call("start", rules=CASINO_BLACKJACK, coach=True, counting=HI_LO)["table"]
    client = server.sit(link)
    assert "more than your ramp" in client.play("bet 200", sure=False)["question"]
    for move in ("bet 10", "stand"):
        client.make(move)
    assert "more than your ramp" in client.play("bet 200", sure=False)["question"]
    assert server.call("hint", table=link)["lines"][0]["move"] == "bet 10"
    assert server.call("table_chart", table=link)["indices"]["rows"][0]["hand"] == "Insurance"
    assert client.play("leave", sure=False) == {"type": "reply"}


def test_one_run_serves_every_spread_and_bankroll(server):
    assert finished(server)["ramp"].endswith(",8")
    other = server.call("risk", **STUDY | {"spread": "２０", "bankroll": ""})
    assert other["ramp"].endswith(",20")
    assert other["scene"]["figures"][-1]["label"] == "Bankroll needed"
    assert finished(server, rules=CASINO_BLACKJACK | {"changes": {"bets": False}})["ramp"] is None


def test_a_run_that_nobody_watches_stops_and_can_start_again(server, monkeypatch):
    with monkeypatch.context() as impatient:
        impatient.setattr(runs, "_SECONDS_UNWATCHED", -1)
        server.call("risk", **STUDY)
        (run,) = counting._runs._runs.values()
        assert run.result.exception()
    assert finished(server)["done"] == 1


@pytest.mark.parametrize(
    ("change", "problem"),
    [
        ({"spread": "1.5"}, "not a whole number"),
        ({"spread": ""}, "A spread is"),
        ({"bankroll": "0"}, "A bankroll is"),
        ({"system": "1,2"}, "ten tags"),
        ({"rules": {"game": "blackjack"}}, "An infinite deck"),
    ],
)
def test_a_wrong_study_is_refused_before_any_run(server, change, problem):
    assert problem in server.post("risk", **STUDY | change).json()["problem"]
    assert counting._runs._runs == {}


@pytest.mark.parametrize("call", ["risk", "indices", "counting_task", "counting_answer", "skills"])
def test_study_is_the_hosts_alone(server, call):
    assert server.post(call, "a-guests-key").status_code == 403


def test_a_drills_answer_counts_once_however_often_it_is_sent(server):
    view = server.call("counting_task", only="conversion")
    assert server.call("counting_task", after=view["ticket"]) == view
    answer = {"ticket": view["ticket"], "given": "0", "seconds": 1}
    assert server.post("counting_answer", **answer | {"given": "hit"}).status_code == 400
    assert server.call("counting_answer", **answer) == server.call("counting_answer", **answer)
    assert server.call("counting_task", after=view["ticket"])["asked"] == 1
    assert server.call("skills")[0]["rows"][0]["answers"] == "1"
