"""These modules are the parts of playing one puzzle."""
