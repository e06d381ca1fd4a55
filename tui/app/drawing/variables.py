"""Variables as the things that they stand for: counters on a card, and a stock of resources."""

from __future__ import annotations

from collections.abc import Sequence

from rich.cells import cell_len

from interpreter.contracts.view import CardView, VarView
from rulesdsl.diagnostics import printable
from tui.app.drawing.blocks import Block, beside, clip, flow, line
from tui.app.drawing.scene import Scene
from tui.app.themes import readable_on

_WIDEST_NAME = 12


def counter_color(scene: Scene, card: CardView, var: VarView) -> str:
    if "label" in var and "color" in var["label"]:
        return scene.palette.inked(var["label"]["color"])
    colors = scene.palette.counters
    return colors[card["vars"].index(var) % len(colors)]


def counter_words(scene: Scene, var: VarView) -> tuple[str, str]:
    """What it is, and how many. A flag has only its name."""
    name = var["title"] + (f" {var['label']['title']}" if "label" in var else "")
    return printable(name), "" if var["value"] is True else scene.wording.plain(var["text"])


def draw_counters(scene: Scene, card: CardView, room: int) -> Block:
    """Those that are not at nothing, with as much of each name as fits."""
    counters = [var for var in card.get("vars", []) if var["value"]]
    row = Block()
    for letters, dot in ((_WIDEST_NAME, "● "), (_WIDEST_NAME, ""), (3, ""), (1, "")) if counters else ():
        tokens = []
        for var in counters:
            name, value = counter_words(scene, var)
            if letters < _WIDEST_NAME:
                name = scene.wording.symbol(var["label"]) if "label" in var else name
            text = f"{name[:letters]}{value}" if letters == 1 else f"{name[:letters]} {value}".rstrip()
            style = scene.palette.style("#ffffff", counter_color(scene, card, var), True, True)
            tokens.append(line((clip(scene.wording.sign(dot) + text, room), style)))
        if (row := beside(tokens)).width <= room:
            return row
    while row.width > room:
        tokens.pop()
        row = beside([*tokens, line(("…", style))], 0)
    return row


def in_stocks(variables: Sequence[VarView]) -> list[list[VarView]]:
    """A variable's numbers for the members of a kind go together. Any other value is alone."""
    stocks: dict[object, list[VarView]] = {}
    for at, var in enumerate(variables):
        is_resource = "label" in var and type(var["value"]) is int
        stocks.setdefault((var["name"], var["title"]) if is_resource else at, []).append(var)
    return list(stocks.values())


def draw_stock(scene: Scene, stock: Sequence[VarView], width: int, title: str = "") -> Block:
    """A token in each member's colour, which is faint while there is none of it."""
    palette = scene.palette
    tokens = [line((title, palette.on_felt(palette.faint)))]
    for var in stock:
        member = var["label"]
        symbol = scene.wording.symbol(member)
        name = symbol if cell_len(symbol) <= 2 else clip(printable(member["title"]), _WIDEST_NAME)
        body = palette.painted(member["color"]) if "color" in member else palette.tabs[-1]
        style = (
            palette.style(readable_on(body), body, True) if var["value"] else palette.on_felt(palette.faint)
        )
        tokens.append(line((f" {name} {var['value']} ", style)))
    return flow(tokens, width)
