"""Turns a view into rectangles of styled text. Nothing here knows a widget."""
