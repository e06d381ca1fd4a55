"""Drives the interface as a person would, through Textual's pilot."""

import asyncio
import functools
import random
from contextlib import asynccontextmanager
from pathlib import Path

from textual._context import active_app
from textual._xterm_parser import XTermParser

from interpreter.match import Match, Setup
from tests.support.bundled import game_for
from tests.tui.app.svg import svg_of
from tui.app import TableApp
from tui.app.pointing import BACK, Pointer, Target

SMALL, LARGE = (80, 24), (140, 45)
_CALM_TURNS = 8
NAMES = ["Ada", "Ben", "Cleo", "Dev", "Esme", "Finn", "Gus", "Hana", "Ivo", "Jo"]
BAZAAR = Path(__file__).parent / "games" / "bazaar.yaml"


def in_a_loop(test):
    @functools.wraps(test)
    def run(*arguments, **fixtures):
        asyncio.run(test(*arguments, **fixtures))

    return run


async def until_idle(*_):
    """Returns once no message is waiting. The pilot's own guess, from CPU use, is wrong on a busy machine."""
    app, calm = active_app.get(), 0
    while calm < _CALM_TURNS and app.is_running and app.screen_stack:
        await asyncio.sleep(0)
        app.screen._on_timer_update()
        nodes = [app, *app.screen_stack, *app.screen.walk_children()]
        busy = any(node.message_queue_size for node in nodes if node.is_running) and not app._exit
        # Keys that wait for a busy screen may be waiting for the test itself.
        busy |= not (app.input_queue.is_idle or getattr(app.screen, "is_busy", False) or app._exit)
        calm = 0 if busy else calm + 1


def start(game, seats=(), seed=1, **settings):
    match = Match.start(Setup(str(game), seats=seats, seed=seed, **settings))
    match.pace = 0
    return match


def play_randomly(match, moves, seed=1):
    """Moves for whoever is asked, behind the interface's back."""
    chance = random.Random(seed)
    for _ in range(moves):
        if turn := match.view(None)["turn"]:
            with match.changing():
                move = chance.choice(match.view(turn["seat"])["moves"])["text"]
                match.saved.move(turn["seat"], move, person=True)
    return match


def in_mid_game(game, players=None, moves=5, seed=1, **settings):
    """A few moves in, with Ada to move against bots."""
    count = players or game_for(game).players
    match = start(game, ["you"] + ["normal"] * (count - 1), seed, names=NAMES[:count], **settings)
    chance = random.Random(seed)
    while len(match.record.steps) < moves + count or 0 not in match.saved.waiting:
        play_randomly(match, 1, chance.random())
        if match.view(None)["result"]:
            return in_mid_game(game, players, moves - 1, seed, **settings)
    for seat in match.saved.waiting[1:]:  # or a bot would answer at a time of its own choosing
        with match.changing():
            match.saved.move(seat, match.view(seat)["moves"][0]["text"], person=False)
    return match


class Person:
    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app
        self.now = 0.0  # when a burst arrives, by a clock that only the test moves

    @property
    def area(self):
        return next(screen.area for screen in reversed(self.app.screen_stack) if hasattr(screen, "area"))

    @property
    def view(self):
        return self.area.scene.view

    @property
    def text(self):
        """All that is on the screen."""
        return "\n".join(strip.text for strip in self.app.screen._compositor.render_strips())

    @property
    def picture(self):
        return svg_of(self.app.screen._compositor.render_strips())

    @property
    def words(self):
        return " ".join(self.text.replace("│", " ").split())

    async def until(self, condition):
        async with asyncio.timeout(60):
            while not condition():
                await asyncio.sleep(0.02)
        await self.pilot.pause()

    async def sees(self, words):
        try:
            await self.until(lambda: words in self.words)
        except TimeoutError:
            raise AssertionError(f"{words!r} never appeared on\n{self.text}") from None

    async def press(self, *keys):
        await self.pilot.press(*keys)

    async def burst(self, sent):
        """What a terminal sends, arriving in one read."""
        for event in XTermParser().feed(sent):
            event.time = self.now
            self.app.post_message(event)
        await self.pilot.pause()
        await self.until(lambda: self.app.input_queue.is_idle)

    async def type(self, text):
        await self.press("slash", *text, "enter")

    async def click(self, target):
        """Clicks a cell where the target is on top. A name alone is a place."""
        target = Target("place", target) if isinstance(target, str) else target
        canvas = self.area.felt if self.area.felt.region_of(target) else self.area.buttons
        canvas.bring_into_view(target)
        region, options = canvas.region_of(target), self.area.pointer.options
        for y in region.line_range:
            for x in region.column_range:
                under = [each for spot, each in reversed(canvas.spots) if spot.contains(x, y)]
                cards = [each for each in under if each.kind == "card"]
                is_covered = target.kind == "card" and cards[0] != target
                if (
                    not is_covered
                    and next(each for each in under if each == target or each in options) == target
                ):
                    await self.pilot.click(canvas, (x - canvas.scroll_offset.x, y - canvas.scroll_offset.y))
                    await self.pilot.pause(0)
                    return
        raise AssertionError(f"{target} is covered on\n{self.text}")

    async def click_on(self, words):
        """Clicks the lowest place where these words are, in the dialog if one is open."""
        # A button ignores clicks for the moment that it shows as pressed.
        await self.until(lambda: not self.app.screen.query("Button.-active"))
        frames = [frame.region for frame in self.app.screen.query("#frame")]
        found = [(line.index(words), y) for y, line in enumerate(self.text.split("\n")) if words in line]
        inside = [point for point in found if all(frame.contains(*point) for frame in frames)]
        assert inside, f"{words!r} is not on\n{self.text}"
        await self.pilot.click(offset=inside[-1])
        await self.pilot.pause()

    def way_to(self, move):
        return way_to(self.view, move, self.area._order)

    async def key_to(self, target):
        """Its number if it has one, and otherwise the arrows and Enter."""
        if key := self.area.scene.marks.keys.get(target):
            await self.press(key)
            return
        order = self.area._order
        ahead = (order.index(target) - order.index(self.area.cursor)) % len(order)
        arrows = ["right"] * ahead if 2 * ahead <= len(order) else ["left"] * (len(order) - ahead)
        await self.press(*arrows, "enter")


def way_to(view, text, first_picks=None):
    """The fewest picks that make a move, found by trying them."""
    move = next(move for move in view["moves"] if move["text"] == text)
    wanted = {
        Target("move", text),
        Target("action", move["action"]),
        *Pointer(view).targets_of(Target("move", text)),
    }
    ways = [[]]
    for way in ways:
        pointer = Pointer(view)
        for target in way:
            pointer.pick(target)
        for target in pointer.options if way else first_picks or pointer.options:
            made = pointer.completed_by(target) if target != BACK else None
            if made == move:
                return [*way, target]
            if target in wanted and not made:
                ways.append([*way, target])
    raise AssertionError(f"{text} cannot be made by pointing")


@asynccontextmanager
async def using(app, size=SMALL):
    async with app.run_test(size=size, notifications=True) as pilot:
        await pilot.pause()
        yield Person(pilot)


def seated_at(table, size=SMALL, **settings):
    return using(TableApp(table, **settings), size)
