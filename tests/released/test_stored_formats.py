"""What a released version stored opens whole. The files in `stored/` must never be edited."""

import shutil
from pathlib import Path

from aqre.content import catalog
from aqre.session.attempt import Result
from boards import puzzle_of


def test_format_1(launch, home):
    shutil.copytree(Path(__file__).parents[1] / "stored" / "format-1", home)
    player = launch()
    stage, settings = player.stage, player.stage.settings.now
    assert (settings.theme, settings.volume, settings.brush) == ("evening", 35, True)
    assert (settings.keys, player.screen.size) == ({"hint": "j"}, (900, 650))
    assert stage.progress.finished == {1}
    assert stage.progress.best(puzzle_of("aab/ccb", a=2, b=0, c=1)) == Result(0, 6)
    assert sorted(entry.puzzle.title for entry in stage.library.entries()) == ["", "", "Twin buds"]
    player.click("resume")
    assert (player.rows[0], player.scene.picture.tentative) == ("#.??", 0b10)
    player.click("Leave", "Editor")
    assert player.scene.draft.puzzle() == puzzle_of("ab/bb", a=1)
    player.keys("ctrl+s")
    assert "Twin buds" in player.scene.body
    assert not stage.toast


def test_a_home_that_was_played_in_with_format_1_opens_and_moves_on(launch, home):
    shutil.copytree(Path(__file__).parents[1] / "stored" / "format-1-played", home)
    for won in ({1, 2}, {1, 2, 3}):
        player = launch()
        progress = player.stage.progress
        assert (progress.finished, player.stage.settings.now.theme) == (won, "contrast")
        assert progress.finished_slots("bank") == {"06x06-quota-1"}
        assert progress.best(catalog.campaign()[0].puzzle) == Result(1, 16)
        (mine,) = player.stage.library.entries()
        assert progress.best(mine.puzzle) == Result(0, 36)
        player.click("resume")
        assert player.rows[:2] == ["#.????", "?#????"]
        assert len(player.scene.attempt.snapshot.trials) == 2
        player.click("Leave", "Editor")
        assert player.scene.draft.puzzle().numbers == [None, 3]
        player.click("Leave", "play")
        player.win(player.keys)
        assert not player.stage.toast
