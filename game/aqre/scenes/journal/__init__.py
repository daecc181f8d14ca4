"""The journal: the techniques, the packs and the calendar on one page."""
