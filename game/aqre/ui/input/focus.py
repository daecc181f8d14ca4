"""Moving the focus among a page's controls."""

from collections.abc import Sequence

from pygame import Rect

from aqre.ui.page.controls import Control
from aqre.ui.page.page import Page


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

    def distance(control: Control) -> float:
        start, _, other_low, other_high = extent(control.rect)
        aside = max(0, other_low - high + 1, low - other_high + 1)
        # Sideways moves keep to their row; upright ones take the very next row.
        return start - front + aside * (0.25 if rows else 50) + abs(other_low - low) / 100

    def card_of(control: Control) -> Rect | None:
        return next((c for c in page.cards + page.stones if c.contains(control.rect)), None)

    def is_above_or_below(control: Control) -> bool:
        """Up and down never lead to what only lies beside a card, or from there onto it."""
        one, other = (card_of(c) or c.rect for c in (current, control))
        return card_of(current) is card_of(control) or (
            one.left < other.centerx < one.right or other.left < one.centerx < other.right
        )

    others = [control for control in page.controls if control.enabled and control is not current]
    if rows:
        others = list(filter(is_above_or_below, others))
    ahead = [control for control in others if extent(control.rect)[0] >= front - 1]
    return min(ahead or (others if rows else []), key=distance, default=current)
