"""The command line, the editor and the tools that build and measure the game."""
