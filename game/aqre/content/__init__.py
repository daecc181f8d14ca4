"""What ships with the game: packs of puzzles, and lessons."""
