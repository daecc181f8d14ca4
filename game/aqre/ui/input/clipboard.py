"""The game copies to the system's clipboard and pastes from it, where there is one."""

import io
import os
from contextlib import suppress
from pathlib import Path

import pygame

from aqre.formats.text import plain_lines


def paste() -> str:
    with suppress(pygame.error, UnicodeError):
        return pygame.scrap.get_text()
    return ""


def content() -> str | bytes | Path:
    """Return the clipboard's text, or the file that its text names, or else its picture.

    Raises NotImplementedError on Linux if it has no text, and no program can fetch a picture.
    """
    from urllib.request import url2pathname

    from PIL import Image, ImageGrab

    if words := paste():
        path = words.strip().strip("\"'")
        path = url2pathname(path.removeprefix("file://")) if path.startswith("file://") else path
        return Path(path) if os.path.isfile(path) else words  # noqa: PTH113  (It never raises.)
    with suppress(OSError):
        match ImageGrab.grabclipboard():
            case [path, *_]:
                return Path(path)
            case Image.Image() as image:
                image.save(file := io.BytesIO(), "TIFF")
                return file.getvalue()
    return ""


def copy(text: str) -> bool:
    with suppress(pygame.error):
        pygame.scrap.put_text(text)
        return True
    return False


def paste_line(between: str) -> str:
    """Return the clipboard's text as one line, with something `between` its own lines."""
    return plain_lines(paste()).replace("\n", between)
