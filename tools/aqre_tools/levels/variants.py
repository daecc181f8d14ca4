"""This tool chooses the packs for holes and variants: `python -m aqre_tools.levels.variants`."""

from collections.abc import Sequence
from itertools import cycle

from aqre.content import catalog
from aqre.engine.generator import OUTLINES, Request
from aqre.engine.generator.dice import Dice
from aqre.engine.rating import Difficulty
from aqre.engine.rules import Variant
from aqre.formats.pack import Contents
from aqre.paths import LEVELS
from aqre.rule_words import rule_words
from aqre_tools.levels.course import Unit, choose, shelved
from aqre_tools.levels.curation import options
from aqre_tools.levels.index import write_pack

_PLACES = (
    *((6, "gentle"), (6, "easy"), (6, "easy"), (8, "easy")),
    *((8, "medium"), (8, "medium"), (8, "hard"), (10, "hard")),
)
_DRAWN, _PATIENCE = 5, 0.6


def unit_of(variant: Variant | None) -> Unit:
    """Plan the pack for a variant. None stands for holes."""
    shapes, variants = cycle([None] if variant else OUTLINES), (variant,) if variant else ()
    places = tuple(
        Request(side, side, difficulty=Difficulty(word), variants=variants, shape=next(shapes))
        for side, word in _PLACES
    )
    return Unit(rule_words(variant).title, None, places, _DRAWN, _PATIENCE)


def main(argv: Sequence[str] | None = None) -> None:
    args = options("variants", argv, LEVELS)
    names = {entry.title for pack in catalog.plain_packs() for entry in pack.entries()}
    for id, variant in catalog.VARIANT_PACKS.items():
        unit, dice = unit_of(variant), Dice(f"{id} {args.seed}")
        slots = shelved(unit, choose(unit, dice, set(), args.jobs), args.out / id, "", dice, names)
        write_pack(args.out / id, Contents(unit.title, tuple(slots)))


if __name__ == "__main__":
    main()
