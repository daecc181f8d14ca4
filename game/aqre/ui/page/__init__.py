"""What a scene shows: cards, controls and text, and the painting of them."""
