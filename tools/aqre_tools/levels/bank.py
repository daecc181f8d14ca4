"""This tool fills the bank: `python -m aqre_tools.levels.bank`."""

from collections.abc import Sequence
from itertools import product

from aqre.content import catalog
from aqre.engine.generator import SYMMETRIES, Request
from aqre.engine.grid import PuzzleError
from aqre.engine.ladder import LADDER, Grade
from aqre_tools.levels.curation import Candidate, candidates, distinct, options, shelve
from aqre_tools.levels.verify import BANK_DEPTH, BANK_SIDES

DRAWN = 36
"""So many boards are drawn for each size and grade."""
MOST_ALIKE = 2
"""So many boards of one size and grade may share a symmetry."""


def choose(side: int, level: Grade, seed: int, jobs: int) -> list[Candidate]:
    """Return the handsomest boards that hints can explain in full, easiest first."""
    requests = [
        Request(side, side, level, seed * DRAWN + n, SYMMETRIES[n % len(SYMMETRIES)])
        for n in range(DRAWN)
    ]
    drawn = candidates(requests, jobs, f"{side}×{side} {level}")
    chosen: list[Candidate] = []
    campaign = [entry.puzzle for entry in catalog.campaign()]
    for candidate in distinct(drawn, campaign):
        alike = sum(other.symmetry == candidate.symmetry for other in chosen)
        # Symmetry cuts a quota board into crumbs, so there looks alone decide.
        if alike < MOST_ALIKE or level is Grade.QUOTA:
            chosen.append(candidate)
    if len(chosen) < BANK_DEPTH:
        raise PuzzleError(f"too few good {side}×{side} {level} boards: try another seed")
    return sorted(chosen[:BANK_DEPTH], key=lambda c: (c.effort, c.grading.work))


def main(argv: Sequence[str] | None = None) -> None:
    args = options("bank", argv)
    for side, level in product(BANK_SIDES, LADDER):
        for number, candidate in enumerate(choose(side, level, args.seed, args.jobs), start=1):
            path = args.out / f"{side:02}x{side:02}-{level}-{number}.toml"
            shelve(candidate.puzzle, f"{side}×{side} {level} {number}", path)


if __name__ == "__main__":
    main()
