"""Seeded builders make the game's art and sounds. `python -m aqre_tools.assets` runs them."""
