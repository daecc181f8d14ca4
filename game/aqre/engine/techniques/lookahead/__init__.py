"""The techniques that suppose a mark and follow it. Each has `find(inquiry, best)`."""
