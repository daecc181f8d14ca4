"""This package keeps what the player owns. `store` does all of its reading and writing."""
