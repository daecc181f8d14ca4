"""The launcher starts the game on a double click, when there is no terminal to show an error."""

import io
import multiprocessing
import os
import sys
import traceback
from contextlib import redirect_stderr, redirect_stdout, suppress
from datetime import datetime

from aqre.paths import data_folder
from aqre_tools import cli

_UNEXPECTED = (
    "Aqre met an error that it did not expect, and has closed. It tried to save your work first."
)
_LONGEST_LOG = 200_000


def main() -> int:
    """Run `aqre` with its arguments, or play a file that is the only argument."""
    multiprocessing.freeze_support()  # In a bundle, this is also how the worker starts.
    argv = sys.argv[1:]
    if len(argv) == 1 and os.path.isfile(argv[0]):  # noqa: PTH113  (A link may be no valid path.)
        argv = ["play", *argv]
    opens_window = all(word.startswith("--") for word in argv) or argv[0] in ("play", "edit")
    if sys.stderr and (sys.stderr.isatty() or not opens_window):
        return cli.main(argv)
    said = io.StringIO()
    with redirect_stderr(said), redirect_stdout(sys.stdout or io.StringIO()):
        try:
            status = cli.main(argv, raising=True)
        except Exception:
            _report(_UNEXPECTED, traceback.format_exc())
            return 2
    if status:
        lines = said.getvalue().strip().splitlines() or ["It could not start."]
        _report(lines[-1].removeprefix("aqre: "), said.getvalue())
    return status


def _report(message: str, details: str) -> None:
    """Add the details of a failure to the log, and show its message in a box."""
    path = data_folder() / "aqre.log"
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        earlier = path.read_bytes()[-_LONGEST_LOG:] if path.exists() else b""
        entry = f"{datetime.now():%Y-%m-%d %H:%M:%S}\n{details.strip()}\n\n"
        path.write_bytes(earlier + entry.encode("utf-8", "backslashreplace"))
        message += f"\n\nThe details are in {path}"
    with suppress(Exception):  # With no display, the log is all that there can be.
        import pygame

        pygame.display.message_box("Aqre", message[:1].upper() + message[1:], "error")
