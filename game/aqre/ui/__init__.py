"""Every scene shares the input, the drawing and the sound that are here."""
