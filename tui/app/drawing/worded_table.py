"""A table of cards with text, where room goes first to the cards that a player has to read."""

from __future__ import annotations

from functools import cache
from typing import Literal, NamedTuple

from interpreter.contracts.view import PlaceView, ZoneView
from rulesdsl.diagnostics import printable
from tui.app.drawing.blocks import Block, above, beside, flow, line
from tui.app.drawing.places import draw_count, draw_place, draw_vars, draw_zone
from tui.app.drawing.scene import Scale, Scene
from tui.app.drawing.seats import draw_frame, draw_name
from tui.app.drawing.spreads import draw_market, draw_spread, is_market
from tui.app.pointing import Target

LINE, SMALL, MEDIUM, LARGE = Scale


class Plan(NamedTuple):
    hand: Scale
    in_play: Scale  # one's other rows
    shared: Scale
    others: Scale
    piles: Scale = LINE  # decks, discards, and hands that cannot be seen
    widest_chip: int = 30
    scrolls: bool = False


_PLANS = [
    Plan(LARGE, LARGE, LARGE, LARGE, SMALL),
    Plan(LARGE, MEDIUM, LARGE, MEDIUM),
    Plan(LARGE, MEDIUM, MEDIUM, MEDIUM),
    Plan(LARGE, SMALL, MEDIUM, SMALL),
    Plan(MEDIUM, MEDIUM, MEDIUM, MEDIUM),
    Plan(MEDIUM, SMALL, MEDIUM, SMALL),
    Plan(MEDIUM, LINE, MEDIUM, LINE),
    Plan(MEDIUM, LINE, SMALL, LINE),
    Plan(SMALL, SMALL, SMALL, SMALL),
    Plan(MEDIUM, LINE, LINE, LINE),
    Plan(MEDIUM, LINE, LINE, LINE, widest_chip=19),
    Plan(SMALL, LINE, LINE, LINE),
    Plan(SMALL, LINE, LINE, LINE, widest_chip=19),
    Plan(SMALL, LINE, LINE, LINE, widest_chip=15),
    Plan(LINE, LINE, LINE, LINE, widest_chip=19),
    Plan(LINE, LINE, LINE, LINE, widest_chip=15),
    Plan(LINE, LINE, LINE, LINE, widest_chip=15, scrolls=True),
]


