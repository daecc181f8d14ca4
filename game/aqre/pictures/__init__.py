"""Boards read from a PDF, PNG or JPEG. docs/pictures.md tells how."""
