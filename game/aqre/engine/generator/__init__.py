"""The generator makes new puzzles, each with exactly one solution. docs/generating.md tells how.

All randomness comes from the seed and all limits are counted in steps, so a seed always ends the
same way.
"""

from aqre.engine.generator.answers import read_answer
from aqre.engine.generator.drafts import design, number
from aqre.engine.generator.limits import Limits
from aqre.engine.generator.outlines import OUTLINES
from aqre.engine.generator.plans import generate
from aqre.engine.generator.request import SIDES, SYMMETRIES, Request, default_grade, obstacle
from aqre.engine.generator.themes import THEMES

__all__ = [
    "OUTLINES",
    "SIDES",
    "SYMMETRIES",
    "THEMES",
    "Limits",
    "Request",
    "default_grade",
    "design",
    "generate",
    "number",
    "obstacle",
    "read_answer",
]
