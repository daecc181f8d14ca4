"""What a released version stored opens whole. The files in `stored/` must never be edited."""

import shutil
import tomllib
from datetime import date
from pathlib import Path

import pygame
import pytest

from aqre import scenes
from aqre.content import catalog, daily
from aqre.session.attempt import Result
from aqre.session.notes import Link, Pencil, Relation
from boards import puzzle_of
from on_disk import entries


def test_format_1(launch, home):
    shutil.copytree(Path(__file__).parents[1] / "stored" / "format-1", home)
    player = launch()
    stage, settings = player.stage, player.stage.settings.now
    assert (settings.theme, settings.volume, settings.brush) == ("evening", 35, True)
    assert (settings.keys, player.screen.size) == ({"hint": "j"}, (900, 650))
    assert stage.progress.finished == {1}
    assert stage.progress.best(puzzle_of("aab/ccb", a=2, b=0, c=1)) == Result(0, 6)
    assert sorted(entry.puzzle.title for entry in entries(stage.library)) == ["", "", "Twin buds"]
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
        (mine,) = entries(player.stage.library)
        assert progress.best(mine.puzzle) == Result(0, 36)
        player.click("resume")
        assert player.rows[:2] == ["#.????", "?#????"]
        assert len(player.scene.attempt.snapshot.trials) == 2
        player.click("Leave", "Editor")
        assert player.scene.draft.puzzle().numbers == [None, 3]
        player.click("Leave", "play")
        player.win(player.keys)
        assert not player.stage.toast


@pytest.fixture
def second(home):
    """A folder that was played in with 4819b02."""
    shutil.copytree(Path(__file__).parents[1] / "stored" / "4819b02", home)


def open_pack(player, title):
    """The titles of the pack's puzzles that can be played."""
    player.click("My puzzles")
    shelf = player.scene
    player.click(shelf.id_at([tile[0].pack for tile in shelf.tiles].index(title)))
    tiles = enumerate(player.scene.tiles)
    return [tile[0].title for n, tile in tiles if player.control(player.scene.id_at(n)).enabled]


def test_4819b02_settings_and_progress(second, launch):
    for won in ({1, 2}, {1, 2, 3}):
        player = launch()
        settings, progress = player.stage.settings.now, player.stage.progress
        assert (settings.theme, settings.volume, settings.live_errors) == ("evening", 35, True)
        assert (settings.keys, player.screen.size) == ({"hint": "j"}, (900, 650))
        assert progress.finished == won
        for name, moves in (("bank/06x06-quota-1", 36), ("course/01-01", 25)):
            assert progress.has_finished(entry := catalog.find(name))
            assert progress.best(entry.puzzle) == Result(0, moves)
        assert progress.finished_slots("daily") == {"2026-12-29"}
        counts = tomllib.loads(progress.data().decode())["journal"]
        assert (sum(counts["met"].values()), sum(counts["found"].values())) == (147, 137)
        # The file has the retired ids `winding` and `joined-cases`.
        assert {"quota", "barriers", "cases"} <= progress.journal("met")
        player.click("play")
        player.win(player.keys)
        assert not player.stage.toast


def test_4819b02_packs_and_their_results(second, launch):
    player = launch()
    assert open_pack(player, "Sunday") == ["Aerides", "Bletilla", "Cattleya"]
    player.click(player.scene.id_at(0))
    assert "Four small ones." in player.read()
    player.keys("return")
    entry = player.scene.entry
    assert (entry.slot.tip, entry.puzzle.author) == ("Start at the 0.", "Zoë")
    assert player.stage.progress.best(entry.puzzle) == Result(0, 2)
    # Its first puzzle was solved, and then changed in the editor.
    assert open_pack(launch(), "Monday") == ["Eria", "Fernandezia"]


def test_4819b02_attempt_with_notes(second, launch):
    player = launch()
    player.click("My puzzles", "mine/5b6fb6119fb7829ce4a6-1")
    attempt = player.scene.attempt
    assert (player.scene.entry.title, player.rows[:2]) == ("蘭の庭", ["#.?#", "????"])
    assert (attempt.notes.pencils[0], len(attempt.snapshot.trials)) == (0b11 << 15, 1)
    assert [(link.relation, link.cells) for link in attempt.notes.links] == [("one-of", 0b11 << 12)]
    player.keys("y")
    assert (player.rows[:2], player.stage.toast) == (["#.?#", "???#"], "")


def test_4819b02_daily_that_was_begun(second, launch, monkeypatch):
    monkeypatch.setattr(daily, "today", lambda: date(2026, 11, 30))
    player = launch()
    player.click("daily", "Resume")
    assert player.scene.entry.puzzle.fingerprint == "b988b264a17a19d3bb91"
    assert player.rows[0] == "#??????"


