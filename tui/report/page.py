"""Draws a sheet as one HTML page, with no script and nothing to fetch."""

from __future__ import annotations

from importlib import resources

from jinja2 import Environment, StrictUndefined
from markupsafe import Markup, escape

from rulesdsl.diagnostics import printable
from tui.report.sheet import Sheet


def page_of(sheet: Sheet) -> str:
    environment = Environment(
        autoescape=True, undefined=StrictUndefined, finalize=_cleaned, trim_blocks=True, lstrip_blocks=True
    )
    environment.filters |= {"percent": lambda share: f"{100 * share:.2f}%", "with_code": _with_code}
    environment.filters["kind"] = lambda part: type(part).__name__.lower()
    template, style = (
        resources.files("tui.report").joinpath(name).read_text(encoding="utf-8")
        for name in ("page.html", "page.css")
    )
    return environment.from_string(template).render(sheet=sheet, style=Markup(style))


def _cleaned(value: object) -> object:
    return printable(value) if type(value) is str else value


def _with_code(text: str) -> Markup:
    """Sets what is between backticks as code."""
    pieces = [escape(piece) for piece in printable(text).split("`")]
    if len(pieces) % 2 == 0:
        return Markup("`").join(pieces)
    code = Markup("<code>{}</code>")
    return Markup().join(code.format(piece) if at % 2 else piece for at, piece in enumerate(pieces))
