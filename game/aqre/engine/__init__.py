"""The engine holds the puzzle's rules, solvers and generator. It has no pygame, files or clock."""
