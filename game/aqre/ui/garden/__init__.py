"""The orchid garden's backdrops, blooms and petals are rasterised from SVG at any size."""
