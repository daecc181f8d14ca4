"""Imports run one way."""

import ast
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]
SOURCES = {
    ".".join(path.relative_to(ROOT / top).with_suffix("").parts): path
    for top in ("game", "tools")
    for path in (ROOT / top).rglob("*.py")
}
LAYERS = {"aqre_tools": 5, "aqre.app": 4, "aqre.scenes": 3, "aqre.ui": 2, "aqre.engine": 0}
LAYERS |= {"aqre.language": -1, "aqre.paths": -1}


def layer(module):
    return next((n for name, n in LAYERS.items() if f"{module}.".startswith(f"{name}.")), 1)


def imports(module):
    for node in ast.walk(ast.parse(SOURCES[module].read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert node.level == 0, "imports are absolute"
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def test_no_module_imports_from_a_layer_above():
    pairs = [(module, name) for module in SOURCES for name in imports(module)]
    assert [(m, n) for m, n in pairs if n.startswith("aqre") and layer(n) > layer(m)] == []


def imported_modules(module):
    """Wherever the import stands: at the top, inside a function, or for type checking only."""
    for name in imports(module):
        owner = name.rpartition(".")[0]
        places = (name, f"{name}.__init__", owner, f"{owner}.__init__")
        if found := next((place for place in places if place in SOURCES), None):
            yield found


def test_no_imports_form_a_cycle():
    graph = {module: set(imported_modules(module)) for module in SOURCES}
    assert "aqre.scenes.play.scene" in graph["aqre.scenes.menu.doors"]  # Inside a function.
    TopologicalSorter(graph).prepare()  # Its error names the modules of the cycle.


@pytest.mark.parametrize(
    ("highest", "barred"),
    [(0, {"time", "datetime", "pathlib", "os", "io", "tomllib"}), (1, {"pygame", "pygame_gui"})],
)
def test_the_lower_layers_keep_to_themselves(highest, barred):
    pairs = [(m, name) for m in SOURCES if 0 <= layer(m) <= highest for name in imports(m)]
    assert [(module, name) for module, name in pairs if name.split(".")[0] in barred] == []


def test_the_reference_solver_shares_no_code_with_the_engine():
    assert not [name for name in imports("aqre_tools.reference") if name.startswith("aqre")]


def test_one_module_talks_to_controllers():
    users = [m for m in SOURCES if any(name.startswith("pygame._sdl2") for name in imports(m))]
    assert users == ["aqre.ui.input.pads"]


def test_pictures_know_nothing_of_the_formats():
    names = [name for m in SOURCES if m.startswith("aqre.pictures.") for name in imports(m)]
    assert "aqre.pictures.ink.Box" in names
    assert [name for name in names if name.startswith("aqre.formats")] == []
