"""Everything that we do to get round pygame_gui is here, each with its reason.

The faults were found in pygame_gui 0.6.14. Try each again before allowing a newer release.
"""

import gc
from collections.abc import Collection

import i18n  # type: ignore[import-untyped]
import pygame
from pygame_gui import UIManager
from pygame_gui.core import UIElement
from pygame_gui.core.drawable_shapes import RoundedRectangleShape
from pygame_gui.core.gui_font_pygame import GUIFontPygame
from pygame_gui.core.utility import set_default_manager
from pygame_gui.elements import UIButton, UITextEntryLine

from aqre.fonts import east_asian
from aqre.ui.page import text


def forget_earlier_managers(manager: UIManager) -> None:
    """Free the earlier managers.

    The library holds on to its first manager, and lengthens a search path with each new one.
    """
    set_default_manager(manager)
    del i18n.load_path[:-1]


def free_old_widgets() -> None:
    """Collect the garbage.

    Widgets are large and refer to one another in cycles, so they linger once dropped.
    """
    gc.collect()


def drop_scratch(widget: UIElement) -> None:
    """Drop a widget's working copies.

    A rounded shape keeps two working copies at 16 times its area, and can do without.
    """
    if isinstance(shape := widget.drawable_shape, RoundedRectangleShape):
        shape.temp_additive_shape = shape.temp_subtractive_shape = None


def keep_chosen_look(widgets: Collection[UIElement]) -> None:
    """Select each chosen button again.

    A click leaves a button looking plain, even one that is selected.
    """
    for widget in widgets:
        if isinstance(widget, UIButton) and widget.is_selected:
            widget.select()


def update(manager: UIManager, widgets: Collection[UIElement]) -> None:
    """Update the widgets, twice for a text field.

    A text field shows its text one update late, and we paint only when something changes.
    """
    manager.update(0)
    if any(isinstance(widget, UITextEntryLine) for widget in widgets):
        manager.update(0)


def stop_key_repeat() -> None:
    """Turn key repeat off.

    A text field turns key repeat on for the whole program, so a held Space would mark twice.
    """
    pygame.key.set_repeat(0)


def fit_font(entry: UITextEntryLine, words: str) -> None:
    """Give a field the font that its words need.

    A field has one font and no fallback, and every font in a theme is loaded at the start.
    """
    if (path := east_asian(words)) and entry.font:
        entry.font = GUIFontPygame(path.as_posix(), entry.font.get_point_size())
        entry.rebuild()


def insert(entry: UITextEntryLine, words: str, most: int) -> None:
    """Put words in at a field's caret.

    The library's own paste runs lines together, and drops a long text whole.
    """
    start, end = sorted(entry.select_range)
    if start == end:
        start = end = entry.edit_position
    before, after = entry.get_text()[:start], entry.get_text()[end:]
    before += text.showable(words)[: most - len(before + after)]
    entry.select_range = [0, 0]
    entry.set_text(before + after)
    entry.edit_position = len(before)
