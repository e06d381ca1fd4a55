"""The rules in force, for people to read."""

from interpreter.rulebook.building import rulebook

__all__ = ["rulebook"]
