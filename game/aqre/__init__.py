"""This package is the game of Aqre, the shading puzzle by Eric Fox."""
