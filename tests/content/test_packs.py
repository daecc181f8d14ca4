import shutil
from pathlib import Path

import pytest

from aqre.content import catalog
from aqre.formats import pack as pack_file
from aqre.formats.pack import PackOptions
from aqre.paths import LEVELS
from aqre.session.attempt import Result
from on_disk import on_disk


@pytest.fixture
def levels(tmp_path, monkeypatch):
    """A copy of the shipped levels, which the game reads in their place."""
    folder = shutil.copytree(LEVELS, tmp_path / "levels")
    monkeypatch.setattr(catalog, "LEVELS", folder)
    return folder


def test_an_entry_knows_its_pack_and_place():
    entry = catalog.find("campaign/04")
    assert (entry.pack.title, entry.place, entry.level) == ("Campaign", 3, 4)
    assert (entry.slot.teaches, entry.following.name) == ("way-out", "campaign/05")
    assert entry.options == PackOptions(hints=3, in_order=True, resumes=False, orchids=True)
    last = catalog.pack("bank").entries()[-1]
    assert (last.level, last.following, last.options) == (None, None, PackOptions())
    assert catalog.bank()[-1].slot.chapter.title == "10×10"


def test_the_pack_files_are_as_the_writer_writes_them():
    for pack in catalog.packs():
        text = (LEVELS / pack.id / catalog.PACK_FILE).read_text(encoding="utf-8")
        assert pack_file.write(pack.contents) == text


def test_the_way_of_playing_comes_from_the_pack_file_and_not_the_folders_name(levels):
    shutil.copytree(levels / "campaign", levels / "rooftop")
    index = levels / "rooftop" / catalog.PACK_FILE
    index.write_text('[play]\nin_order = true\n[[puzzles]]\nfile = "09"\n[[puzzles]]\nfile = "02"')
    assert [pack.id for pack in catalog.plain_packs()][-1] == "rooftop"
    (first, second), progress = catalog.pack("rooftop").entries(), on_disk().progress
    assert (first.name, first.options.hints, progress.unlocked(second)) == (
        "rooftop/09",
        None,
        False,
    )
    progress.record(first, Result(0, 1))
    assert (on_disk().progress.unlocked(second), on_disk().progress.finished) == (True, set())


def test_a_level_file_that_the_pack_does_not_list_is_passed_over(levels, launch):
    shutil.copy(levels / "bank/06x06-quad-1.toml", levels / "campaign/21.toml")
    player = launch()
    player.click("campaign")
    assert (len(catalog.campaign()), catalog.find("campaign/21")) == (20, None)


def test_progress_of_format_1_is_sorted_into_packs(home):
    home.mkdir()
    banked, level = catalog.bank()[7], catalog.campaign()[0]
    old = (Path(__file__).parents[1] / "stored/format-1/progress.toml").read_text()
    old += f"[best.{banked.puzzle.fingerprint}]\nhints = 2\nmoves = 40\n"
    (home / "progress.toml").write_text(old)
    on_disk().progress.record(level.following, Result(0, 20, helped=True))
    assert "format = 3" in (home / "progress.toml").read_text()
    progress = on_disk().progress
    assert (progress.finished, progress.finished_in(banked.pack)) == ({1, 2}, {7})
    assert [progress.best(entry.puzzle) for entry in (level, level.following, banked)] == [
        Result(0, 16),
        Result(0, 20, helped=True),
        Result(2, 40),
    ]
