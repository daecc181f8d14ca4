"""A session is one try at a puzzle, with its history and its review, or a draft being drawn."""
