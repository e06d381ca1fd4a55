"""A rule file's examples: positions, moves, and what must then be true."""

from interpreter.examples.reading import Example, Settings, example_settings, read_examples
from interpreter.examples.running import Verdict, example_position, run_examples

__all__ = [
    "Example",
    "Settings",
    "Verdict",
    "example_position",
    "example_settings",
    "read_examples",
    "run_examples",
]