class WordedTable:
    def __init__(self, scene: Scene, width: int, height: int) -> None:
        self.scene, self.width, self.height = scene, width, height
        self.own, players = scene.view["seat"], scene.view["players"]
        first = 0 if self.own is None else self.own + 1
        self.others = [seat for at in range(players) if (seat := (first + at) % players) != self.own]
        self.plans = _PLANS
        if not any(is_market(scene, zone) for zone in scene.shared_zones()):
            # Then the cards in play are what the game is about.
            self.plans = sorted(_PLANS, key=lambda plan: -min(plan.in_play, MEDIUM))
        elif height <= 24:
            # A market of tiles would have to change its shape as soon as a card was played.
            self.plans = [plan for plan in _PLANS if plan.shared is not SMALL]
        self.seats, self.shared, self.frame = cache(self._seats), cache(self._shared), cache(self._frame)

    def build(self, plan: Plan) -> Block:
        if plan.scrolls:
            return WordedTable(self.scene, self.width - 1, self.height).build(plan._replace(scrolls=False))
        parts = [self.seats(plan.others, plan.piles), self.shared(plan.shared, plan.piles, plan.widest_chip)]
        if self.own is not None:
            parts.append(self.frame(self.own, plan.hand, plan.in_play, plan.piles, self.width))
        spare = self.height - sum(part.height for part in parts)
        return above(parts, int(spare >= 2), centred=True)

    def _is_to_be_read(self, place: PlaceView) -> bool:
        zone = self.scene.zones[place["zone"]]
        is_spread = zone["look"] not in ("pile", "count") or zone["holds"] == 1
        return is_spread and any(card["visible"] for card in place["cards"])

    def _seats(self, scale: Scale, piles: Scale) -> Block:
        if scale is LINE:
            return above(self._strip(seat, at % 2 == 0) for at, seat in enumerate(self.others))
        across = max(1, min(len(self.others), self.width // 45))
        frames = [self.frame(seat, scale, scale, piles, self.width // across) for seat in self.others]
        return flow(frames, self.width, 0)

    def _strip(self, seat: int, is_striped: bool) -> Block:
        """A seat without a frame."""
        scene = self.scene.on_ground(self.scene.palette.stripe) if is_striped else self.scene
        name = draw_name(scene, seat)
        room = self.width - (name.width if self.width > 60 else 2)
        places = sorted(scene.owned_by(seat), key=self._is_to_be_read)
        parts = draw_vars(scene, scene.seat_vars[seat], room)
        parts += [self._brief(scene, place, room, "visible") for place in places]
        strip = Block(self.width)
        body = flow(parts if self.width > 60 else [name, *parts], room, 2)
        for y in range(max(1, body.height)):
            strip.write(0, y, " " * self.width, scene.palette.on_felt())
        strip.put(0, 0, name if self.width > 60 else Block())
        strip.put(name.width if self.width > 60 else 0, 0, body)
        return strip

    def _brief(self, scene: Scene, place: PlaceView, width: int, key: Literal["face", "visible"]) -> Block:
        """The cards are only counted, unless one of them is known or, where room is short, in sight."""
        is_bare = not (scene.attached[place["name"]] or scene.place_vars[place["name"]] or place["status"])
        shown = place["cards"][-1:] if scene.zones[place["zone"]]["look"] == "pile" else place["cards"]
        if is_bare and not any(card[key] for card in shown):
            return draw_count(scene, place)
        return draw_place(scene, place, LINE, width)

    def _place(self, place: PlaceView, scale: Scale, piles: Scale, width: int) -> Block:
        scale = scale if self._is_to_be_read(place) else piles
        if scale is LINE:
            return self._brief(self.scene, place, width, "face" if self.height > 24 else "visible")
        return draw_place(self.scene, place, scale, width)

    def _frame(self, seat: int, hand: Scale, in_play: Scale, piles: Scale, width: int) -> Block:
        scene, room, places = self.scene, width - 2, self.scene.owned_by(seat)
        hands = [place for place in places if seat == self.own and self._is_a_hand(place)]
        rows = [place for place in places if self._is_to_be_read(place) and place not in hands]
        lesser = [self._place(each, piles, piles, room) for each in places if each not in hands + rows]
        blocks = [self._place(place, in_play, piles, room) for place in rows]
        titled = len(hands) > 1 or (bool(rows) and in_play is not LINE)
        blocks += [self._hand(place, hand, room, titled) for place in hands]
        # The lower edge takes what it can, and the rest goes inside.
        edge: list[Block] = []
        inside: list[Block] = []
        for block in [*draw_vars(scene, scene.seat_vars[seat], room), *lesser]:
            fits = block.height == 1 and beside([*edge, block], 2).width <= width - 5
            (edge if fits else inside).append(block)
        cards = flow([*inside, *blocks] if piles is LINE else [*blocks, *inside], room, 2).reserve(room)
        return draw_frame(scene, seat, cards, beside(edge, 2), (width, cards.height + 2))

    def _is_a_hand(self, place: PlaceView) -> bool:
        return self._is_to_be_read(place) and not self.scene.zones[place["zone"]]["ordered"]

    def _hand(self, place: PlaceView, scale: Scale, width: int, titled: bool) -> Block:
        """It needs no title if it has the only whole cards in the frame."""
        scene = self.scene
        if titled or scale is LINE or scene.attached[place["name"]] or scene.place_vars[place["name"]]:
            return draw_place(scene, place, scale, width).reserve(width)
        block = draw_spread(scene, place, scale, width)
        block.target = Target("place", place["name"])
        return beside([block]).reserve(width)

    def _shared(self, scale: Scale, piles: Scale, widest_chip: int) -> Block:
        scene, width = self.scene, self.width
        blocks = [self._zone(zone, scale, piles, widest_chip) for zone in scene.shared_zones()]
        blocks += draw_vars(scene, scene.seat_vars[None], width)
        tall = [each for each in blocks if each.height > 1 or 2 * each.width > width]
        short = [each for each in blocks if not any(each is other for other in tall)]
        return above([flow(tall, width, 2, centred=True), flow(short, width, 2, centred=True)], centred=True)

    def _zone(self, zone: ZoneView, scale: Scale, piles: Scale, widest_chip: int) -> Block:
        scene = self.scene
        places = scene.spreads_in(zone["name"])
        if len(places) == 1:
            return self._place(places[0], scale, piles, self.width)
        if not is_market(scene, zone):
            return draw_zone(scene, zone, scale, self.width)
        title = line((printable(zone["title"])[: self.width], scene.palette.on_felt(scene.palette.faint)))
        market = draw_market(scene, zone, scale, self.width, widest_chip)
        return above([title, market]) if self.height > 24 else market
