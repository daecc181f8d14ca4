"""A deduction, shown on the board and told beside it."""
