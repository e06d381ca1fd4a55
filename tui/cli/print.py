"""`rulesdsl print`"""

from __future__ import annotations

import sys
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from rulesdsl import RulesError, drafts, limits
from rulesdsl.diagnostics import printable
from tui.cli.common import GameArgument, PlayersOption, SetOption, WithOption, fail, load_rules
from tui.kit.sizes import CARDS, LONGEST_SIDE, PAPERS, SHORTEST_SIDE, Size, card_size

if TYPE_CHECKING:
    from interpreter import Game

_NO_EXTRA = """printing needs typst and Pillow, which are not installed.
Install rulesdsl with its `print` extra: in its checkout, run `uv tool install '.[print]'`.
To try it without installing, run `uv run --extra print rulesdsl print …` there."""


def command(
    game: GameArgument,
    pdf: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write the whole kit, ready to cut.")
    ] = None,
    png: Annotated[
        Path | None,
        typer.Option(metavar="FOLDER", help="Write each card, deck, token and board as an image."),
    ] = None,
    house_rules: WithOption = None,
    settings: SetOption = None,
    players: PlayersOption = None,
    changed: Annotated[
        bool, typer.Option("--changed", help="Only what the house rules and --set add or alter.")
    ] = False,
    paper: Annotated[str, typer.Option("--paper", metavar="PAPER", help="a4 or letter.")] = "a4",
    size: Annotated[
        str,
        typer.Option(
            "--size", metavar="SIZE", help=f"Of the cards: {', '.join(CARDS)}, or millimetres, as 63x88."
        ),
    ] = "poker",
    backs: Annotated[
        bool | None,
        typer.Option(
            "--backs/--no-backs",
            help="Whether the PDF is for both sides of the paper. A whole kit with cards is, by default.",
            show_default=False,
        ),
    ] = None,
) -> None:
    """Make a print-and-play kit: cards, tokens, boards, score sheets and the rulebook."""
    if not pdf and not png:
        fail("say what to write: `--pdf FILE`, `--png FOLDER`, or both", 2)
    sheet, card = _sizes(paper, size)
    _check_paths(pdf, png)
    if not find_spec("typst") or not find_spec("PIL"):
        fail(_NO_EXTRA)
    rules = load_rules(game, house_rules, settings)
    if changed and not rules.document.house_rules and not settings:
        fail("`--changed` needs a change: add `--with HOUSE_RULE` or `--set OPTION=VALUE`", 2)
    from interpreter import Game
    from tui.kit import document, tabletop
    from tui.kit.imposition import Faces, has_backs
    from tui.kit.kit import changes, kit_for
    from tui.kit.problems import warnings_for
    from tui.kit.typesetting import typesetter

    made = Game(rules, players)
    kit, faces = kit_for(made, sheet, card), Faces()
    if changed:
        kit = changes(kit, kit_for(_unchanged(made), sheet, card))
        if kit.is_empty:
            print("Nothing is different, so nothing was written.")
            return
    with typesetter(kit.images.files) as setter:
        if pdf:
            with_backs = has_backs(kit) if backs is None else backs
            _write(pdf, document.pdf(kit, faces, with_backs, setter))
            how = "on both sides, turning on the long edge" if with_backs else "on one side"
            print(printable(f"Wrote {pdf}. Print it at actual size, {how}."))
        if png:
            count = 0
            for name, content in tabletop.images(kit, faces, setter):
                _write(png / name, content)
                count += 1
            print(printable(f"Wrote {count} image{'s' * (count != 1)} in {png}."))
    warnings = warnings_for(kit, faces, setter)
    for warning in warnings[: limits.PROBLEMS]:
        print(warning, file=sys.stderr)
    if warnings[limits.PROBLEMS :]:
        print(f"… and {len(warnings) - limits.PROBLEMS} more warnings.", file=sys.stderr)


def _sizes(paper: str, size: str) -> tuple[Size, Size]:
    sheet, card = PAPERS.get(paper.strip().lower()), card_size(size)
    if not sheet:
        raise typer.BadParameter(f"write `a4` or `letter`, not `{printable(paper)}`", param_hint="--paper")
    if not card:
        allowed = f"{', '.join(CARDS)}, or WIDTHxHEIGHT with each from {SHORTEST_SIDE} to {LONGEST_SIDE} mm"
        raise typer.BadParameter(f"write one of {allowed}; not `{printable(size)}`", param_hint="--size")
    return sheet, card


def _unchanged(game: Game) -> Game:
    """For as many players, if the game takes that many without its house rules."""
    from interpreter import Game
    from rulesdsl import load

    assert game.rules.document.game.path
    rules = load(game.rules.document.game.path)
    try:
        return Game(rules, game.players)
    except RulesError:
        return Game(rules)


def _check_paths(pdf: Path | None, png: Path | None) -> None:
    if pdf and pdf.is_dir():
        fail(f"cannot write {pdf}: it is a folder; give a file's name")
    if pdf and pdf.suffix.lower() != ".pdf":
        fail(f"cannot write {pdf}: give a name that ends in `.pdf`")
    if pdf and not pdf.parent.is_dir():
        fail(f"cannot write {pdf}: there is no folder {pdf.parent}")
    if png and png.exists() and not png.is_dir():
        fail(f"cannot write in {png}: it is a file; give a folder's name")


def _write(path: Path, content: bytes) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with drafts.replacing(path) as file:
            file.write(content)
    except OSError as error:
        fail(f"cannot write {path}: {error.strerror}")
