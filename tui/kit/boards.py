"""Sizes each board to its pieces and to the paper."""

from __future__ import annotations

import random
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import product

from interpreter.contracts.view import PlaceView, ViewData, ZoneView
from interpreter.engine.game import Game
from interpreter.knowledge.watched import Watched
from rulesdsl import RulesError
from tui.kit.board_shapes import Drawing, drawing_of
from tui.kit.parts import Board, Component, Face, Shape
from tui.kit.sizes import Size, printable_area

MOST_PAGES = 36
_SEEDS = (1, 2, 3)
_MOVES_TRIED = 100
# The strip that names a page.
_LABEL = 6


class Opening:
    """How games begin. That is all there is to say what a board is for."""

    def __init__(self, game: Game) -> None:
        self.game = game

    @cached_property
    def view(self) -> ViewData:
        return Watched(self.game, _SEEDS[0]).view(0)

    def fixed_cards(self, places: list[PlaceView]) -> list[list[str]]:
        """The faces that start on each place, or nothing if that is left to chance."""
        numbers = [self.game.program.layout.place_numbers[place["name"]] for place in places]
        starts = [
            [[position.faces[card] for card in position.piles[number]] for number in numbers]
            for position in (watched.position for watched in self._games)
        ]
        faces = self.game.program.layout.faces
        is_fixed = all(start == starts[0] for start in starts)
        return [[faces[face].name for face in pile] for pile in starts[0]] if is_fixed else []

    @cached_property
    def _games(self) -> list[Watched]:
        return [Watched(self.game, seed) for seed in _SEEDS]

    def holds_cards(self, zone: str) -> bool:
        """As against pieces. With both in the box, a few random moves show which go there."""
        layout = self.game.program.layout
        if "card" not in layout.looks:
            return False
        watched, chooser = Watched(self.game, _SEEDS[0]), random.Random(0)
        for _ in range(_MOVES_TRIED):
            piles, faces = watched.position.piles, watched.position.faces
            there = [faces[card] for place in layout.places_of(zone) for card in piles[place]]
            if there or watched.result:
                return any(layout.faces[face].group.look == "card" for face in there)
            try:
                watched.apply(chooser.choice(watched.legal_moves()))
            except RulesError:
                break
        return False


def boards(opening: Opening, components: list[Component], paper: Size, card: Size) -> Iterator[Board]:
    view, layout = opening.view, opening.game.program.layout
    places: dict[str, list[PlaceView]] = defaultdict(list)
    for place in view["places"]:
        places[place["zone"]].append(place)
    tokens = _tokens(opening.game, components)
    for zone in view["zones"]:
        if not _is_a_board(zone) or "of" in zone.get("board", {}):
            continue
        on_it = [each for each in view["zones"] if each.get("board", {}).get("of") == zone["name"]]
        cell = card if opening.holds_cards(zone["name"]) else None
        owners = dict.fromkeys(place["name"].rpartition(".")[0] for place in places[zone["name"]])
        for owner in owners:
            own = _of_owner(places, zone, owner, len(owners))
            extras = [(each, _of_owner(places, each, owner, len(owners))) for each in on_it]
            title = " · ".join(filter(None, [zone["title"], _owner_title(own[0]) * (len(owners) > 1)]))
            draw = drawing_of(zone, own, extras, cell)
            drawing, tiles, is_landscape = _fitted(draw, paper, is_for_cards=cell is not None)
            name = "-".join(filter(None, [zone["name"], owner.partition(".")[0] * (len(owners) > 1)]))
            is_seen = all(layout.is_open[layout.place_numbers[place["name"]]] for place in own)
            start = _at_start(drawing, own, opening.fixed_cards(own), tokens) if is_seen and not cell else ()
            token = 0 if cell else drawing.token
            yield Board(name, title, drawing.size, tuple(drawing.shapes), tiles, is_landscape, token, start)


def has_boards(game: Game) -> bool:
    return any(zone.is_grid or getattr(zone, "board", None) for zone in game.rules.model.zones.values())


def _is_a_board(zone: ZoneView) -> bool:
    return "board" in zone or zone["look"] == "grid"


def _of_owner(places: dict[str, list[PlaceView]], zone: ZoneView, owner: str, owners: int) -> list[PlaceView]:
    first = owner.partition(".")[0]
    return [each for each in places[zone["name"]] if owners == 1 or each["name"].partition(".")[0] == first]


def _owner_title(place: PlaceView) -> str:
    if place["owner"] is not None:
        return f"Player {place['owner'] + 1}"
    return place["label"]["title"] if "label" in place else place["parent"] or ""


def _tokens(game: Game, components: list[Component]) -> dict[str, Face]:
    """By the name of each face."""
    layout = game.program.layout
    cards = dict.fromkeys(card.faces for card in layout.cards[1:])
    return {
        layout.faces[number].name: side
        for numbers, component in zip(cards, components, strict=True)
        for number, side in zip(numbers, component.sides, strict=True)
        if component.look == "piece"
    }


def _at_start(
    drawing: Drawing, places: list[PlaceView], piles: list[list[str]], tokens: dict[str, Face]
) -> tuple[Shape, ...]:
    shapes = []
    for place, pile in zip(places, piles, strict=False):
        (x, y), (right, down) = drawing.stacks[place["name"]]
        faces = [tokens[name] for name in pile if name in tokens]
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
    tilings = [
        each for each in product(range(1, MOST_PAGES + 1), repeat=2) if each[0] * each[1] <= MOST_PAGES
    ]
    best = None
    for pages in range(1, MOST_PAGES + 1):
        options = [
            (draw(Size(area.width * across, area.height * down)), (across, down), turned)
            for across, down in tilings
            if across * down == pages and max(across, down) <= 6
            for turned, area in areas.items()
        ]
        best = max([*filter(None, [best]), *options], key=lambda option: round(option[0].fullness, 1))
        if best[0].fullness >= 1:
            break
    assert best
    return best
