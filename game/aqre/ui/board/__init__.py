"""These modules draw a board on the screen, and let it be selected, zoomed and marked."""
