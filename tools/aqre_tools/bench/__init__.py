"""The benchmark times all that a user can ask for. docs/figures.md gives its method."""
