"""Moving the focus among a page's controls."""

from collections.abc import Sequence

from pygame import Rect

from aqre.ui.page.controls import Control
from aqre.ui.page.page import ROW, Page


def step(controls: Sequence[Control], current: Control, by: int) -> Control:
    """The next or previous control, in the order the page lists them."""
    ring = [control for control in controls if control.enabled or control is current]
    return ring[(ring.index(current) + by) % len(ring)]


def towards(page: Page, current: Control, rows: int, columns: int) -> Control:
    """The nearest control in a direction, preferring those in line. Up and down wrap around."""

    def extent(rect: Rect) -> tuple[int, int, int, int]:
        """Where it starts and ends along the direction, and across it."""
        x, y = (rect.left, rect.right), (rect.top, rect.bottom)
        (start, end), across = (y, x) if rows else (x, y)
        return (start, end, *across) if rows + columns > 0 else (-end, -start, *across)

    _, front, low, high = extent(current.rect)

    def aside(control: Control) -> int:
        _, _, other_low, other_high = extent(control.rect)
        return max(0, other_low - high + 1, low - other_high + 1)

    def distance(control: Control) -> float:
        start, _, other_low, _ = extent(control.rect)
        # Sideways moves keep to their row; upright ones take the very next row.
        return start - front + aside(control) * (0.25 if rows else 50) + abs(other_low - low) / 100

    def card_of(control: Control) -> Rect | None:
        return next((c for c in page.cards + page.stones if c.contains(control.rect)), None)

    def may_go_to(control: Control) -> bool:
        """Allow only a move that the opposite arrow can undo."""
        one, other = (card_of(c) or c.rect for c in (current, control))
        if card_of(current) is card_of(control):
            return bool(rows) or not card_of(current) or aside(control) < page.pixels(ROW / 2)
        is_stacked = one.left < other.centerx < one.right or other.left < one.centerx < other.right
        return is_stacked == bool(rows)

    others = [one for one in page.controls if one.enabled and one is not current and may_go_to(one)]
    ahead = [control for control in others if extent(control.rect)[0] >= front - 1]
    if rows and others and not ahead:  # The wrap leads to the very first row, however far aside.
        first_end = min(extent(control.rect)[1] for control in others)
        ahead = [control for control in others if extent(control.rect)[0] < first_end]
    return min(ahead, key=distance, default=current)
