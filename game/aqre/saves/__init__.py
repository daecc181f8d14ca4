"""What the player owns: settings, progress, their own puzzles and unfinished attempts."""
