"""Playing over a network. The host's side is in `host`, which a guest is spared importing."""

from interpreter.hosting.guest import Guest, join

__all__ = ["Guest", "join"]
