import errno
import multiprocessing
import os
import random
import time

import pytest

from aqre.content import catalog
from aqre.content.packs import Entry, Pack
from aqre.formats import Document
from aqre.formats.pack import Contents, Slot
from aqre.session.attempt import Result
from boards import puzzle_of
from on_disk import on_disk
from player import unique_link

DAMAGED = [
    b"",
    b"format = 1\nfinished = [1,",
    b"format = 1\nfinished = [1]\n",
    b'format = 1\nfinished = "all"\n[best]\n',
    b"format = 1\nfinished = []\n[best]\nx = 3\n",
    b'format = "one"\n',
    b"\xff\x00\xfe",
]


def win(progress, level):
    """Win a level of a campaign that has no end."""
    pack = Pack(
        "campaign", Contents("", (Slot(f"{level:02}"),)), lambda _: Document(puzzle_of("a"))
    )
    progress.record(pack.entry(0), Result(0, level))


def won(progress):
    return set(map(int, progress.finished_slots("campaign")))


@pytest.mark.parametrize("content", DAMAGED)
def test_a_damaged_save_is_kept_and_the_last_good_copy_used(launch, home, content):
    win(on_disk().progress, 1)
    (home / "progress.toml").write_bytes(content)
    player = launch()
    assert "damaged" in player.stage.toast
    player.keys("return")
    assert player.scene.entry.level == 2
    win(player.stage.progress, 2)
    assert (home / "progress.toml.damaged-1").read_bytes() == content
    assert on_disk().progress.finished == {1, 2}


def test_a_save_from_a_newer_version_is_left_untouched(home):
    home.mkdir()
    newer = "format = 99\nconstellations = 7\n"
    for name in ("progress.toml", "settings.toml"):
        (home / name).write_text(newer, encoding="utf-8")
    owner = on_disk()
    progress, settings = owner.progress, owner.settings
    win(progress, 1)
    settings.change(volume=5)
    assert (progress.finished, settings.now.volume) == ({1}, 5)
    assert {
        path.read_text(encoding="utf-8") for path in home.glob("*.toml*") if path.suffix != ".lock"
    } == {newer}
    assert owner.store.notice().count("newer version") == 2


@pytest.mark.parametrize("trouble", ["full disk", "unwritable folder"])
def test_trouble_saving_gives_one_message_and_play_goes_on(launch, home, monkeypatch, trouble):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    win(on_disk().progress, 1)
    with monkeypatch.context() as patch:
        if trouble == "full disk":
            patch.setattr(os, "fsync", full)
        else:
            patch.setenv("AQRE_HOME", str(home / "progress.toml" / "under a file"))
        player, said = launch(), []
        patch.setattr(player.stage, "say", said.append)
        player.keys("return b")
        level = player.scene.entry.level
        player.win(player.keys)
        player.click("next")
        assert player.scene.entry.level == level + 1
        player.paste(unique_link())
        player.keys("s")
        player.wait(1)
    assert ["cannot save" in words for words in said] == [True]
    assert on_disk().progress.finished == {1}
    assert not list(home.rglob("*.tmp"))


def test_the_best_result_is_fewest_hints_then_fewest_moves_and_follows_the_content():
    puzzle, progress = catalog.campaign()[0].puzzle, on_disk().progress
    for name, result in (("a", Result(1, 16)), ("b", Result(0, 90)), ("c", Result(0, 95))):
        progress.record(Entry(name, puzzle), result)
    assert on_disk().progress.best(puzzle) == Result(0, 90)


def keep_winning(levels, pipe):
    progress = on_disk().progress
    pipe.send(None)
    for level in levels:
        win(progress, level)
        pipe.send(level)


@pytest.fixture
def forked():
    """Starts a copy that saves win after win. Forking makes hundreds of them affordable."""
    if "fork" not in multiprocessing.get_all_start_methods():
        pytest.skip("this system cannot fork")
    context = multiprocessing.get_context("fork")

    def start(levels):
        ours, theirs = context.Pipe()
        process = context.Process(target=keep_winning, args=(levels, theirs))
        process.start()
        ours.recv()
        return process, ours, theirs

    return start


def test_two_hundred_kills_during_saves_lose_nothing(forked, home):
    rng, saved = random.Random(0), set()
    for round_ in range(200):
        process, pipe, _ = forked(range(1000 * round_ + 1, 1000 * round_ + 999))
        saved.add(pipe.recv())
        time.sleep(rng.random() / 200)
        process.kill()
        process.join()
        owner = on_disk()
        finished = won(owner.progress)
        assert (saved - finished, owner.store.notice()) == (set(), "")
        saved |= finished
    on_disk().store.sweep()
    assert not list(home.glob("*.tmp"))
