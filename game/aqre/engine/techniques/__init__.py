"""The ways to deduce a mark, one to a file, each under the argument for its soundness.

`table` lists them in order. Those in `direct` conclude from what is on the board, those in
`lookahead` suppose a mark and follow it with direct ones, and `support` holds what they share.
"""
