"""What a screen reader is told, with the real accesskit nodes and a stand-in for the system."""

import sys
from types import SimpleNamespace

import pytest

from aqre.engine.grid import Grid
from aqre.ui.reader import connection
from aqre.ui.reader.board_words import name_of
from player import link, open_board, unique_link
from tour import TOUR, prepare

accesskit = pytest.importorskip("accesskit", exc_type=ImportError)


class Listener:
    """Keeps the tree as an adapter does, and fails where a real one would."""

    def __init__(self, player, monkeypatch):
        self.player, self.nodes = player, {}
        monkeypatch.setattr(connection, "ATTACHES_HIDDEN", False)
        monkeypatch.setattr(accesskit, "unix", SimpleNamespace(Adapter=self._made), raising=False)
        player.app.reader.attach(player.app.window)

    def _made(self, came, asks, went):
        self.came, self._asks, self.went = came, asks, went
        return self

    def update_if_active(self, make):
        update = make()
        known, kept = self.nodes | dict(update.nodes), [update.tree.root]
        for id in kept:
            kept += known[id].children
        assert len(set(kept)) == len(kept) and set(kept) >= dict(update.nodes).keys()
        self.nodes = {id: known[id] for id in kept}
        self.focus = self.nodes[update.focus]

    def update_window_focus_state(self, *_):
        """No test has a real window."""

    set_root_window_bounds = update_view_focus_state = update_window_focus_state

    @property
    def news(self):
        live = (node.value for node in self.nodes.values() if node.live)
        return next(live, self.focus.description) or ""

    def named(self, start):
        return next(id for id, node in self.nodes.items() if (node.label or "").startswith(start))

    def ask(self, action, target, value=None):
        action = getattr(accesskit.Action, action)
        self._asks(SimpleNamespace(action=action, target=target, data=(None, value)))
        self.player.app.frame()


@pytest.fixture
def ear(player, monkeypatch):
    listener = Listener(player, monkeypatch)
    listener.came()
    player.app.frame()
    return listener


def test_nothing_is_published_unless_a_reader_is_there(player, monkeypatch):
    ear = Listener(player, monkeypatch)
    player.keys("return")
    assert not ear.nodes
    ear.came()
    player.keys("right")
    ear.went()
    player.keys("right")
    assert ear.focus.label.startswith("Row 1, column 2")


def test_the_game_runs_without_the_library(launch, monkeypatch):
    monkeypatch.setitem(sys.modules, "accesskit", None)
    player = launch()
    player.app.finish_starting()
    player.keys("return")
    assert player.where == "Play"


def test_every_control_of_every_screen_has_a_name(player, ear):
    prepare(player)
    for step in [*TOUR, "resume", "pencil"]:
        player.click(step)
        able = [n for n in ear.nodes.values() if n.supports_action(accesskit.Action.FOCUS)]
        assert able and all(node.label not in (None, "+", "−") for node in able), step
        assert ear.focus.role != accesskit.Role.WINDOW, step


def test_a_cell_tells_its_place_mark_region_number_borders_and_holes(player, ear):
    player.paste(link("aab/a*b/ccb", "paint", a=3))
    assert "Board, 3 wide and 3 high" in ear.news and "Each region is all one colour" in ear.news
    player.keys("right s")
    assert ear.focus.label == (
        "Row 1, column 2: shaded. Region 1 has 3 cells. Number 3. Border on the right. Hole below."
    )
    assert ear.news.startswith("Now shaded: row 1, column 2.")
    assert ear.nodes[ear.named("Row 2, column 2")].label == "Row 2, column 2: a hole."
    assert ear.nodes[ear.named("Row 3, column 2")].label.endswith(
        "Region 3 has 2 cells. No number. Border on the right. Hole above."
    )


def test_cells_are_named_as_rectangles_and_never_too_many():
    grid = Grid(30, 3)
    cells = grid.block(0, 28, 2, 2) | grid.block(1, 0, 2, 1)
    assert name_of(grid, cells) == "rows 1 to 2, columns 29 to 30; rows 2 to 3, column 1"
    assert name_of(grid, sum(1 << n for n in range(0, 30, 2))).endswith("23; 3 more cells")


def test_check_names_the_broken_cells_each_time_it_is_asked(player, ear):
    player.paste(open_board(5, 5))
    player.keys("s right s right s right s c")
    first = ear.news
    player.keys("c")
    assert ear.news != first
    for news in (first, ear.news):
        assert "Four shaded cells" in news and "Striped: row 1, columns 1 to 4." in news


def test_a_hint_names_the_cells_that_it_marks(player, ear):
    player.paste(unique_link())
    for _ in range(3):
        player.keys("h")
        player.settle()
    attempt = player.scene.attempt
    assert attempt.hints == 1
    assert name_of(attempt.puzzle.grid, attempt.marks.shaded or attempt.marks.white) in ear.news


def test_a_toast_and_the_win_are_spoken_and_f2_reads_again(player, ear):
    player.keys("return right")
    assert "Moth Orchid" not in ear.news
    player.keys("f2")
    assert "Moth Orchid" in ear.news
    player.keys("ctrl+c")
    assert ear.news.strip() == player.stage.toast != ""
    player.win(player.keys)
    assert "Solved" in ear.news and ear.focus.label == "Next level"
    assert "Moth Orchid is " in ear.news  # One sentence, though it is set in two sizes.


def test_a_reader_can_press_a_button_and_mark_a_cell(player, ear):
    ear.ask("CLICK", play := ear.named("Play"))
    ear.ask("CLICK", play)
    assert len(player.stage.scenes) == 2
    ear.ask("CLICK", ear.named("Row 2, column 1"))
    assert ear.focus.label.startswith("Row 2, column 1: shaded")
    ear.ask("FOCUS", ear.named("Undo"))
    assert player.scene.focus == "undo" and player.scene.attempt.marks.known


def test_a_reader_can_set_a_slider_and_a_field(player, ear):
    player.click("Settings")
    ear.ask("SET_VALUE", effects := ear.named("Effects"), 40.0)
    ear.ask("SET_VALUE", effects, 400.0)
    ear.ask("INCREMENT", effects)
    assert player.stage.settings.now.volume == ear.focus.numeric_value == 45
    player.click("Back", "New puzzle", "fold", "seed")
    ear.ask("SET_VALUE", ear.named("Seed"), "12")
    assert player.scene.value == ear.focus.value == "12"


def test_a_name_that_is_no_text_is_spoken_as_far_as_it_can_be(player, ear):
    player.stage.say("caf\udce9\0.pack is missing.")
    player.app.frame()
    assert ear.news.strip() == "caf? .pack is missing."
