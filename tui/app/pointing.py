"""Narrows a seat's moves, one pointed-at argument at a time, until one move is left.

A wide action's moves are not listed. After each pick the table is asked for its next step, whose options
stand in for them.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Literal, NamedTuple

from interpreter.contracts.numbers import Run
from interpreter.contracts.view import ArgumentView, CardView, Line, MoveView, StepView, ViewData
from tui.app.dial import Dial

# An action with this few moves, none of them on the table, gets a button for each move.
_FEW_MOVES = 4


class Target(NamedTuple):
    """Something to point at. The kinds from "action" on are only ever among the buttons."""

    kind: Literal[
        "place", "card", "player", "box", "value", "action", "move", "back", "dial", "slide", "nudge"
    ]
    name: str  # of a score sheet's box: the members that it is for, with spaces between
    within: str = ""  # a card's place, a value's choice, or a dial's action
    counters: str = ""  # the variables that set a card apart from its copies


BACK = Target("back", "")
# A wide action's name, and the picks so far.
Words = tuple[str, ...]


def card_target(place: str, card: CardView) -> Target:
    name, counters = card["face"]["name"] if card["face"] else "", card.get("vars")
    return Target("card", name, place, repr([each["value"] for each in counters]) if counters else "")


@dataclass(frozen=True)
class _Route:
    """A move, and the targets still to be picked for it. Those of one group come in any order."""

    move: MoveView
    groups: tuple[tuple[Target, ...], ...]
    needs_confirming: bool
    # For an option of a wide action: the step that offers it. Then `move` has just that argument.
    step: StepView | None = None
    asked: tuple[ArgumentView, ...] = ()  # the arguments that the groups were made from

    def after(self, target: Target) -> _Route | None:
        if not self.groups or target not in self.groups[0]:
            return None
        rest = list(self.groups[0])
        rest.remove(target)
        groups = (tuple(rest), *self.groups[1:]) if rest else self.groups[1:]
        return replace(self, groups=groups)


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
        piles = {zone["name"] for zone in view["zones"] if zone["look"] in ("pile", "count")}
        self._stocks = {
            Target("place", place["name"])
            for place in view["places"]
            if place["zone"] in piles and place["owner"] is None and not place["parent"]
            if not any(card["visible"] for card in place["cards"][-1:])
        }
        self._on_boards = {place["name"] for place in view["places"] if "at" in place or "column" in place}
        # Dice that stand on a board are its pieces.
        self._dice = {
            (place["name"], card["face"]["name"])
            for place in view["places"]
            for card in place["cards"]
            if card["look"] == "die" and card["face"] and place["name"] not in self._on_boards
        }
        self._arguments: dict[Target, ArgumentView] = {}
        self.options: dict[Target, Line] = {}
        self.dials: dict[Target, Dial] = {}
        # A number stays as it was set, for one who comes back to it.
        self._dials: dict[tuple[Target, tuple[Run, ...]], Dial] = {}
        self._listed = self._without_dice(view["moves"])
        # For each wide action: how each target is written in it, and the table's answers so far.
        self._words: dict[str, dict[Target, str]] = {step["action"]: {} for step in view.get("wide", ())}
        self._answers: dict[Words, list[_Route]] = {}
        for step in view.get("wide", ()):
            self._answers[step["action"],] = self._routes_from(step)
        self._all = [*self._listed, *(route for routes in self._answers.values() for route in routes)]
        chosen = view["turn"] and view["turn"].get("chosen")
        # What this seat's answer points at, while others are still choosing.
        self.pending = [self._target(argument) for argument in chosen["args"]] if chosen else []
        self._hinted: list[_Route] = []
        self._may_finish = False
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
        may_finish = target.kind == "dial" or not self._only_selects()
        if target.kind == "dial":
            number = Target("value", self.dials[target].text, target.name)
            self.dials[target].typed = ""
            self._words[target.within][number] = number.name
            self._steps.append((Target("action", target.within), number))
        else:
            self._steps.append((target,))
        self._narrow()
        self._may_finish = may_finish and target.kind != "action"
        while target.kind == "action" and (forced := self._forced()):
            self._steps[-1] += (forced,)
            self._narrow()
        return None

    @property
    def wanted(self) -> list[Words]:
        """The steps to ask the table for. Until it has answered, `options` are out of date."""
        return [words for words in self._walks() if words not in self._answers]

    def learn(self, answers: dict[Words, StepView | None]) -> MoveView | None:
        """Takes the table's answers, with None for a refusal. Returns the move if that settles it."""
        may_finish = self._may_finish
        self._answers |= {words: self._routes_from(step) if step else [] for words, step in answers.items()}
        self._narrow()
        # The table may only have been out of reach, so it is asked again next time.
        if not self._routes:
            self._answers = {
                words: routes for words, routes in self._answers.items() if routes or len(words) == 1
            }
            self.back()
        elif may_finish and len(self._routes) == 1 and not (route := self._routes[0]).groups:
            return None if route.needs_confirming else route.move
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

    def suggest(self, remarks: dict[str, str], unlisted: Sequence[MoveView] = ()) -> None:
        """Offers just these moves, each with its remark, until the player goes back."""
        self.reset()
        self._hinted, self.dials = list(map(self._route, unlisted)), {}
        labels = {route.move["text"]: route.move["label"] for route in self._whole_moves()}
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
            if target not in on_table and (not by_action or target.kind in ("action", "move", "dial"))
        }

    def targets_of(self, button: Target) -> list[Target]:
        """What the move on a button points at."""
        move = self.move_of(button)
        return [self._target(argument) for argument in move["args"]] if move else []

    def move_of(self, button: Target) -> MoveView | None:
        return next((route.move for route in self._whole_moves() if _whole(route) == button), None)

    def title_of(self, action: str) -> str:
        return next((route.move["title"] for route in self._all if route.move["action"] == action), "")

    def _whole_moves(self) -> Iterator[_Route]:
        return (route for route in (*self._routes, *self._listed, *self._hinted) if not route.step)

    def unpick(self, target: Target) -> None:
        """Puts one pick down. Later ones are kept for as long as they still lead to a move."""
        steps = [step for step in self._steps if target not in step]
        self.reset()
        for step in steps:
            # Only the table can tell for a wide action, and `learn` drops what it refuses.
            if step[0] not in self.options and not any(self._walks([*self.picked, *step])):
                break
            self._steps.append(step)
            self._narrow()

    def restart_with(self, target: Target) -> bool:
        """Drops the picks in favour of another first pick, if it is one and does not make a move at once."""
        longer = (route for route in self._all if route.step or len(route.move["args"]) > 1)
        if not any(route.after(target) for route in longer):
            return False
        self._steps = [(target,)]
        self._narrow()
        return True

    def completed_by(self, target: Target) -> MoveView | None:
        """The move that picking this would make."""
        if target.kind == "move":
            return self.move_of(target)
        routes = _advance(self._routes, target)
        if len(routes) != 1 or routes[0].groups or routes[0].needs_confirming or routes[0].step:
            return None
        return None if self._only_selects() and not self._is_a_draw(target, routes[0]) else routes[0].move

    def _is_a_draw(self, target: Target, route: _Route) -> bool:
        """A shared face-down pile that is all that an action can point at is as good as its button."""
        return (
            target in self._stocks
            and sum(each.move["action"] == route.move["action"] for each in self._all) == 1
        )

    def _only_selects(self) -> bool:
        """A first click could have been meant for any of several actions."""
        return not self._steps and len(self._pointed_actions()) > 1

    def attempt(self, target: Target) -> str | None:
        """The text of the illegal move that a player must have meant by this, for the rules to explain."""
        if len(self._pointed_actions()) != 1 or _advance(self._routes, target):
            return None
        for route in self._routes:
            if route.step and route.move["args"]:
                name = self._written(target, route.move["args"][0]["type"])
                words = next(each for each in self._walks() if each[0] == route.move["action"])
                is_new = name and all(name != option["name"] for option in route.step["options"])
                return " ".join((*words, name or "")) if is_new else None
            # The rules can judge a move that lacks only its last pick, but none shorter.
            if route.step or [len(group) for group in route.groups] not in ([1], [1, 1]):
                continue
            arguments, at = route.move["args"], len(route.asked) - len(route.groups)
            if arguments[: at + 1] != list(route.asked[: at + 1]) or len(arguments) > at + 2:
                continue
            if name := self._written(target, arguments[at]["type"]):
                text = " ".join([route.move["action"], *(each["name"] for each in arguments[:at]), name])
                # Another player's copy of a card is written just as one's own is.
                return None if any(each.move["text"] == text for each in self._all) else text
        return None

    def named(self, text: str) -> Target | None:
        """The option that a player means by typing just its name."""
        typed = text.strip().casefold()
        for target in self.options:
            names = (
                [target.name, self._lone_faces.get(target.name, "")]
                if target.kind not in ("move", "dial")
                else []
            )
            if typed and typed in (name.casefold() for name in names):
                return target
        return None

    def towards(self, box: Target) -> Target | None:
        """The option that leads on to choosing a score sheet's box, if just one does."""
        members, found = box.name.split(), set()
        for route in (each for each in self._routes if each.groups):
            for head in (each for each in route.groups[0] if each.kind == "value" and each.name in members):
                is_all = all(each.name in members for group in route.groups for each in group)
                ways = [head, *[_whole(route)] * is_all, Target("action", route.move["action"])]
                found.update([each for each in ways if each in self.options][:1])
        return found.pop() if len(found) == 1 else None

    def question(self) -> str:
        """What is being chosen, once the player has begun."""
        if not self._steps:
            return "Hints, with your chance of winning. Pick one, or go back."
        open_routes = [route for route in self._routes if route.groups]
        if not open_routes:
            return "Confirm the move, or go back"
        titles = dict.fromkeys(route.move["title"] for route in open_routes)
        choices = dict.fromkeys(self._next_choice(route) for route in open_routes)
        left = {route.step["fewest"] if route.step else len(route.groups[0]) for route in open_routes}
        is_counted = len(left) == 1 and min(left) and (open_routes[0].needs_confirming or open_routes[0].step)
        more = f" ({min(left)} more)" if is_counted else ""
        return f"{' or '.join(titles)} – choose the {' or '.join(choices)}{more}"

    def _next_choice(self, route: _Route) -> str:
        if not route.move["args"]:
            return route.groups[0][0].name.replace("_", " ")
        choices = [choice for choice, _ in groupby(argument["choice"] for argument in route.asked)]
        return choices[-len(route.groups)].replace("_", " ")

    def _without_dice(self, moves: Sequence[MoveView]) -> list[_Route]:
        """A player points at where a piece goes. A die is asked for last, and only if several would do."""
        parted = [self._dice_apart(move["args"]) for move in moves]
        keys = [
            (move["action"], *map(self._target, rest)) for move, (rest, _) in zip(moves, parted, strict=True)
        ]
        alike = Counter(keys)
        return [
            self._route(move, rest + dice * (alike[key] > 1))
            for move, (rest, dice), key in zip(moves, parted, keys, strict=True)
        ]

    def _dice_apart(self, arguments: list[ArgumentView]) -> tuple[list[ArgumentView], list[ArgumentView]]:
        """Only a move with a later pick on a board says where a piece goes, and can do without dice."""
        if not any(each["type"] == "place" and each["name"] in self._on_boards for each in arguments[1:]):
            return arguments, []
        dice = [each for each in arguments if (each.get("place"), each["name"]) in self._dice]
        return [each for each in arguments if each not in dice], dice

    def _route(self, move: MoveView, asked: Sequence[ArgumentView] | None = None) -> _Route:
        asked = move["args"] if asked is None else asked
        for argument in asked:
            self._arguments.setdefault(self._target(argument), argument)
        groups = tuple(
            tuple(map(self._target, group)) for _, group in groupby(asked, lambda each: each["choice"])
        )
        return _Route(move, groups, any(len(group) > 1 for group in groups), asked=tuple(asked))

    def _routes_from(self, step: StepView) -> list[_Route]:
        action, routes = step["action"], [replace(self._route(move), groups=()) for move in step["moves"]]
        stand_in: MoveView = {"text": "", "action": action, "title": step["title"], "label": [], "args": []}
        for option in step["options"]:
            routes.append(replace(self._route({**stand_in, "args": [option]}), step=step))
            self._words.setdefault(action, {})[self._target(option)] = option["name"]
        dials = (Target("dial", numbers["choice"], action) for numbers in step["numbers"])
        return routes + [_Route(stand_in, ((dial,),), False, step) for dial in dials]

    def _walks(self, picked: Sequence[Target] | None = None) -> Iterator[Words]:
        """The picks, as each wide action that they could belong to would write them."""
        picked = self.picked if picked is None else picked
        for action, words in self._words.items():
            rest = [target for target in picked if target != Target("action", action)]
            if all(target in words for target in rest):
                yield action, *(words[target] for target in rest)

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
            if route.groups and route.groups[0][0].kind not in ("value", "dial")
        }

    def _forced(self) -> Target | None:
        """The only possible next pick, unless it would finish a move."""
        choices = [target for target in self.options if target != BACK]
        if len(choices) != 1 or choices[0].kind in ("move", "dial"):
            return None
        return choices[0] if all(route.groups for route in _advance(self._routes, choices[0])) else None

    def _narrow(self) -> None:
        self._may_finish = False
        if self.wanted:
            return
        self._routes = self._listed
        for target in self.picked:
            self._routes = _advance(self._routes, target)
        self._routes = self._routes + [route for words in self._walks() for route in self._answers[words]]
        self.options = self._next_options() if self._steps else self._first_options()
        dials = {
            Target("dial", numbers["choice"], route.move["action"]): numbers["runs"]
            for route in self._routes
            if route.step and not route.move["args"]
            for numbers in route.step["numbers"]
        }
        self.dials = {
            target: self._dials.setdefault((target, tuple(runs)), Dial(runs))
            for target, runs in dials.items()
        }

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
            if route.groups and route.groups[0][0].kind == "dial":
                options |= self._heads(route)
            elif not route.groups or (not on_table and not route.step and counts[action] <= _FEW_MOVES):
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
        prefix: Line = [{"text": f"{route.move['title']} "}]
        if route.groups and route.groups[0][0].kind == "dial":
            return {route.groups[0][0]: prefix}
        prefix = prefix if titled else []
        return {target: prefix + self._arguments[target]["text"] for target in (route.groups or [()])[0]}


def _whole(route: _Route) -> Target:
    return Target("move", route.move["text"])


def _advance(routes: list[_Route], target: Target) -> list[_Route]:
    if target.kind == "action":
        return [route for route in routes if route.move["action"] == target.name]
    return [after for route in routes if (after := route.after(target))]
