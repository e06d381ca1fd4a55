"""The subcommands. Each is the function `command` in a module of its own."""

from __future__ import annotations

import gc
import sys
from importlib import import_module
from typing import Any

import typer
from typer.core import TyperCommand, TyperGroup

from rulesdsl.diagnostics import RulesError, printable
from tui.streams import guarded_streams

_PANELS = {
    "Play": ["play", "resume", "replay", "host", "join", "web"],
    "Write rules": ["list", "rules", "new", "check", "test", "schema"],
    "Measure": ["simulate", "compare"],
    "Print": ["print"],
}
_OBJECTS_BETWEEN_COLLECTIONS = 50_000


class _WithoutTypes:
    """Keeps Python's types, such as `<bool>`, out of the help for flags and arguments."""

    def get_params(self, ctx: Any) -> Any:
        params = super().get_params(ctx)  # type: ignore[misc]
        for param in params:
            if param.param_type_name == "argument" or param.is_flag:
                param.display_type_rich = lambda ctx: None
        return params


class _Command(_WithoutTypes, TyperCommand):
    pass


class _Group(_WithoutTypes, TyperGroup):
    pass


def build_app() -> typer.Typer:
    app = typer.Typer(
        cls=_Group,
        add_completion=False,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )

    @app.callback(invoke_without_command=True)
    def lobby(
        context: typer.Context, version: bool = typer.Option(False, "--version", help="Show the version.")
    ) -> None:
        """Play, change and measure tabletop games written as YAML. With no command, opens the lobby."""
        if version:
            from importlib import metadata

            print(f"rulesdsl {metadata.version('rulesdsl')}")
            raise typer.Exit
        if context.invoked_subcommand is None:
            import_module("tui.cli.lobby").command()

    for panel, names in _PANELS.items():
        for name in names:
            app.command(name, cls=_Command, rich_help_panel=panel)(import_module(f"tui.cli.{name}").command)
    return app


def run(arguments: list[str] | None) -> None:
    # Starting up makes many objects and no garbage, and looking for some would take a tenth of the time.
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    with guarded_streams():
        try:
            build_app()(arguments, prog_name="rulesdsl")
        except RulesError as error:
            print(error, file=sys.stderr)
            sys.exit(1)
        except OSError as error:
            subject = f"{error.filename}: " if error.filename else ""
            print(printable(f"error: {subject}{error.strerror or error}"), file=sys.stderr)
            sys.exit(1)
