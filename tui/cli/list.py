"""`rulesdsl list`"""

from __future__ import annotations

from typing import TYPE_CHECKING

from tui.cli.printing import Page

if TYPE_CHECKING:
    from rulesdsl.reading import GameListing, OptionListing


def command() -> None:
    """List the games, with their options and house rules. Your own files are among them."""
    from rulesdsl.reading import catalogue

    page = Page()
    for game in catalogue():
        page.write(f"{game.name}: {game.title}, for {_players(game)}", style="bold")
        page.write(game.about, 2)
        rows = [(f"--set {option.name}={_default(option)}", _about(option)) for option in game.options]
        rows += [(f"--with {each.name}", each.about or each.title) for each in game.house_rules]
        width = min(max((len(flag) for flag, _ in rows), default=0), 32) + 2
        for flag, about in rows:
            page.write(f"{flag + ' ':{width}}{about}", 4, hanging=width)
        page.gap()
    page.write("Play one with `rulesdsl play NAME`, or read it with `rulesdsl rules NAME`.")


def _players(game: GameListing) -> str:
    fewest, most, _ = game.players
    count = str(most) if fewest == most else f"{fewest} {'or' if most == fewest + 1 else 'to'} {most}"
    return f"{count} player{'s' * (most > 1)}"


def _default(option: OptionListing) -> str:
    return str(option.default).lower() if isinstance(option.default, bool) else str(option.default)


def _about(option: OptionListing) -> str:
    if option.choices or isinstance(option.default, bool):
        allowed = ", ".join(option.choices or ("true", "false"))
    else:
        bounds = (("from", option.min), ("up to", option.max))
        allowed = " ".join(f"{word} {bound}" for word, bound in bounds if bound is not None) or "any number"
    return f"{option.about} ({allowed})".strip()
