"""Sizes each board to its pieces and to the paper."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from itertools import product
from typing import cast

from interpreter.contracts.view import PlaceView, ZoneView
from interpreter.engine.game import Game
from interpreter.knowledge.views.boards import describe_board, describe_spot
from interpreter.knowledge.views.phrases import title_of
from rulesdsl.model.declarations import Zone
from tui.kit.board_shapes import Drawing, Layer, drawing_of
from tui.kit.opening import Opening
from tui.kit.parts import Board, Component, Face, Shape
from tui.kit.sizes import Size, printable_area

_MOST_PAGES_EACH_WAY = 6
# The strip that names a page.
_LABEL = 6


def boards(game: Game, components: list[Component], paper: Size, card: Size) -> Iterator[Board]:
    opening, layout = Opening(game), game.program.layout
    zones, tokens = layout.model.zones.values(), _tokens(game, components)
    for zone in (each for each in zones if each.board and not each.board.base):
        on_it = [each for each in zones if each.board and each.board.base == zone.name]
        cell = card if opening.holds_cards(zone.name) else None
        owners = layout.zone_places[zone.name]
        for owner, places in owners.items():
            name, title = zone.name, title_of(zone)
            if len(owners) > 1:
                whose = game.phrasebook.field(zone.per.type, owner)
                name, title = f"{name}-{whose['value']}", f"{title} · {whose['title']}"
            draw = drawing_of(_layer(game, zone, owner), [_layer(game, each, owner) for each in on_it], cell)
            drawing, tiles, is_landscape = _fitted(draw, paper, is_for_cards=cell is not None)
            start = () if cell else _at_start(drawing, opening.fixed_faces(places), tokens)
            token = 0 if cell else drawing.token
            yield Board(name, title, drawing.size, tuple(drawing.shapes), tiles, is_landscape, token, start)


def _layer(game: Game, zone: Zone, owner: int) -> Layer:
    """As a view would have it, with nothing on it."""
    layout = game.program.layout
    look = "grid" if zone.is_grid else zone.look
    described = cast(ZoneView, {"name": zone.name, "look": look})
    describe_board(described, layout)
    places = []
    for number in layout.zone_places[zone.name][owner]:
        places.append(place := cast(PlaceView, {"name": layout.places[number].name}))
        describe_spot(place, number, layout, game.phrasebook)
        if label := layout.places[number].label:
            place["label"] = game.phrasebook.field(*label)
    return Layer(described, places)


def _tokens(game: Game, components: list[Component]) -> dict[int, Face]:
    """By the number of each face."""
    cards = dict.fromkeys(card.faces for card in game.program.layout.cards[1:])
    return {
        number: side
        for numbers, component in zip(cards, components, strict=True)
        for number, side in zip(numbers, component.sides, strict=True)
        if component.look == "piece"
    }


def _at_start(drawing: Drawing, piles: Sequence[list[int]], tokens: dict[int, Face]) -> tuple[Shape, ...]:
    shapes = []
    for ((x, y), (right, down)), pile in zip(drawing.stacks, piles, strict=False):
        faces = [tokens[number] for number in pile if number in tokens]
        step = drawing.token * min(1, 4 / max(len(faces) - 1, 1))
        for height, face in enumerate(faces):
            point = (x + right * step * height, y + down * step * height)
            shapes.append(Shape("token", (point,), (drawing.token, drawing.token), face=face))
    return tuple(shapes)


def _fitted(
    draw: Callable[[Size], Drawing], paper: Size, is_for_cards: bool
) -> tuple[Drawing, tuple[int, int], bool]:
    """On the fewest pages that leave its places large enough."""
    upright = printable_area(paper)
    areas = {False: upright, True: upright.turned}
    if not is_for_cards:
        areas = {turned: Size(area.width, area.height - _LABEL) for turned, area in areas.items()}
    tilings = list(product(range(1, _MOST_PAGES_EACH_WAY + 1), repeat=2))
    best = None
    for pages in sorted({across * down for across, down in tilings}):
        options = [
            (draw(Size(area.width * across, area.height * down)), (across, down), turned)
            for across, down in tilings
            if across * down == pages
            for turned, area in areas.items()
        ]
        best = max([*filter(None, [best]), *options], key=lambda option: round(option[0].fullness, 1))
        if best[0].fullness >= 1:
            break
    assert best
    return best
