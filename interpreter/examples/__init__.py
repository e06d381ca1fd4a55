"""A rule file's examples: positions, moves, and what must then be true."""

from interpreter.examples.reading import Example, Settings, example_settings, read_examples
from interpreter.examples.running import Verdict, example_position, run_examples
from interpreter.examples.writing import example_file

__all__ = [
    "Example",
    "Settings",
    "Verdict",
    "example_file",
    "example_position",
    "example_settings",
    "read_examples",
    "run_examples",
]
