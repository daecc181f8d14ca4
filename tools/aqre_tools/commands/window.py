"""The commands `play` and `edit` open a window, as does `aqre` alone.

Every command loads this module, so it imports the game only when a window is wanted.
"""

import argparse
import gc
import os
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

from aqre.engine.grid import PuzzleError
from aqre_tools.commands import DONE, Commands, add_variant_option, fail

if TYPE_CHECKING:
    from aqre.app import App
    from aqre.formats import Outcome
    from aqre.ui.stage import Scene, Stage

LaunchRequest: TypeAlias = dict[str, Any]
"""A launch's request can be written as JSON, to be handed to a game that is running."""


def add_options(parser: argparse.ArgumentParser) -> None:
    """Make `aqre` open a window, as it does for any command that names nothing else to run."""
    _window_flags(parser, None)
    parser.set_defaults(run=_launch)


def register(commands: Commands) -> None:
    play = commands.add_parser("play", help="open the game on a puzzle")
    play.add_argument("puzzle", metavar="PUZZLE", help="a level's name, a file, a link, or -")
    edit = commands.add_parser("edit", help="open the editor")
    edit.add_argument("puzzle", metavar="PUZZLE", nargs="?", help="without it, the last draft")
    edit.set_defaults(edits=True)
    for parser in (play, edit):
        add_variant_option(parser)
        _window_flags(parser, argparse.SUPPRESS)  # A flag before the command counts too.


def editor(stage: "Stage") -> "Scene":
    from aqre_tools.editor.scene import Editor

    return Editor(stage)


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


def _launch(args: argparse.Namespace) -> int:
    """Open the game, or hand the request to the one that is running. Bad input raises first."""
    gc.disable()  # Starting up makes many objects and no garbage, so collecting only delays it.
    from aqre.paths import data_folder
    from aqre.saves.claim import Claim
    from aqre.ui.window import NoDisplayError

    claim = Claim(data_folder())
    try:
        request = _request(args)
        documents = _read(request)
        if claim.hand_over(request):
            return DONE
        from aqre.app import App

        app = App(editor, args.fullscreen, claim)
    except NoDisplayError as error:
        return fail(str(error), as_json=False)
    finally:
        gc.freeze()
        gc.enable()
    app.follow = partial(_follow, app)
    _open(app, request, documents)
    app.run()
    return DONE


def _request(args: argparse.Namespace) -> LaunchRequest:
    """Put the arguments so that a game with another folder and other input can follow them."""
    request = {
        key: getattr(args, key, None) for key in ("edits", "puzzle", "variant", "fullscreen")
    }
    if (source := request["puzzle"]) is not None:
        from aqre_tools.commands.source import standard_input, whole_path

        request["puzzle"] = whole_path(source)
        request["input"] = standard_input().hex() if source == "-" else None
    return request


def _read(request: LaunchRequest) -> "list[Outcome]":
    """Read the request's puzzles, and raise unless there is one. An export is only checked."""
    if (source := request["puzzle"]) is None:
        return []
    from aqre import formats
    from aqre.saves import export_file
    from aqre_tools.commands.source import load

    if not request["edits"] and export_file.is_export(Path(source)):
        export_file.opened(Path(source))
        return []
    found = formats.read_all(bytes.fromhex(request["input"])) if source == "-" else load(source)
    documents = [formats.with_variants(one, request["variant"]) for one in found]
    # The window can ask which variant a puzzle is.
    errors = [e for e in documents if isinstance(e, PuzzleError) and not hasattr(e, "document")]
    if len(errors) == len(documents):
        raise errors[0]
    return documents


def _follow(app: "App", request: LaunchRequest) -> None:
    """Do what a later launch has asked for. Its file may have changed since that read it."""
    from aqre.scenes.dialogs import read_aside

    def read() -> "list[Outcome]":
        try:
            return _read(request)
        except PuzzleError as error:
            return [error]

    if request["fullscreen"] is not None:
        app.stage.settings.change(fullscreen=request["fullscreen"])
    read_aside(app.stage, read, partial(_open, app, request), slow=bool(request["puzzle"]))


def _open(app: "App", request: LaunchRequest, documents: "list[Outcome]") -> None:
    source = request["puzzle"]
    if request["edits"]:
        app.menu.edit_instead(partial(app.receive, documents) if documents else None)
    elif documents:
        is_named = os.path.exists(source) or source.isalpha()  # noqa: PTH110  (It never raises.)
        app.receive(documents, Path(source).stem if is_named else "")
    elif source:
        app.read_file(Path(source))
