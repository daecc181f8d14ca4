"""One lesson for each row of the table of techniques, in a file named after its id."""

from collections.abc import Mapping

from aqre.by_technique import load
from aqre.content.lessons.lesson import Lesson
from aqre.engine.techniques.table import TECHNIQUES

LESSON_OF: Mapping[str, Lesson] = {name: load(__name__, name, Lesson) for name in TECHNIQUES}
LESSONS = tuple(LESSON_OF.values())
"""Easiest first."""
