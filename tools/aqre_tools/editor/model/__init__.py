"""Setting puzzles: drafts, and the answers that the editor shows. No pygame."""
