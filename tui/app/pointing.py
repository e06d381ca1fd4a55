"""Narrows a seat's moves, one pointed-at argument at a time, until one move is left."""

from __future__ import annotations

from collections import Counter
from collections.abc import Container
from dataclasses import dataclass
from itertools import groupby
from typing import Literal, NamedTuple

from interpreter.contracts.view import ArgumentView, CardView, Line, MoveView, ViewData

# An action with this few moves, none of them on the table, gets a button for each move.
_FEW_MOVES = 4


class Target(NamedTuple):
    """Something to point at. The last three kinds are only ever buttons."""

    kind: Literal["place", "card", "player", "value", "action", "move", "back"]
    name: str
    within: str = ""  # a card's place, or a value's choice
    counters: str = ""  # the variables that set a card apart from its copies


BACK = Target("back", "")


def card_target(place: str, card: CardView) -> Target:
    name, counters = card["face"]["name"] if card["face"] else "", card.get("vars")
    return Target("card", name, place, repr([each["value"] for each in counters]) if counters else "")


@dataclass(frozen=True)
class _Route:
    """A move, and the targets still to be picked for it. Those of one group come in any order."""

    move: MoveView
    groups: tuple[tuple[Target, ...], ...]
    needs_confirming: bool

    def after(self, target: Target) -> _Route | None:
        if not self.groups or target not in self.groups[0]:
            return None
        rest = list(self.groups[0])
        rest.remove(target)
        groups = (tuple(rest), *self.groups[1:]) if rest else self.groups[1:]
        return _Route(self.move, groups, self.needs_confirming)


