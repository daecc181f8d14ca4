"""A technique is a way to deduce a mark, kept with why it is sound. `table` lists them all."""
