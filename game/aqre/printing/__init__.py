"""Printing sets puzzles in black and white, as a PDF book or as one SVG or PNG picture."""
