"""This package holds what ships with the game: packs of puzzles, dailies and lessons."""
