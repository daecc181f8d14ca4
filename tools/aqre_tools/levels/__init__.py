"""Making and proving the levels that ship with the game."""
