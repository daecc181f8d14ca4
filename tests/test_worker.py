import time
from functools import partial

import pytest

import tasks
from aqre import language
from aqre.engine.grid import PuzzleError
from aqre.worker import Job, Worker


@pytest.fixture
def worker():
    worker = Worker()
    yield worker
    worker.close()


def until(worker, condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        worker.poll()
        time.sleep(0.002)


def run(worker, task):
    heard = []
    worker.submit(Job(task, heard.append, heard.append))
    until(worker, lambda: heard)
    return heard[0]


@pytest.mark.parametrize("polite", [True, False])
def test_a_cancel_is_silent_and_kills_only_a_process_that_ignores_it(worker, polite):
    _, before = run(worker, partial(tasks.echo, 1))
    heard, shares = [], []
    task = partial(tasks.spin, polite=polite)
    job = worker.submit(Job(task, heard.append, heard.append, shares.append))
    until(worker, lambda: shares)
    worker.cancel(job)
    value, after = run(worker, partial(tasks.echo, 2))
    assert (value, heard, before == after) == (2, [], polite)


def test_each_job_speaks_the_games_language(worker):
    for code in ("ja", "en"):
        language.use(code)
        assert run(worker, tasks.spoken) == code


def test_a_process_that_dies_is_replaced(worker):
    _, before = run(worker, partial(tasks.echo, 1))
    worker.process.kill()
    value, after = run(worker, partial(tasks.echo, 2))
    assert value == 2
    assert after != before


@pytest.mark.parametrize(
    ("error", "words"),
    [(None, "stopped"), (PuzzleError("too big"), "too big"), (KeyError(3), "KeyError")],
)
def test_a_job_that_fails_says_why_and_the_next_one_runs(worker, error, words):
    assert words in run(worker, partial(tasks.fall, error))
    assert run(worker, partial(tasks.echo, 2))[0] == 2
