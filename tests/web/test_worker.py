"""The process that does the coach's work for the server."""

import asyncio
import os
import signal
import subprocess
import sys
import threading
from pathlib import Path

import pytest

from noripan.locale import current_language, speaking
from noripan.match.store.errors import DamagedGame, Unusable
from noripan.web import worker
from tests.web.serving import PATIENCE

_other_job_ran = threading.Event()


def answer_to(job, *args):
    return asyncio.run(asyncio.wait_for(worker.run(job, *args), PATIENCE))


def fail(error, *args):
    raise error(*args)


def wait_for_the_other_job():
    return _other_job_ran.wait(PATIENCE)


def be_the_other_job():
    _other_job_ran.set()


def test_every_job_runs_in_one_other_process_in_the_callers_language():
    assert answer_to(os.getpid) == answer_to(os.getpid) != os.getpid()
    with speaking("ko"):
        assert answer_to(current_language) == "ko"
    assert answer_to(current_language) == "en"


def test_a_job_does_not_wait_for_an_earlier_one():
    async def both():
        return await asyncio.gather(*map(worker.run, [wait_for_the_other_job, be_the_other_job]))

    assert asyncio.run(both()) == [True, None]


@pytest.mark.parametrize(("error", "args"), [(DamagedGame, [7]), (Unusable, [Path("a"), "full"])])
def test_a_users_error_arrives_as_it_was_raised(error, args):
    with speaking("ko"), pytest.raises(error) as caught:
        expected = error(*args)
        answer_to(fail, error, *args)
    assert (str(caught.value), vars(caught.value)) == (str(expected), vars(expected))


@pytest.mark.parametrize(("job", "fault"), [(divmod, "TypeError"), (threading.Lock, "pickle")])
def test_a_fault_arrives_with_its_traceback(job, fault):
    with pytest.raises(RuntimeError, match=f"(?s)Traceback.*{fault}"):
        answer_to(job)


def test_a_killed_worker_is_replaced():
    first = answer_to(os.getpid)
    os.kill(first, signal.SIGTERM)
    while answer_to(os.getpid) == first:
        pass
    with pytest.raises(worker.WorkerLost, match="The coach has stopped"):
        answer_to(os._exit, 1)
    assert answer_to(abs, -1) == 1


def test_the_worker_ends_with_a_killed_server_though_it_is_busy():
    program = """if True:
        import asyncio, time
        from noripan.web import worker

        async def main():
            busy = asyncio.create_task(worker.run(time.sleep, 1000))
            await asyncio.sleep(0)
            print(await worker.run(str, "busy"), flush=True)
            await busy

        asyncio.run(main())
    """
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", program], **pipes) as server:
        assert server.stdout.readline() == "busy\n"
        server.kill()
        assert server.communicate(timeout=PATIENCE) == ("", "")  # the worker holds both pipes too


def test_the_tables_process_never_loads_numpy(home):
    program = "import sys, tests.web.test_worker as t; t.ask_for_everything(sys.argv[1])"
    root = Path(__file__).parents[2]
    subprocess.run([sys.executable, "-c", program, home], cwd=root, check=True)


def ask_for_everything(home):
    from noripan.web.live import room
    from tests.web.serving import CASINO_BLACKJACK, CLASSIC_YACHT, Server, dealing

    room.BOT_PAUSE = 0
    server, players = Server(Path(home)), [{}, {"bot": "champion"}]
    call, study = server.call, {"rules": CASINO_BLACKJACK, "system": "hi-lo"}
    yacht = server.sit(call("start", rules=CLASSIC_YACHT, players=players, coach=True)["table"])
    assert call("hint", table=yacht.link)["lines"] and call("chances", table=yacht.link)["shares"]
    yacht.play("keep", sure=False)
    yacht.sync().play("score ones")
    while not yacht.update["may_move"]:
        yacht.until("update")
    with dealing("10 " * 8):
        options = {"players": [{}, {"bot": "basic"}], "counting": {"system": "hi-lo"}}
        blackjack = server.sit(call("start", rules=CASINO_BLACKJACK, **options)["table"])
    for name in ("hint", "table_chart", "table_count"):
        call(name, table=blackjack.link)
    blackjack.play("bet 10")
    for game in (1, 2):
        call("review", game=game)
    call("lesson", game=1, seat=0, number=0)
    call("answer", ticket=call("question", game="blackjack")["ticket"], move="stand")
    for name in ("games", "unfinished", "history", "stats", "skills", "players", "counting_task"):
        call(name)
    for name in ("explain", "edge", "chart"):
        call(name, **CASINO_BLACKJACK)
    call("best", rules=CLASSIC_YACHT, player={})
    call("indices", **study)
    call("risk", **study, spread="8", bankroll="")
    server.stop()
    assert "numpy" not in sys.modules
