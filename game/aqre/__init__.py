"""Aqre, the shading puzzle by Eric Fox."""
