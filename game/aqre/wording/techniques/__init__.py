"""One file for each technique, named after its id, with its `WORDS`."""
