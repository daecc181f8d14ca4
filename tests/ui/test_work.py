"""How a scene holds slow work."""

from functools import partial

from aqre.ui.work import Errand
from ui_tasks import count_but_die_once, count_to


def test_a_second_task_takes_the_place_of_the_first(player):
    ended, errand = [], Errand(player.stage.worker)
    errand.start(partial(count_to, 9), lambda _: ended.append("first"))
    errand.start(partial(count_to, 2), lambda _: ended.append("second"))
    player.settle()
    assert (errand.items, ended, errand.busy) == ([0, 1, 2], ["second"], False)


def test_no_item_comes_twice_when_the_worker_is_replaced(player, tmp_path):
    errand = Errand(player.stage.worker).start(partial(count_but_die_once, tmp_path / "died"))
    player.settle()
    assert (errand.items, errand.failure) == ([0, 1, 2], "")
