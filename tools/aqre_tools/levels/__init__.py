"""These tools make and prove the levels that ship with the game."""
