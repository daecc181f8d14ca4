"""The `aqre` command reads its arguments, runs a subcommand, and turns failures into messages."""

import argparse
import codecs
import errno
import io
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module

from aqre import language
from aqre.collector import collect_seldom
from aqre.engine.grid import PuzzleError
from aqre_tools.commands import DONE, fail, window

_INTERRUPTED = 130
_ASCII = str.maketrans(
    {"×": "x", "…": "...", "’": "'", "‘": "'", "“": '"', "”": '"', "–": "-", "—": "-", "→": "->"}
)


def main(argv: Sequence[str] | None = None, *, raising: bool = False) -> int:
    """Run a command and give its exit status. Unless `raising`, no failure shows a traceback."""
    os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
    _forgive_narrow_terminals()
    try:
        status = _run(sys.argv[1:] if argv is None else argv, raising)
        if sys.stdout:
            sys.stdout.flush()
    except KeyboardInterrupt:
        print("aqre: interrupted", file=sys.stderr)
        return _INTERRUPTED
    except OSError as error:
        # Python flushes once more on its way out, which must not fail again.
        with suppress(OSError):
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if _is_closed_pipe(error):
            return DONE  # The reader, such as `head`, has what it wanted.
        return fail(f"cannot write the output: {error.strerror}", as_json=False)
    return status


def _run(argv: Sequence[str], raising: bool) -> int:
    try:
        args = _parser(argv).parse_args(_join_marks(argv))
    except SystemExit as stop:
        return int(stop.code or DONE)
    as_json = getattr(args, "json", False)
    language.use(getattr(args, "language", "en"))
    if hasattr(args, "json"):  # It is a calculation, and not the game's window.
        collect_seldom()
    try:
        return _version() if args.version else int(args.run(args))
    except PuzzleError as error:
        return fail(str(error), as_json=as_json)
    except OSError as error:
        if _is_closed_pipe(error):
            raise
        cause = error.strerror or str(error)
        return fail(f"{error.filename}: {cause}" if error.filename else cause, as_json=as_json)
    except Exception as error:
        if raising or os.environ.get("AQRE_DEBUG"):
            raise
        message = f"internal error ({error!r}); set AQRE_DEBUG=1 to see where it happened"
        return fail(message, as_json=as_json)


def _is_closed_pipe(error: OSError) -> bool:
    """Say whether the reader has gone. Windows reports an invalid argument, with no file's name."""
    is_windows_one = os.name == "nt" and error.errno == errno.EINVAL and not error.filename
    return isinstance(error, BrokenPipeError) or is_windows_one


def _parser(argv: Sequence[str]) -> argparse.ArgumentParser:
    """Return a parser with the subcommands that these arguments may need."""
    parser = argparse.ArgumentParser(
        prog="aqre",
        description="Play, learn and set Aqre, Eric Fox's shading puzzle. "
        "With no command, the game opens.",
        epilog="`aqre COMMAND --help` describes a command.",
    )
    parser.add_argument("--version", action="store_true", help="show the version and exit")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    window.add_options(parser)
    for module in ("window", "solutions", "advice", "files", "new_puzzles", "audits"):
        # A plain launch waits for none of them, and a command for none after its own.
        if set(argv) - {"--version"} and argv[0] not in commands.choices:
            import_module(f"aqre_tools.commands.{module}").register(commands)
    return parser


def _join_marks(argv: Sequence[str]) -> list[str]:
    """Keep argparse from taking marks that begin with `-` for an option."""
    joined: list[str] = []
    for word in argv:
        if joined[-1:] == ["--marks"] and not word.lstrip("-")[:1].isalpha() and word != "--":
            joined[-1] += f"={word}"
        else:
            joined.append(word)
    return joined


def _version() -> int:
    import tomllib
    from importlib import metadata

    from aqre.paths import LEVELS

    try:
        version = metadata.version("aqre")
    except metadata.PackageNotFoundError:  # A checkout that is on the path but not installed.
        project = (LEVELS.parent / "pyproject.toml").read_text(encoding="utf-8")
        version = tomllib.loads(project)["project"]["version"]
    print(f"aqre {version}")
    return DONE


def _forgive_narrow_terminals() -> None:
    """Where the output cannot hold a character, write a likeness or a `?` for it."""

    def likeness(error: UnicodeError) -> tuple[str, int]:
        assert isinstance(error, UnicodeEncodeError)
        text = error.object[error.start : error.end].translate(_ASCII)
        return text.encode("ascii", "replace").decode("ascii"), error.end

    codecs.register_error("aqre.likeness", likeness)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="aqre.likeness")
