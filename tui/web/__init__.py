"""The Textual interface in a browser."""

from tui.web.guests import hosted

__all__ = ["hosted"]
