"""A player is told three things about each family: its name, where to look, and its idea."""

from typing import NamedTuple

from aqre.engine.deduction import Band, Deduction, Overfill, Twin
from aqre.engine.families import Family
from aqre.engine.puzzle import Puzzle
from aqre.engine.techniques.table import family_named
from aqre.language import say


class Words(NamedTuple):
    title: str
    nudge: str
    """The nudge says what kind of thing to look for in the outlined area. It gives no mark away."""
    idea: str


def title(name: str) -> str:
    """Return the name of a family, given its id or a technique's, or the name of a search step."""
    return words_of(family).title if (family := family_named(name)) else say("Search hint")


def nudge(puzzle: Puzzle, step: Deduction) -> str:
    """Return the nudge of a step's family, or one of its own if it rests on an extra rule."""
    match step.reason:
        case Twin() if step.marks.known & puzzle.constraints.white:
            return say("Look for cells that a half turn takes out of their region.")
        case Band():
            return say(
                "See how much the regions must put into these rows, and compare it with half."
            )
        case Overfill(regions=(cells, *_)) if cells not in puzzle.number_of:
            return say("Count each colour in the outlined row, which must be half and half.")
    if family := family_named(step.technique):
        return words_of(family).nudge
    return say("One of the outlined cells is certain, though no short argument was found for it.")


def words_of(family: Family) -> Words:
    return {
        Family.NUMBERS: Words(
            say("Numbers"),
            say("Compare the outlined region with its number."),
            say(
                "A region that has its number takes no more shading. "
                "One that needs every cell it has left takes them all."
            ),
        ),
        Family.LINES: Words(
            say("Lines of four"),
            say("The outlined line of four must not end up all one colour."),
            say(
                "Three cells of one colour in a line of four decide the fourth. "
                "It may be at an end, or in a gap that is easy to miss."
            ),
        ),
        Family.JOINING: Words(
            say("Joining up"),
            say("The outlined cells make a wall. See how the shading can get past it."),
            say(
                "All shading must join up, edge to edge. White cells make walls, even corner to "
                "corner. Shading on both sides of a wall must pass through its gap."
            ),
        ),
        Family.PAIRS: Words(
            say("Pairs"),
            say("Find the cells that the extra rule ties together, and think of them as one."),
            say(
                "An extra rule can tie cells together, so that one mark decides them all. "
                "Tied cells fill a line of four sooner, and use up a number in larger steps."
            ),
        ),
        Family.REACH: Words(
            say("Reach"),
            say("Shading is still needed in the outlined area. See how it can join the rest."),
            say(
                "A number, or a line of four, may still need shading, and that must join the rest "
                "too. To join through a region uses up its number, so some cells are too far away."
            ),
        ),
        Family.COUNTING: Words(
            say("Counting lines"),
            say("Count the lines of four in the outlined area, and compare that with the numbers."),
            say(
                "Every line of four needs a cell of each colour. If separate lines use up all the "
                "shaded cells of a region, the rest of it is white. It works for white cells too. "
                "A gap that the shading must pass counts like a line."
            ),
        ),
        Family.ONE_EACH: Words(
            say("One in each"),
            say("See how many shaded cells each row and each column of the block can have."),
            say(
                "When a block has just one shaded cell for each row and each column, no two of "
                "them touch. Each must join the rest from the edge, so the middle is white."
            ),
        ),
        Family.SPANNING: Words(
            say("Spanning"),
            say("There is barely enough shading to reach every row and column."),
            say(
                "Each row and column needs a run of shading, and joined shading has at most one "
                "more run than it has cells. When the numbers allow no more, no cell may be wasted."
            ),
        ),
        Family.WEAVING: Words(
            say("Weaving"),
            say("Shading has to pass along two lanes here, without making four in a line."),
            say(
                "Shading that passes along two lanes must change lane after every three cells. "
                "That leaves four ways to weave, and a single mark may strike out most of them."
            ),
        ),
        Family.BARRIERS: Words(
            say("Barriers"),
            say(
                "Find neighbours that cannot both be shaded, and treat the side between as a wall."
            ),
            say(
                "Two neighbours cannot both be shaded if that would make four in a line or "
                "overfill their region. No shading crosses between them: that bar acts as a wall. "
                "So does a region with too few shaded cells left to cross it."
            ),
        ),
        Family.WHAT_IF: Words(
            say("What if"),
            say("Try a mark in or beside the outlined cells, and follow what it forces."),
            say(
                "When nothing is direct, suppose a mark and follow what it forces. "
                "If that breaks a rule, the cell takes the other colour."
            ),
        ),
        Family.CASES: Words(
            say("Long what-ifs"),
            say("Try a mark in the outlined area. It takes a long chain, or a fact proved first."),
            say(
                "When no short what-if works, follow a longer one. If it stalls, first prove a "
                "fact: that a few marks cannot stand together. A fact can be used again."
            ),
        ),
    }[family]
