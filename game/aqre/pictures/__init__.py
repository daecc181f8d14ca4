"""This package finds and reads the boards on a page. docs/pictures.md tells how."""
