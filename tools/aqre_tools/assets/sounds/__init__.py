"""The game's sounds are synthesised. Everything pitched is in D major pentatonic."""