class Pointer:
    """What has been picked so far, and what can be picked next."""

    def __init__(self, view: ViewData) -> None:
        self._lone = {place["name"] for place in view["places"] if len(place["cards"]) == 1}
        self._lone_faces = {
            place["name"]: face["name"]
            for place in view["places"]
            if place["name"] in self._lone and (face := place["cards"][0]["face"])
        }
        self._cards = {place["name"]: place["cards"] for place in view["places"]}
        self._arguments: dict[Target, ArgumentView] = {}
        self.options: dict[Target, Line] = {}
        self._all = [self._route(move) for move in view["moves"]]
        self._steps: list[tuple[Target, ...]] = []  # what each act of the player picked
        self._narrow()

    @property
    def picked(self) -> list[Target]:
        return [target for step in self._steps for target in step]

    def pick(self, target: Target) -> MoveView | None:
        """Takes one of `options`, and returns the move if that settles it."""
        if move := self.completed_by(target):
            return move
        if target == BACK:
            self.back()
            return None
        self._steps.append((target,))
        self._narrow()
        while target.kind == "action" and (forced := self._forced()):
            self._steps[-1] += (forced,)
            self._narrow()
        return None

    @property
    def has_begun(self) -> bool:
        return BACK in self.options

    def back(self) -> None:
        del self._steps[-1:]
        self._narrow()

    def reset(self) -> None:
        self._steps = []
        self._narrow()

    def suggest(self, remarks: dict[str, str]) -> None:
        """Offers just these moves, each with its remark, until the player goes back."""
        self.reset()
        labels = {route.move["text"]: route.move["label"] for route in self._all}
        self.options = {
            Target("move", text): [*labels[text], {"text": remark}]
            for text, remark in remarks.items()
            if text in labels
        }
        self.options[BACK] = [{"text": "Back"}]

    def buttons(self, on_table: Container[Target]) -> dict[Target, Line]:
        """The options that need one. Where each action has a button, the rest wait behind those."""
        by_action = not self.has_begun and len(self._pointed_actions()) > 1
        return {
            target: label
            for target, label in self.options.items()
            if target not in on_table and (not by_action or target.kind in ("action", "move"))
        }

    def targets_of(self, button: Target) -> list[Target]:
        """What the move on a button points at."""
        routes = [route for route in self._all if _whole(route) == button]
        return [target for route in routes for group in route.groups for target in group]

    def unpick(self, target: Target) -> None:
        """Puts one pick down. Later ones are kept for as long as they still lead to a move."""
        steps = [step for step in self._steps if target not in step]
        self.reset()
        for step in steps:
            if step[0] not in self.options:
                break
            self._steps.append(step)
            self._narrow()

    def restart_with(self, target: Target) -> bool:
        """Drops the picks in favour of another first pick, if it is one and does not make a move at once."""
        if not any(len(route.move["args"]) > 1 and route.after(target) for route in self._all):
            return False
        self._steps = [(target,)]
        self._narrow()
        return True

    def completed_by(self, target: Target) -> MoveView | None:
        """The move that picking this would make."""
        if target.kind == "move":
            return next(route.move for route in self._routes if route.move["text"] == target.name)
        routes = _advance(self._routes, target)
        if len(routes) != 1 or routes[0].groups or routes[0].needs_confirming:
            return None
        # A first click could have been meant for any of several actions, so it only selects.
        if not self._steps and len(self._pointed_actions()) > 1:
            return None
        return routes[0].move

    def attempt(self, target: Target) -> str | None:
        """The text of the illegal move that a player must have meant by this, for the rules to explain."""
        if len(self._pointed_actions()) != 1 or _advance(self._routes, target):
            return None
        for route in self._routes:
            # The rules can judge a move that lacks only its last pick, but none shorter.
            if [len(group) for group in route.groups] not in ([1], [1, 1]):
                continue
            arguments = route.move["args"]
            at = len(arguments) - len(route.groups)
            if name := self._written(target, arguments[at]["type"]):
                text = " ".join([route.move["action"], *(each["name"] for each in arguments[:at]), name])
                # Another player's copy of a card is written just as one's own is.
                return None if any(each.move["text"] == text for each in self._all) else text
        return None

    def named(self, text: str) -> Target | None:
        """The option that a player means by typing just its name."""
        typed = text.strip().casefold()
        for target in self.options:
            names = [target.name, self._lone_faces.get(target.name, "")] if target.kind != "move" else []
            if typed and typed in (name.casefold() for name in names):
                return target
        return None

    def question(self) -> str:
        """What is being chosen, once the player has begun."""
        if not self._steps:
            return "Hints, with your chance of winning. Pick one, or go back."
        open_routes = [route for route in self._routes if route.groups]
        if not open_routes:
            return "Confirm the move, or go back"
        titles = dict.fromkeys(route.move["title"] for route in open_routes)
        choices = dict.fromkeys(self._next_choice(route) for route in open_routes)
        left = {len(route.groups[0]) for route in open_routes}
        more = f" ({min(left)} more)" if len(left) == 1 and open_routes[0].needs_confirming else ""
        return f"{' or '.join(titles)} – choose the {' or '.join(choices)}{more}"

    def _next_choice(self, route: _Route) -> str:
        choices = [choice for choice, _ in groupby(argument["choice"] for argument in route.move["args"])]
        return choices[-len(route.groups)].replace("_", " ")

    def _route(self, move: MoveView) -> _Route:
        for argument in move["args"]:
            self._arguments.setdefault(self._target(argument), argument)
        groups = tuple(
            tuple(map(self._target, group)) for _, group in groupby(move["args"], lambda each: each["choice"])
        )
        return _Route(move, groups, any(len(group) > 1 for group in groups))

    def _target(self, argument: ArgumentView) -> Target:
        place = argument.get("place", "")
        match argument["type"]:
            case "place":
                return Target("place", place or argument["name"])
            case "card" if place in self._lone:
                # A place's only card and the place itself are one thing on the screen.
                return Target("place", place)
            case "card" if "index" in argument:
                return card_target(place, self._cards[place][argument["index"]])
            case "card":
                return Target("card", argument["name"], place)
            case "player":
                return Target("player", argument["name"])
        return Target("value", argument["name"], argument["choice"])

    def _written(self, target: Target, wanted: str) -> str | None:
        if wanted == target.kind:
            return target.name
        if wanted == "place" and target.kind == "card":
            return target.within
        return self._lone_faces.get(target.name) if (wanted, target.kind) == ("card", "place") else None

    def _pointed_actions(self) -> set[str]:
        return {
            route.move["action"]
            for route in self._routes
            if route.groups and route.groups[0][0].kind != "value"
        }

    def _forced(self) -> Target | None:
        """The only possible next pick, unless it would finish a move."""
        choices = [target for target in self.options if target != BACK]
        if len(choices) != 1 or choices[0].kind == "move":
            return None
        return choices[0] if all(route.groups for route in _advance(self._routes, choices[0])) else None

    def _narrow(self) -> None:
        self._routes = self._all
        for target in self.picked:
            self._routes = _advance(self._routes, target)
        self.options = self._next_options() if self._steps else self._first_options()

    def _next_options(self) -> dict[Target, Line]:
        options = {_whole(route): route.move["label"] for route in self._routes if not route.groups}
        for route in self._routes:
            options |= self._heads(route)
        return options | {BACK: [{"text": "Back"}]}

    def _first_options(self) -> dict[Target, Line]:
        options: dict[Target, Line] = {}
        counts = Counter(route.move["action"] for route in self._routes)
        pointed = self._pointed_actions()
        valued = {route.move["action"] for route in self._routes if route.groups} - pointed
        for route in self._routes:
            action = route.move["action"]
            on_table = any(argument["type"] != "value" for argument in route.move["args"])
            if not route.groups or (not on_table and counts[action] <= _FEW_MOVES):
                options[_whole(route)] = route.move["label"]
            elif action in pointed:
                options |= self._heads(route)
                if len(pointed) > 1:
                    options[Target("action", action)] = [{"text": route.move["title"]}]
            elif len(valued) == 1 and not pointed:
                options |= self._heads(route, titled=True)
            else:
                options[Target("action", action)] = [{"text": route.move["title"]}]
        return options

    def _heads(self, route: _Route, titled: bool = False) -> dict[Target, Line]:
        prefix: Line = [{"text": f"{route.move['title']} "}] if titled else []
        return {target: prefix + self._arguments[target]["text"] for target in (route.groups or [()])[0]}


def _whole(route: _Route) -> Target:
    return Target("move", route.move["text"])


def _advance(routes: list[_Route], target: Target) -> list[_Route]:
    if target.kind == "action":
        return [route for route in routes if route.move["action"] == target.name]
    return [after for route in routes if (after := route.after(target))]
