"""The main menu and the scenes that take the place of its card stand in the garden."""
