"""Policies that teach themselves a game by self-play, from only what their seat sees."""
