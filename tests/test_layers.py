"""The game's folders stand in one order, and each imports only from those below it."""

import ast
from graphlib import TopologicalSorter
from itertools import pairwise
from pathlib import Path

import pytest

from aqre import scenes

ROOT = Path(__file__).resolve().parents[1]
SOURCES = {
    ".".join(path.relative_to(ROOT / top).with_suffix("").parts): path
    for top in ("game", "tools")
    for path in (ROOT / top).rglob("*.py")
}
ORDER = [
    "aqre.engine",
    "aqre.session",
    "aqre.pictures",
    "aqre.formats",
    "aqre.content",
    "aqre.wording",
    "aqre.printing",
    "aqre.saves",
    "aqre.ui.input",
    "aqre.ui.garden",
    "aqre.ui.page",
    "aqre.ui.board",
    "aqre.ui.reader",
    "aqre.scenes.play",
    "aqre.scenes.shelves",
    "aqre.scenes.menu",
    "aqre.app",
    "aqre_tools",
]
"""The lowest comes first. A module that stands alone takes its place from what it imports."""


def within(module, *folders):
    return any(f"{module}.".startswith(f"{folder}.") for folder in folders)


def folder_of(module):
    return max((name for name in ORDER if within(module, name)), key=len, default=module)


def imports(module):
    for node in ast.walk(ast.parse(SOURCES[module].read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert node.level == 0, "imports are absolute"
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def imported_modules(module):
    """Wherever the import stands: at the top, inside a function, or for type checking only."""
    for name in imports(module):
        owner = name.rpartition(".")[0]
        places = (name, f"{name}.__init__", owner, f"{owner}.__init__")
        if found := next((place for place in places if place in SOURCES), None):
            yield found


GRAPH = {module: set(imported_modules(module)) for module in SOURCES}
GRAPH["aqre.scenes.__init__"] = set()  # It loads a screen only when that is asked for.


def test_every_folder_of_the_game_has_a_place_in_the_order():
    tops = (ROOT / "game" / "aqre" / name for name in ("", "ui", "scenes"))
    packages = (path.parent for top in tops for path in top.glob("*/__init__.py"))
    folders = {".".join(path.relative_to(ROOT / "game").parts) for path in packages}
    assert folders - set(ORDER) == {"aqre.ui", "aqre.scenes"}


def test_each_folder_imports_only_from_those_below_it():
    sorter = TopologicalSorter({upper: [lower] for lower, upper in pairwise(ORDER)})
    for module, names in GRAPH.items():
        sorter.add(folder_of(module), *set(map(folder_of, names)) - {folder_of(module)})
    sorter.prepare()  # Its error names the folders and modules that are out of order.


@pytest.mark.parametrize(
    ("barred", "users"),
    [
        ("aqre_tools", ["aqre_tools"]),
        ("aqre.scenes", ["aqre_tools", "aqre.app", "aqre.scenes"]),
        ("aqre.ui", ["aqre_tools", "aqre.app", "aqre.scenes", "aqre.ui"]),
        ("pygame", ["aqre_tools", "aqre.app", "aqre.scenes", "aqre.ui", "aqre.language"]),
        ("pygame_gui", ["aqre.ui.page"]),
    ],
)
def test_nothing_below_the_window_knows_of_it(barred, users):
    others = [module for module in SOURCES if not within(module, *users)]
    assert [(m, name) for m in others for name in imports(m) if within(name, barred)] == []


def test_no_imports_form_a_cycle():
    assert "aqre.ui.reader.publisher" in GRAPH["aqre.ui.reader.connection"]  # Inside a function.
    TopologicalSorter(GRAPH).prepare()  # Its error names the modules of the cycle.


def test_every_name_that_the_scenes_offer_can_be_loaded():
    offered = [name for name in imports("aqre.scenes.__init__") if within(name, "aqre.scenes")]
    assert "aqre.scenes.play.scene.Play" in offered
    for home, _, name in (full.rpartition(".") for full in offered):
        assert getattr(scenes, name).__module__ == home


def test_the_engine_has_no_files_and_no_clock():
    barred = ("time", "datetime", "pathlib", "os", "io", "tomllib")
    engine = [module for module in SOURCES if within(module, "aqre.engine")]
    assert [(m, name) for m in engine for name in imports(m) if within(name, *barred)] == []


def test_the_reference_solver_shares_no_code_with_the_engine():
    assert not [name for name in imports("aqre_tools.reference") if name.startswith("aqre")]


def test_one_module_talks_to_controllers():
    users = [m for m in SOURCES if any(name.startswith("pygame._sdl2") for name in imports(m))]
    assert users == ["aqre.ui.input.pads"]
