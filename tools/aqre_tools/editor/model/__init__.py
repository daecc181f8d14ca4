"""The model works out the answers that the editor shows. It needs no pygame."""
