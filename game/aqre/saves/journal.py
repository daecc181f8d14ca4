"""The topics under which the journal counts each technique."""

MET = "met"
"""It justified a move of a finished solve, with or without help."""
FOUND = "found"
"""It justified a move that the player made unaided."""
PRACTISED = "practised"
