"""Work for the coach's process that is asked for twice, or lost."""

import asyncio
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from noripan.match.setup import Seat
from noripan.web import worker
from noripan.web.api import reviews
from noripan.web.live import room
from tests.web.page.driving import CLASSIC
from tests.web.serving import PATIENCE, keep_jobs_here


def test_a_bot_moves_once_the_worker_is_back(server, monkeypatch):
    losses = [worker.WorkerLost()] * 2

    async def run(job, *args):
        if job.__name__ == "prepare_coach":
            raise worker.WorkerLost
        if losses:
            raise losses.pop()
        return await asyncio.to_thread(job, *args)

    monkeypatch.setattr(worker, "run", run)
    monkeypatch.setattr(room, "SECONDS_FOR_THE_WORKER_TO_RECOVER", 0)
    host = server.sit(server.table_for(CLASSIC, seats=(Seat(), Seat(bot="easy"))))
    host.score()
    host.wait_until(lambda _: host.update["may_move"])
    assert (host.scene["turn"], losses) == (2, [])


def test_a_review_asked_for_again_is_made_once_and_holds_up_no_other_job(server, monkeypatch):
    server.sit(server.table_for(CLASSIC)).score()
    asked, may_end, made = threading.Semaphore(0), threading.Event(), []
    may_review, review_saved = reviews._may_review, reviews.review_saved

    def slowly(*args, **options):
        made.append(args)
        may_end.wait(PATIENCE)
        return review_saved(*args, **options)

    keep_jobs_here(monkeypatch)
    monkeypatch.setattr(reviews, "review_saved", slowly)
    monkeypatch.setattr(reviews, "_may_review", lambda *args: asked.release() or may_review(*args))
    with ThreadPoolExecutor() as windows:
        answers = [windows.submit(server.call, "review", game=1) for _ in range(3)]
        assert all(asked.acquire(timeout=PATIENCE) for _ in answers)
        server.call("players")
        assert not any(answer.done() for answer in answers)
        may_end.set()
    assert (len(made), answers[0].result()) == (1, answers[2].result())


@pytest.mark.skipif(sys.platform == "win32", reason="Windows lets no open file be deleted")
def test_a_new_stores_game_does_not_get_the_review_of_the_old_ones(server, home):
    def reviewed(name):
        server.sit(server.table_for(CLASSIC, seats=(Seat(name),))).score()
        return server.call("review", game=1)["seats"][0]["title"]

    assert "Ann" in reviewed("Ann")
    server.call("delete", game=1)
    for path in home.glob("games.sqlite3*"):
        path.unlink()
    assert "Bo" in reviewed("Bo")
