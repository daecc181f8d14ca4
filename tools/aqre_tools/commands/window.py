"""The commands that open a window: `aqre` itself, `play` and `edit`."""

import argparse
import gc
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from aqre.engine.grid import PuzzleError
from aqre_tools.commands import DONE, Commands, add_variant_option, fail

if TYPE_CHECKING:
    from aqre.app import App
    from aqre.formats import Document
    from aqre.ui.stage import Scene, Stage


def add_options(parser: argparse.ArgumentParser) -> None:
    _window_flags(parser, None)
    parser.set_defaults(run=_menu)


def register(commands: Commands) -> None:
    play = commands.add_parser("play", help="open the game on a puzzle")
    play.add_argument("puzzle", metavar="PUZZLE", help="a level's name, a file, a link, or -")
    play.set_defaults(run=_play)
    edit = commands.add_parser("edit", help="open the editor")
    edit.add_argument("puzzle", metavar="PUZZLE", nargs="?", help="without it, the last draft")
    edit.set_defaults(run=_edit)
    for parser in (play, edit):
        add_variant_option(parser)
        _window_flags(parser, argparse.SUPPRESS)  # A flag before the command counts too.


def editor(stage: "Stage") -> "Scene":
    from aqre_tools.editor.scene import Editor

    return Editor(stage)


def export(stage: "Stage", title: str, documents: "Sequence[Document]", answers: bool) -> "Scene":
    from aqre_tools.editor.export import Export

    return Export(stage, title, documents, answers)


def _window_flags(parser: argparse.ArgumentParser, default: str | None) -> None:
    flags = parser.add_mutually_exclusive_group()
    flags.add_argument(
        "--fullscreen", action="store_true", default=default, help="fill the screen (remembered)"
    )
    flags.add_argument(
        "--windowed",
        action="store_false",
        dest="fullscreen",
        default=default,
        help="play in a window (remembered)",
    )


def _menu(args: argparse.Namespace) -> int:
    return _run(args, lambda app: None)


def _play(args: argparse.Namespace) -> int:
    from aqre.paths import EXPORT_SUFFIX

    if args.puzzle.endswith(EXPORT_SUFFIX) and Path(args.puzzle).is_file():
        return _run(args, lambda app: app.read_file(Path(args.puzzle)))
    documents = _read(args.puzzle, args.variant)
    name = Path(args.puzzle).stem if len(args.puzzle) < 200 and "aqre/" not in args.puzzle else ""
    return _run(args, lambda app: app.receive(documents, name.strip("-")))


def _edit(args: argparse.Namespace) -> int:
    documents = _read(args.puzzle, args.variant) if args.puzzle is not None else []

    def start(app: "App") -> None:
        app.menu.edit()
        if documents:
            app.receive(documents)

    return _run(args, start)


def _read(source: str, variants: Sequence[str]) -> "list[Document | PuzzleError]":
    """Raises before any window opens, unless at least one puzzle can be read."""
    from aqre.formats import with_variants
    from aqre_tools.commands.source import load

    documents = [with_variants(found, variants) for found in load(source)]
    # The window can ask which variant a puzzle is.
    errors = [e for e in documents if isinstance(e, PuzzleError) and not hasattr(e, "document")]
    if len(errors) == len(documents):
        raise errors[0]
    return documents


def _run(args: argparse.Namespace, start: Callable[["App"], object]) -> int:
    gc.disable()  # Starting up makes many objects and no garbage, so collecting only delays it.
    from aqre.app import App
    from aqre.ui.window import NoDisplayError

    try:
        app = App(editor, export, args.fullscreen)
    except NoDisplayError as error:
        return fail(str(error), as_json=False)
    finally:
        gc.freeze()
        gc.enable()
    start(app)
    app.run()
    return DONE
