"""The main menu, in the garden."""
