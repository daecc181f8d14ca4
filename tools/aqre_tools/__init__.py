"""The tools are the command line, the editor, and what builds and measures the game."""
