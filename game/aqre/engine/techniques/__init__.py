"""The ways to deduce a mark, each under the argument for its soundness. `table` lists them."""