def test_4819b02_drafts(second, launch):
    player = launch()
    player.click("Editor")
    assert (player.scene.draft.title, player.scene.draft.puzzle().numbers) == ("Bletilla", [2, 1])
    player.keys("ctrl+s")
    assert "Bletilla" in player.scene.body
    player.click("cancel", "drafts", "draft-1")
    draft = player.scene.draft
    assert (draft.puzzle(), draft.marks.shaded, draft.locks) == (puzzle_of("aab/ccb", a=1), 1, 4)
    assert "damaged" not in player.stage.toast


THIRD = Path(__file__).parents[1] / "stored" / "cb8a209"


@pytest.fixture(params=["in the folder", "by a drop of the folder", "by a drop of its export"])
def third(request, home, launch):
    """The game with all that two copies of cb8a209, running at once, had stored."""
    if request.param == "in the folder":
        shutil.copytree(THIRD, home)
        return launch()
    player = launch()
    path = THIRD / "exports" / "Aqre 2027-01-02.aqre" if "export" in request.param else THIRD
    player.post(pygame.DROPFILE, file=str(path))
    player.until(lambda: "Merged" in player.read())
    player.click("OK")
    return player


def test_cb8a209_settings_stars_and_journal(third):
    settings, progress = third.stage.settings.now, third.stage.progress
    assert (settings.theme, settings.left_handed, settings.paper) == ("evening", True, "letter")
    assert (settings.keys, progress.finished) == ({"hint": "j"}, {1, 2, 12, 13})
    starred = catalog.campaign()[11].puzzle
    assert (set(progress.flawless), progress.best(starred)) == (
        {starred.fingerprint},
        Result(0, 36),
    )
    assert [len(progress.showings(family)) for family in ("numbers", "lines", "counting")] == [
        3,
        2,
        1,
    ]


def test_cb8a209_uncounted_win_is_counted_once(launch, home):
    shutil.copytree(THIRD, home)
    for _ in range(2):
        player = launch()
        player.app.finish_starting()
        player.until(lambda player=player: not player.stage.spare.busy)
        assert len(player.stage.progress.showings("numbers")) == 4


def test_cb8a209_uncounted_win_comes_with_a_drop_of_its_folder(player):
    for _ in range(2):
        player.post(pygame.DROPFILE, file=str(THIRD))
        player.until(lambda: "Merged" in player.read() and not player.stage.spare.busy)
        assert len(player.stage.progress.showings("numbers")) == 4


def test_cb8a209_variant_attempt_with_notes(third):
    third.stage.open(scenes.Play, catalog.find("symmetry/01"))
    notes = third.scene.attempt.notes
    assert (third.rows[0], notes.of(Pencil.TRIANGLE)) == ("#.????", 0b11 << 7)
    assert notes.links == (Link(1 << 14 | 1 << 24, Relation.DIFFERENT),)


def test_cb8a209_attempt_that_two_copies_played_has_the_moves_of_both(third):
    third.click("Puzzle bank", "bank/06x06-quota-1")
    boards = set()
    for _ in range(6):
        boards.add("/".join(third.rows[:2]))
        third.keys("u")
    assert boards >= {"#.#???/??????", "#?????/.?????"}


def test_cb8a209_round_with_points(third):
    assert open_pack(third, "Friday round") == ["Lantern", "Coat", "Pond"]
    third.click(third.scene.id_at(0))
    lantern, coat, pond = third.scene.entry.pack.entries()
    assert [entry.slot.points for entry in (lantern, coat, pond)] == [7, 7, 12]
    assert dict(lantern.slot.notes) == {"source": "A zine", "licence": "CC0"}
    assert coat.puzzle == puzzle_of("aab/aab", "paint", a=4, b=0)
    assert pond.puzzle == puzzle_of("aab/a*b/ccb", a=3, b=0, c=2)


def test_cb8a209_locks(third):
    third.click("Editor", "open", "mine/53f23439d2568a9eb829-1", "Discard")
    assert (third.scene.draft.title, third.scene.draft.locked) == ("Lantern", 1 << 2 | 1 << 6)


def test_cb8a209_holed_drafts_and_both_sides_of_their_fork(third):
    third.click("Editor")
    drafts = [third.scene.draft]
    for place in (0, 1, 1):
        third.click("drafts")
        third.click(third.scene.id_at(place))
        drafts.append(third.scene.draft)
    drafts = [draft.puzzle() for draft in drafts]
    assert puzzle_of("aabb/aabb/ccc*", "paint", a=1) in drafts
    assert puzzle_of("abbb/ab*b/cccd/cccd", a=1, b=2) in drafts
    assert puzzle_of("abbb/ab*b/cccd/cccd", a=1, c=3) in drafts
