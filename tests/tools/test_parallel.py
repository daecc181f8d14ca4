import multiprocessing
import time

import tasks
from aqre_tools.parallel import spread


def test_results_come_in_order():
    assert list(spread(abs, range(0, -40, -1), 2)) == list(range(40))


def test_workers_end_with_a_parent_that_is_killed(tmp_path):
    beat = tmp_path / "beat"
    parent = multiprocessing.get_context("spawn").Process(target=tasks.beat_in_pool, args=(beat,))
    parent.start()
    deadline = time.monotonic() + 60
    while not beat.exists():
        assert time.monotonic() < deadline
        time.sleep(0.05)
    parent.kill()
    parent.join()
    while beat.exists():
        assert time.monotonic() < deadline, "a worker lives on"
        beat.unlink()
        time.sleep(0.5)
