"""Prints bare puzzles, as the command does."""

from aqre import sharing
from aqre.formats import Document


def export(puzzles, path, answers_path=None, **options):
    """Returns the warnings."""
    documents = [Document(puzzle) for puzzle in puzzles]
    order = sharing.Order(documents, sharing.print_kind(path), is_apart=bool(answers_path))
    return sharing.write(order._replace(**options), path, answers_path).warnings
