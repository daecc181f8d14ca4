"""The game's window is opened here, on any desktop and at a size that suits it."""

import os
import platform
from pathlib import Path

import pygame

from aqre.language import say
from aqre.saves.settings import Settings

_PREFERRED, _SMALLEST = (1280, 720), (640, 480)
_DECORATING = {"kde", "sway", "hyprland", "cosmic", "labwc", "wlroots", "wayfire", "river", "niri"}
_M_MMAP_THRESHOLD = -3


class NoDisplayError(Exception):
    """There is nowhere to show the game."""


def open_window(settings: Settings, *, hidden: bool = False) -> pygame.Window:
    os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")
    os.environ.setdefault("SDL_IME_SHOW_UI", "1")  # Or Windows hides its list of candidates.
    os.environ.setdefault("SDL_VIDEO_ALLOW_SCREENSAVER", "1")  # X11 hears of it only at the start.
    if os.environ.get("WAYLAND_DISPLAY") and _wayland_has_title_bars():
        # Left to itself SDL prefers XWayland, which blurs the game on a scaled screen.
        os.environ.setdefault("SDL_VIDEODRIVER", "wayland,x11")
    os.environ.setdefault("SDL_VIDEO_WAYLAND_WMCLASS", "aqre")  # As in the desktop entry.
    os.environ.setdefault("SDL_VIDEO_X11_WMCLASS", "aqre")
    try:
        pygame.display.init()
        # With no display SDL falls back on an invisible one, which is fine only if asked for.
        driver = pygame.display.get_driver()
        if driver in ("offscreen", "dummy") and os.environ.get("SDL_VIDEODRIVER") != driver:
            raise NoDisplayError(say("the game needs a display: none was found"))
        if driver == "x11":
            # Frames are drawn in software. Passing them through OpenGL only costs time and memory.
            os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
        window = pygame.Window(
            "Aqre", _first_size(settings), resizable=True, allow_high_dpi=True, hidden=hidden
        )
        window.get_surface()
    except pygame.error as error:
        raise NoDisplayError(say("the game needs a display: {cause}", cause=error)) from error
    pygame.font.init()
    window.minimum_size = _SMALLEST
    return window


def _wayland_has_title_bars() -> bool:
    """Say whether the desktop draws title bars, or libdecor does with one of its plugins."""
    desktops = set(os.environ.get("XDG_CURRENT_DESKTOP", "").lower().split(":"))
    places = ("lib*/libdecor/plugins-1/*.so", "lib/*-linux-*/libdecor/plugins-1/*.so")
    return bool(desktops & _DECORATING) or any(any(Path("/usr").glob(place)) for place in places)


def _first_size(settings: Settings) -> tuple[int, int]:
    """Return the remembered size, or one that suits the desktop and its title bar."""
    across, down = pygame.display.get_desktop_sizes()[0]
    growth = max(1, down * 0.75 / _PREFERRED[1])
    width = settings.window_width or int(_PREFERRED[0] * growth)
    height = settings.window_height or int(_PREFERRED[1] * growth)
    return max(_SMALLEST[0], min(width, across - 16)), max(_SMALLEST[1], min(height, down - 48))


def return_large_blocks() -> None:
    """Make glibc hand every freed block of a megabyte or more back to the system.

    Left alone, it raises that threshold as pictures are freed, and the game then holds half as
    much memory again as it uses. Other C libraries need nothing.
    """
    if platform.libc_ver()[0] == "glibc":
        import ctypes

        ctypes.CDLL(None).mallopt(_M_MMAP_THRESHOLD, 1 << 20)
