"""Boards: a module for each shape, with `board.py`, `contents.py` and `mosaic.py` for what they share."""
