"""The system clipboard, where there is one."""

from contextlib import suppress

import pygame

from aqre.formats.text import plain_lines


def paste() -> str:
    with suppress(pygame.error, UnicodeError):
        return pygame.scrap.get_text()
    return ""


def copy(text: str) -> bool:
    with suppress(pygame.error):
        pygame.scrap.put_text(text)
        return True
    return False


def paste_line(between: str) -> str:
    """Return the clipboard's text as one line, with something `between` its own lines."""
    return plain_lines(paste()).replace("\n", between)
