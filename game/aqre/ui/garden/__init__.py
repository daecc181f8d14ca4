"""The orchid garden: backdrops, blooms and petals, rasterised from SVG at the size asked for."""
