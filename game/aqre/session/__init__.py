"""One try at a puzzle: its marks, their history, and the help that was taken."""
