"""The puzzle itself: no pygame, files or clock."""
