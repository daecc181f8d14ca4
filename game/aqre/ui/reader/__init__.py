"""These modules tell a screen reader what is on a page, and do what it asks."""
