"""Input, drawing and sound, shared by every scene."""
