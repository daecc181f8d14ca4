"""A board on the screen: how it looks, and how it is selected, zoomed and marked."""
