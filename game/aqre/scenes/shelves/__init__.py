"""Choosing a puzzle: the packs that ship, and the player's own."""
