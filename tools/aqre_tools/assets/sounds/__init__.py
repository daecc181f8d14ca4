"""The game's sounds, synthesised. Everything pitched is in D major pentatonic."""
