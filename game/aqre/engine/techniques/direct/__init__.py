"""The techniques that conclude from what is on the board. Each has `find(position)`."""
