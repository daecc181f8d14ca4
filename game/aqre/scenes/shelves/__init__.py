"""The player chooses a puzzle from a shelf: that of a pack that ships, or their own."""
