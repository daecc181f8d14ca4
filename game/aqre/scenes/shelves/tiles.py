"""These functions draw what is on a shelf's tile."""

from collections.abc import Container, Sequence
from functools import partial

from aqre.content.packs import Entry
from aqre.engine.rules import Variant
from aqre.engine.terms import term
from aqre.language import say, say_n
from aqre.scenes.play.win import describe
from aqre.ui.board.view import put_small
from aqre.ui.garden import blooms
from aqre.ui.garden.growth import ORCHIDS
from aqre.ui.page import RADIUS, LayoutBox, Page, layout, rule_signs, shapes, text
from aqre.ui.page.theme import Tone
from aqre.ui.picture import BoardPrint, Picture
from aqre.ui.stage import Stage

_LOCK = (
    '<path d="M7 11V8a5 5 0 0 1 10 0v3" fill="none" stroke="{0}" stroke-width="2"/>'
    '<rect x="4" y="10.5" width="16" height="12" rx="2.5" fill="{0}"/>'
)


def put_captions(
    page: Page, inner: LayoutBox, title: str, detail: str, *, good: bool = False
) -> None:
    """Add two lines, cut from the foot of a tile."""
    ink: Tone = "good" if good else "soft"
    page.text(inner.cut_bottom(19, 0), detail, text.SMALL, ink, align="centre")
    page.text(inner.cut_bottom(22, 1), title, text.LABEL, align="centre")


def put_variants(page: Page, inner: LayoutBox, variants: Sequence[Variant]) -> None:
    """Add a picture of each variant at the left of a tile, where it covers no number."""
    if not variants:
        return
    column = inner.cut_left(22, 0)
    for variant in variants:
        place = column.cut_top(min(22, inner.height / len(variants)), 0)
        page.image(place, partial(rule_signs.picture, variant, page.palette))


def put_entry(
    page: Page, box: LayoutBox, stage: Stage, entry: Entry, begun: Container[str]
) -> None:
    """Add a puzzle's picture or its orchid, its name, and how it stands.

    `begun` has the fingerprints of the puzzles that have an attempt.
    """
    progress, inner, title = stage.progress, box.inset(7), layout.title_of(entry)
    worth = layout.points_of(entry.slot) or term(entry.difficulty)
    facts = (
        layout.size_of(entry.puzzle.grid),
        worth,
        say("begun") if entry.puzzle.fingerprint in begun else "",
    )
    detail = " · ".join(fact for fact in facts if not title.startswith(fact))
    best = progress.best(entry.puzzle)
    put_captions(page, inner, title, f"✓ {describe(best)}" if best else detail, good=bool(best))
    put_variants(page, inner, entry.puzzle.variants)
    if (level := entry.level) is None:
        put_small(page, inner, Picture(BoardPrint.of(entry.puzzle), dotted=False))
    else:
        bloomed = level in progress.finished
        page.image(inner, lambda side: blooms.flower((level - 1) % ORCHIDS, side, bloomed))
        page.text(LayoutBox(inner.x + 4, inner.y, 40, 28), str(level), text.HEADING)
    if entry.puzzle.fingerprint in progress.flawless:
        corner = LayoutBox(inner.right - 22, inner.y + 2, 20, 20)
        page.image(corner, partial(shapes.star, page.palette.hint), say("Flawless"))
    if not progress.unlocked(entry):
        lock = _LOCK.format(page.palette.faint)
        corner = LayoutBox(inner.right - 22, inner.y + 3, 18, 18)
        page.image(corner, lambda side: shapes.svg((side, side), lock, (24, 24)))


def put_stack(
    page: Page, box: LayoutBox, first: Entry, title: str, solved: int, puzzles: int
) -> None:
    """Add a pack, as a small pile of boards."""
    inner = box.inset(7)
    detail = say_n("pack of {n}", "pack of {n}", puzzles)
    if solved:
        detail = say("{solved} of {puzzles} solved", solved=solved, puzzles=puzzles)
    put_captions(page, inner, title, detail, good=solved == puzzles)
    side = inner.height - 10
    for shift in (5, 0):
        sheet = page.rect(inner.middle(side, side).move(2 * shift, -shift))
        page.draw(shapes.box, sheet, 3, page.palette.unknown, page.palette.soft, 1)
    top = inner.middle(side + 4, side + 4).move(-10, 5)
    put_small(page, top, Picture(BoardPrint.of(first.puzzle), dotted=False))


def put_chosen(page: Page, box: LayoutBox, number: int) -> None:
    """Add a frame, and a badge that tells in what order the tile was chosen."""
    accent, badge = (
        page.palette.accent,
        LayoutBox(box.x + 6, box.y + 6, 18 + 8 * len(str(number)), 26),
    )

    page.draw(shapes.box, page.rect(box), page.pixels(RADIUS), stroke=accent, width=page.pixels(3))
    page.draw(shapes.box, page.rect(badge), page.pixels(13), accent)
    page.text(badge, str(number), text.SMALL_BOLD, "on_accent", align="centre", middle=True)
