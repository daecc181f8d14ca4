"""Measures how well simulated scans and photographs are read. docs/pictures.md has the figures.

    python tests/measure_pictures.py [--held-out] [--seed FIRST] [PAGES]

The held-out set has wider styles, and typefaces from Debian's fonts-urw-base35 that are not on the
sheet of digits. After mending the reader for some pages, measure it on other seeds.
"""

import argparse
import random
import time
from collections import Counter
from functools import cache

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont

from aqre import formats
from aqre.content import catalog
from aqre.pictures.sighting import warnings
from booklets import Style, booklet, image_of, photographed, saved, scanned

KINDS = ("clean", "scan", "photograph")
FONTS = ("Times-Roman", "Times-Bold", "Helvetica", "Helvetica-Bold", "Courier-Bold", "Vera")
HELD_OUT_FONTS = (
    *("C059-Roman", "P052-Roman", "P052-Bold", "URWBookman-Light", "URWBookman-Demi"),
    *("URWGothic-Book", "NimbusSansNarrow-Regular"),
)


@cache
def fonts(held_out):
    pdfmetrics.registerFont(TTFont("Vera", "Vera.ttf"))
    for name in HELD_OUT_FONTS if held_out else ():
        metrics = f"/usr/share/fonts/type1/urw-base35/{name}.afm"
        face = pdfmetrics.EmbeddedType1Face(metrics, f"/usr/share/fonts/X11/Type1/{name}.pfb")
        pdfmetrics.registerTypeFace(face)
        pdfmetrics.registerFont(pdfmetrics.Font(name, name, "WinAnsiEncoding"))
    return HELD_OUT_FONTS if held_out else FONTS


@cache
def shipped():
    every = (entry.puzzle for pack in catalog.packs() for entry in pack.entries())
    return [one for one in every if not one.variants and 4 <= one.width <= 14 >= one.height]


def page(kind, seed, held_out=False):
    """A file, and its four boards."""
    rng = random.Random(f"{seed} {held_out}")
    boards = rng.sample(shipped(), 4)
    side = min(rng.uniform(17, 32), 250 / max(max(one.width, one.height) for one in boards))
    thin = rng.uniform(0.25, 0.8) if held_out else rng.uniform(0.3, 0.7)
    thick = max(1.2, thin * rng.uniform(2.6, 4.5))
    lines = thin, rng.uniform(0, 0.75), thick, thick * rng.choice([1, 1, 1.4])
    style = Style(rng.choice(fonts(held_out)), side, *lines, rng.random() < 0.3, rng.random() < 0.3)
    pdf = booklet(["Round 1", *(("Puzzle (10 points)", one) for one in boards)], style=style)
    if kind == "clean":
        return saved(image_of(pdf, 200)), boards
    return spoiled(pdf, kind, rng), boards


def spoiled(pdf, kind, rng, number=0):
    if kind == "scan":
        image = scanned(image_of(pdf, rng.choice([150, 200, 300]), number), rng)
    else:
        size = rng.choice([(3000, 4000), (3000, 4000), (1500, 2000)])
        image = photographed(image_of(pdf, size[0] / 10, number), rng, size)
    return saved(image, "JPEG", quality=rng.randint(65, 92))


def tally(found, boards):
    documents = [one for one in found if isinstance(one, formats.Document)]
    counts = Counter(boards=len(boards))
    for one in documents:
        said = warnings(one.puzzle, one.seen._replace(sheets=[]))
        if one.puzzle in boards:
            counts.update(exact=1, doubted=bool(said))
        else:
            counts.update(wrong=1, unwarned=not said)
    sheets = documents[0].seen.sheets if documents else []
    reported = sum(len(sheet.skipped) for sheet in sheets) + str(found[0]).count("% across")
    grids = len(boards) + 1  # The page has a table too.
    counts.update(reported=reported, lost=max(0, grids - len(documents) - reported))
    return counts


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pages", nargs="?", type=int, default=50)
    parser.add_argument("--held-out", action="store_true")
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    for kind in KINDS:
        counts, seconds = Counter(), 0
        for seed in range(args.seed, args.seed + args.pages):
            data, boards = page(kind, seed, args.held_out)
            start = time.process_time()
            found = formats.read_all(data)
            seconds += time.process_time() - start
            counts.update(tally(found, boards))
        print(kind, dict(counts), f"{seconds / args.pages:.2f} s a page")


if __name__ == "__main__":
    main()
