"""Every built-in operation and command: its record and its meaning.

The checker, the optimiser, the fuel pass and the reference back end know a built-in only by its record. So a
new one is an entry here and its native form, in `interpreter/backends/native/forms.py`.
"""

from __future__ import annotations

import operator
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import Enum
from typing import Any

from rulesdsl import digests, faults, limits, sizes
from rulesdsl.faults import Fault
from rulesdsl.model import geometry, melds, routes
from rulesdsl.model.types import (
    ANY,
    CARD,
    CARD_NAME,
    CARDS,
    DEMAND,
    DIRECTION,
    FLAG,
    NONE,
    NUMBER,
    PATTERN,
    PLACE,
    PLACES,
    PLAYER,
    PLAYERS,
    Type,
    list_of,
)

Items = tuple[Any, ...]
# Work is paid for in fuel. A simple operation takes one unit, and this many make one of the limit's steps.
STEP = 10
FUEL_FOR_A_MOVE = limits.STEPS_IN_A_MOVE * STEP
# Copying or searching a list no longer than this costs nothing at run time.
SHORT_LIST = 64
_LEAST_NUMBER = -limits.LARGEST_NUMBER - 1

# How a rule file writes it: `name(x)`, `x.name`, or only through syntax that the checker translates.
Written = Enum("Written", "FUNCTION ATTRIBUTE OTHERWISE")
# What its meaning is given before the arguments: nothing, the layout, the layout's geometry, or the position.
# One that reads the layout is always looked up in a table, and so needs no native form.
Reads = Enum("Reads", "NOTHING LAYOUT GRIDS PLAY FUEL")
Fails = Enum("Fails", "NEVER PAST_A_LIMIT SOMETIMES")
# What its result is made of, which bounds a list's length and items. The last three never hold an item twice.
Gives = Enum("Gives", "OTHER ONE_OF_FIRST SOME_OF_FIRST ITS_ARGUMENTS BOTH_LISTS CARDS SQUARES NUMBERS")


@dataclass(frozen=True)
class Cost:
    """In fuel: for each use, and for each item of the result. `walks` if longer lists take longer."""

    once: int
    each: int
    walks: bool


@dataclass(frozen=True, eq=False, repr=False)
class Builtin:
    name: str
    written: Written
    parameters: Mapping[str, Type]
    result: Type
    reads: Reads
    fails: Fails
    cost: Cost
    gives: Gives
    meaning: Callable[..., Any]

    def __post_init__(self) -> None:
        BUILTINS[self.name] = self


BUILTINS: dict[str, Builtin] = {}

_FUNCTION, _ATTRIBUTE, _SYNTAX = Written
_PURE, _LAYOUT, _GRIDS, _PLAY, _FUEL = Reads
_SAFE, _LIMITED, _RISKY = Fails
_OTHER, _ONE, _SOME, _ARGUMENTS, _BOTH, _CARDS, _SQUARES, _NUMBERS = Gives
_QUICK, _WALKS, _BUILDS, _MAPS = Cost(1, 0, False), Cost(1, 0, True), Cost(1, STEP, True), Cost(1, 100, False)
_LIST, _LINES = list_of(ANY), list_of(PLACES)
_ONE_LIST, _TWO_LISTS = {"list": _LIST}, {"left": _LIST, "right": _LIST}
_TWO_NUMBERS, _AT = {"left": NUMBER, "right": NUMBER}, {"list": _LIST, "position": ANY}


def _checked(number: int) -> int:
    if not _LEAST_NUMBER <= number <= limits.LARGEST_NUMBER:
        raise Fault("limit", f"this number is past the limit of {limits.LARGEST_NUMBER:,}")
    return number


def _divisor(number: int) -> int:
    if not number:
        raise Fault("divide-by-zero", "this divides by zero")
    return number


def _item(items: Items, index: int) -> Any:
    if not -len(items) <= index < len(items):
        message = f"there is no position {index} in this list of {len(items)}"
        raise Fault("no-such-item", message, "positions count from 0")
    return items[index]


def _range(start: int, stop: int) -> Items:
    if stop - start > limits.LIST_ITEMS:
        raise faults.too_long()
    return tuple(range(_checked(start), _checked(stop - 1) + 1)) if start < stop else ()


def _without(items: Items, unwanted: Items) -> Items:
    keys = sizes.keys_of((*items, *unwanted))
    dropped = set(keys[len(items) :])
    return tuple([each for each, key in zip(items, keys, strict=False) if key not in dropped])


def _deeper(depth: int) -> int:
    if depth >= limits.RECURSION_DEPTH:
        raise faults.too_deep("procedures and actions")
    return depth + 1


def _charge(position: Any, items: Items, price: int) -> Items:
    position.spend(price * len(items))
    return items


def _charge_if_long(position: Any, items: Items) -> Items:
    if len(items) > limits.LIST_ITEMS:
        raise faults.too_long()
    return _charge(position, items, STEP) if len(items) > SHORT_LIST else items


def _charge_whole(position: Any, items: Items, list_price: int, item_price: int) -> Items:
    lists, leaves = sizes.census(items)
    position.spend((lists * list_price + leaves * item_price) // 100)
    return items


def _above(position: Any, card: int) -> Items:
    pile: Items = position.piles[position.places[card]]
    return pile[pile.index(card) + 1 :] if card else ()


def _slide(position: Any, square: int, pattern: geometry.Pattern) -> Items:
    reached = set()
    for path in position.layout.geometry.paths(square, pattern):
        for each in path:
            reached.add(each)
            if position.piles[each]:
                break
    return tuple(sorted(reached))


def _line_length(position: Any, square: int) -> int:
    faces, tops, longest = position.faces, position.tops, 0
    for rays in position.layout.geometry.axes(square) if tops[square] else ():
        length = 1
        for ray in rays:
            for other in ray:
                if faces[tops[other]] != faces[tops[square]]:
                    break
                length += 1
        longest = max(longest, length)
    return longest


def _longest_route(position: Any, places: Items, lengths: Items, stops: Items) -> int:
    return _checked(routes.longest_route(position, places, lengths, stops))


def _method(name: str) -> Callable[..., Any]:
    return lambda owner, *arguments: getattr(owner, name)(*arguments)


def _comparison(name: str, cost: Cost) -> Builtin:
    sides = {"left": ANY, "right": ANY}
    return Builtin(name, _SYNTAX, sides, FLAG, _PURE, _SAFE, cost, _OTHER, getattr(operator, name))


def _arithmetic(name: str, fails: Fails, meaning: Callable[[int, int], int]) -> Builtin:
    cost = _QUICK if fails is _SAFE else Cost(3, 0, False)
    return Builtin(name, _SYNTAX, _TWO_NUMBERS, NUMBER, _PURE, fails, cost, _OTHER, meaning)


def _command(name: str, **parameters: Type) -> Builtin:
    """Its meaning is the position's method of that name, which a watched game extends."""
    return Builtin(
        name, _SYNTAX, parameters, NONE, _PLAY, _RISKY, Cost(20 * STEP, 0, True), _OTHER, _method(name)
    )


# fmt: off
NOT = Builtin("not", _SYNTAX, {"flag": FLAG}, FLAG, _PURE, _SAFE, _QUICK, _OTHER, operator.not_)
TRUTH = Builtin("truth", _SYNTAX, {"value": ANY}, FLAG, _PURE, _SAFE, _QUICK, _OTHER, bool)
EQ, NE = (_comparison(name, _WALKS) for name in ("eq", "ne"))
LT, LE, GT, GE = (_comparison(name, _QUICK) for name in ("lt", "le", "gt", "ge"))

# A sum may pass the limit on numbers on its way to a result. `checked` stands wherever a number is kept.
ADD, SUBTRACT = _arithmetic("add", _SAFE, operator.add), _arithmetic("subtract", _SAFE, operator.sub)
MULTIPLY = _arithmetic("multiply", _LIMITED, lambda left, right: _checked(left * right))
DIVIDE = _arithmetic("divide", _RISKY, lambda left, right: left // _divisor(right))
REMAINDER = _arithmetic("remainder", _RISKY, lambda left, right: left % _divisor(right))
ABS = Builtin("abs", _FUNCTION, {"number": NUMBER}, NUMBER, _PURE, _SAFE, _QUICK, _OTHER, abs)
CHECKED = Builtin("checked", _SYNTAX, {"number": NUMBER}, NUMBER, _PURE, _LIMITED, _QUICK, _OTHER, _checked)

LIST = Builtin("list", _SYNTAX, {}, _LIST, _PURE, _SAFE, _WALKS, _ARGUMENTS, lambda *items: items)
JOIN = Builtin("join", _SYNTAX, _TWO_LISTS, _LIST, _PURE, _SAFE, _WALKS, _BOTH, operator.add)
WITHOUT = Builtin("without", _SYNTAX, _TWO_LISTS, _LIST, _PURE, _SAFE, _WALKS, _SOME, _without)
IN = Builtin("in", _SYNTAX, {"item": ANY, "list": _LIST}, FLAG, _PURE, _SAFE, _WALKS, _OTHER,
             lambda wanted, items: wanted in items)
ITEM = Builtin("item", _SYNTAX, _AT, ANY, _PURE, _RISKY, _QUICK, _ONE, _item)
# An item that is known to be there.
LOOKUP = Builtin("lookup", _SYNTAX, _AT, ANY, _PURE, _SAFE, _QUICK, _ONE, operator.getitem)
COUNT = Builtin("count", _FUNCTION, _ONE_LIST, NUMBER, _PURE, _SAFE, _QUICK, _OTHER, len)
FIRST = Builtin("first", _SYNTAX, {"list": _LIST, "otherwise": ANY}, ANY, _PURE, _SAFE, _QUICK, _ONE,
                lambda items, otherwise: items[0] if items else otherwise)
LAST = Builtin("last", _SYNTAX, {"list": _LIST, "otherwise": ANY}, ANY, _PURE, _SAFE, _QUICK, _ONE,
               lambda items, otherwise: items[-1] if items else otherwise)
SLICE = Builtin("slice", _SYNTAX, {"list": _LIST, **_TWO_NUMBERS}, _LIST, _PURE, _SAFE, _WALKS, _SOME,
                lambda items, start, stop: items[start:stop])
REVERSED = Builtin("reversed", _FUNCTION, _ONE_LIST, _LIST, _PURE, _SAFE, _WALKS, _SOME,
                   lambda items: items[::-1])
UNIQUE = Builtin("unique", _FUNCTION, _ONE_LIST, _LIST, _PURE, _SAFE, _WALKS, _SOME,
                 lambda items: tuple(dict(zip(sizes.keys_of(items), items, strict=True)).values()))
INDEX = Builtin("index", _FUNCTION, {"list": _LIST, "item": ANY}, NUMBER, _PURE, _SAFE, _WALKS, _OTHER,
                lambda items, wanted: items.index(wanted) if wanted in items else -1)
RANGE = Builtin("range", _FUNCTION, {"start": NUMBER, "stop": NUMBER}, list_of(NUMBER),
                _PURE, _RISKY, _BUILDS, _NUMBERS, _range)
SELECTIONS = Builtin("selections", _SYNTAX, {"list": _LIST, **_TWO_NUMBERS}, list_of(_LIST),
                     _PURE, _RISKY, _BUILDS, _OTHER,
                     lambda items, least, most: melds.selections(items, least, most, faults.too_many_moves))
SUBSETS = Builtin("subsets", _FUNCTION, {"list": _LIST, **_TWO_NUMBERS}, list_of(_LIST), _FUEL, _LIMITED,
                  _BUILDS, _OTHER, lambda position, *given: melds.subsets(position.spend, *given))
BEST_SPLIT = Builtin("best_split", _FUNCTION, {"groups": _LIST, "worths": _LIST}, list_of(_LIST), _FUEL,
                     _LIMITED, _QUICK, _OTHER,
                     lambda position, *given: melds.best_split(position.spend, *given))

PLAYERS_IN_ORDER = Builtin("players", _SYNTAX, {}, PLAYERS, _LAYOUT, _SAFE, _QUICK, _OTHER,
                           lambda layout: tuple(range(1, layout.players + 1)))
_OF_PLAYER, _OF_PLACE, _OF_CARD = {"player": PLAYER}, {"place": PLACE}, {"card": CARD}
NEXT = Builtin("next", _ATTRIBUTE, _OF_PLAYER, PLAYER, _LAYOUT, _SAFE, _QUICK, _OTHER,
               lambda layout, player: player and player % layout.players + 1)
PREVIOUS = Builtin("previous", _ATTRIBUTE, _OF_PLAYER, PLAYER, _LAYOUT, _SAFE, _QUICK, _OTHER,
                   lambda layout, player: player and (player - 2) % layout.players + 1)
SEAT = Builtin("seat", _ATTRIBUTE, _OF_PLAYER, NUMBER, _LAYOUT, _SAFE, _QUICK, _OTHER,
               lambda layout, player: player)
PLAYERS_FROM = Builtin("players_from", _FUNCTION, _OF_PLAYER, PLAYERS, _LAYOUT, _SAFE, _QUICK, _OTHER,
                       lambda layout, one: (*range(one, layout.players + 1), *range(1, one)) if one else ())

ZONE_OF = Builtin("zone", _ATTRIBUTE, _OF_CARD, PLACE, _PLAY, _SAFE, _QUICK, _OTHER,
                  lambda position, card: position.places[card])
FACE_UP = Builtin("face_up", _ATTRIBUTE, _OF_CARD, FLAG, _PLAY, _SAFE, _QUICK, _OTHER,
                  lambda position, card: position.face_up[card])
FACE = Builtin("face", _SYNTAX, _OF_CARD, NUMBER, _PLAY, _SAFE, _QUICK, _OTHER,
               lambda position, card: position.faces[card])
ABOVE = Builtin("above", _FUNCTION, _OF_CARD, CARDS, _PLAY, _SAFE, _QUICK, _CARDS, _above)
TOP = Builtin("top", _ATTRIBUTE, _OF_PLACE, CARD, _PLAY, _SAFE, _QUICK, _OTHER,
              lambda position, place: position.tops[place])
BOTTOM = Builtin("bottom", _ATTRIBUTE, _OF_PLACE, CARD, _PLAY, _SAFE, _QUICK, _OTHER,
                 lambda position, place: position.tops[place] and position.piles[place][0])
CARDS_IN = Builtin("cards", _ATTRIBUTE, _OF_PLACE, CARDS, _PLAY, _SAFE, _QUICK, _CARDS,
                   lambda position, place: position.piles[place])
OWNER = Builtin("owner", _ATTRIBUTE, _OF_PLACE, PLAYER, _LAYOUT, _SAFE, _QUICK, _OTHER,
                lambda layout, place: layout.places[place].owner)
PARENT = Builtin("parent", _ATTRIBUTE, _OF_PLACE, PLACE, _LAYOUT, _SAFE, _QUICK, _OTHER,
                 lambda layout, place: layout.places[place].parent)
COLUMN = Builtin("column", _ATTRIBUTE, _OF_PLACE, NUMBER, _LAYOUT, _SAFE, _QUICK, _OTHER,
                 lambda layout, place: layout.places[place].column)
ROW = Builtin("row", _ATTRIBUTE, _OF_PLACE, NUMBER, _LAYOUT, _SAFE, _QUICK, _OTHER,
              lambda layout, place: layout.places[place].row)

IS_OPEN = Builtin("is_open", _SYNTAX, _OF_PLACE, FLAG, _LAYOUT, _SAFE, _QUICK, _OTHER,
                  lambda layout, place: layout.is_open[place])
DESIGN = Builtin("design", _SYNTAX, _OF_CARD, NUMBER, _LAYOUT, _SAFE, _QUICK, _OTHER,
                 lambda layout, card: layout.designs[card].number)
NAME_OF = Builtin("name_of", _SYNTAX, _OF_CARD, CARD_NAME, _LAYOUT, _SAFE, _QUICK, _OTHER,
                  lambda layout, card: layout.designs[card].name_number)
CARD_NAMED = Builtin("card_named", _SYNTAX, {"name": CARD_NAME}, CARD, _LAYOUT, _SAFE, _QUICK, _OTHER,
                     lambda layout, name: layout.first_named.get(name, 0))
# Gives the card, and notes that its rules are running, so that an endless chain can name it.
ACTING = Builtin("acting", _SYNTAX, _OF_CARD, CARD, _PLAY, _SAFE, _QUICK, _OTHER, _method("acting"))

_DIRECTIONS, _GRID, _FROM = {"directions": list_of(DIRECTION)}, {"grid": PLACES}, {"square": PLACE}
STEPS = Builtin("steps", _FUNCTION, _DIRECTIONS, PATTERN, _PURE, _SAFE, _WALKS, _OTHER, geometry.steps)
RAYS = Builtin("rays", _FUNCTION, {**_DIRECTIONS, "distance": NUMBER}, PATTERN,
               _PURE, _SAFE, _WALKS, _OTHER, geometry.rays)
LEAPS = Builtin("leaps", _SYNTAX, {"across": NUMBER, "along": NUMBER}, PATTERN,
                _PURE, _SAFE, _QUICK, _OTHER, geometry.leaps)
HEX_LEAPS = Builtin("hex_leaps", _SYNTAX, LEAPS.parameters, PATTERN,
                    _PURE, _SAFE, Cost(50, 0, False), _OTHER, geometry.hex_leaps)
FACING = Builtin("facing", _FUNCTION, {**_OF_PLAYER, "pattern": PATTERN}, PATTERN,
                 _PURE, _SAFE, _WALKS, _OTHER, geometry.facing)
REACH = Builtin("reach", _FUNCTION, {**_FROM, "pattern": PATTERN}, PLACES,
                _GRIDS, _SAFE, Cost(1, 30, True), _SQUARES, _method("reach"))
SLIDE = Builtin("slide", _FUNCTION, {**_FROM, "pattern": PATTERN}, PLACES,
                _PLAY, _SAFE, _WALKS, _SQUARES, _slide)
NEIGHBOUR = Builtin("neighbour", _FUNCTION, {**_FROM, "direction": DIRECTION}, PLACE,
                    _GRIDS, _SAFE, _QUICK, _OTHER, _method("neighbour"))
SQUARE = Builtin("square", _FUNCTION, {**_GRID, "column": NUMBER, "row": NUMBER}, PLACE,
                 _GRIDS, _SAFE, _QUICK, _OTHER, _method("square"))
ROWS = Builtin("rows", _FUNCTION, _GRID, _LINES, _GRIDS, _SAFE, _MAPS, _OTHER, _method("rows"))
COLUMNS = Builtin("columns", _FUNCTION, _GRID, _LINES, _GRIDS, _SAFE, _MAPS, _OTHER, _method("columns"))
LINES = Builtin("lines", _FUNCTION, {**_GRID, "length": NUMBER}, _LINES,
                _GRIDS, _SAFE, _MAPS, _OTHER, _method("lines"))
LINES_THROUGH = Builtin("lines_through", _FUNCTION, {**_FROM, "length": NUMBER}, _LINES,
                        _GRIDS, _SAFE, _MAPS, _OTHER, _method("lines_through"))
LINE_LENGTH = Builtin("line_length", _FUNCTION, _FROM, NUMBER,
                      _PLAY, _SAFE, Cost(50, 0, False), _OTHER, _line_length)
PICTURED = Builtin("pictured", _FUNCTION, {"picture": ANY}, _LIST,
                   _PURE, _SAFE, _QUICK, _OTHER, geometry.pictured)
PLACEMENTS = Builtin("placements", _SYNTAX, {**_GRID, "picture": ANY}, list_of(list_of(DEMAND)),
                     _GRIDS, _SAFE, _MAPS, _OTHER, _method("placements"))
CAN_MATCH = Builtin("can_match", _FUNCTION, {**_GRID, "pictures": _LIST, "cards": _LIST}, FLAG,
                    _GRIDS, _RISKY, Cost(100_000 * STEP, 0, True), _OTHER, _method("can_match"))

_PLACE_LIST, _ON_A_TRACK = {"places": PLACES}, {**_OF_PLACE, "count": NUMBER}
_JOURNEY = {"start": PLACE, "goal": PLACE, "through": PLACES, "is_limited": FLAG}
NUMBER_OF = Builtin("number", _SYNTAX, _OF_PLACE, NUMBER, _LAYOUT, _SAFE, _QUICK, _OTHER,
                    lambda layout, place: spot.number if (spot := layout.geometry.spots.get(place)) else 0)
DIRECTIONS_OF = Builtin("directions", _FUNCTION, {"board": PLACES}, list_of(DIRECTION),
                        _GRIDS, _SAFE, Cost(STEP, 0, False), _OTHER, _method("directions"))
NEIGHBOURS = Builtin("neighbours", _SYNTAX, _OF_PLACE, PLACES,
                     _GRIDS, _SAFE, _QUICK, _SQUARES, _method("neighbours"))
AROUND = Builtin("around", _SYNTAX, _PLACE_LIST, PLACES,
                 _GRIDS, _SAFE, Cost(STEP, 0, True), _SQUARES, _method("around"))
TOUCHING = Builtin("touching", _SYNTAX, _OF_PLACE, PLACES,
                   _GRIDS, _SAFE, _QUICK, _SQUARES, _method("touching"))
LINK = Builtin("link", _FUNCTION, {"one": PLACE, "other": PLACE}, PLACE,
               _GRIDS, _SAFE, Cost(5 * STEP, 0, False), _OTHER, _method("link"))
RAY = Builtin("ray", _FUNCTION, {**_OF_PLACE, "direction": DIRECTION}, PLACES,
              _GRIDS, _SAFE, Cost(1, 2, False), _SQUARES, _method("ray"))
ALONG = Builtin("along", _FUNCTION, _ON_A_TRACK, PLACE,
                _GRIDS, _SAFE, Cost(3, 0, False), _OTHER, _method("along"))
WALK = Builtin("walk", _FUNCTION, _ON_A_TRACK, PLACES, _GRIDS, _LIMITED, _BUILDS, _OTHER, _method("walk"))
CONNECTED = Builtin("connected", _SYNTAX, {"starts": PLACES, "among": PLACES}, PLACES,
                    _FUEL, _LIMITED, Cost(STEP, 0, True), _SQUARES, routes.connected)
REGIONS = Builtin("regions", _FUNCTION, {"among": PLACES}, _LINES,
                  _FUEL, _LIMITED, Cost(STEP, 0, True), _OTHER, routes.regions)
PATH = Builtin("path", _SYNTAX, _JOURNEY, PLACES, _FUEL, _LIMITED, Cost(STEP, 0, True), _SQUARES, routes.path)
DISTANCE = Builtin("distance", _SYNTAX, _JOURNEY, NUMBER,
                   _FUEL, _LIMITED, Cost(STEP, 0, True), _OTHER, routes.distance)
_ROUTE = {**_PLACE_LIST, "lengths": list_of(NUMBER), "stops": PLACES}
LONGEST_ROUTE = Builtin("longest_route", _SYNTAX, _ROUTE, NUMBER,
                        _FUEL, _LIMITED, Cost(5 * STEP, 0, True), _OTHER, _longest_route)

# For looking ahead, and for `times_faced`.
IS_ORDERED = Builtin("is_ordered", _SYNTAX, _OF_PLACE, FLAG, _LAYOUT, _SAFE, _QUICK, _OTHER,
                     lambda layout, place: layout.places[place].ordered)
APPEARANCE = Builtin("appearance", _SYNTAX, {"places": PLACES}, NUMBER, _PLAY, _LIMITED, _WALKS, _OTHER,
                     digests.appearance)
MIX = Builtin("mix", _SYNTAX, _TWO_NUMBERS, NUMBER, _PURE, _SAFE, Cost(3, 0, False), _OTHER, digests.mix)
DIGEST = Builtin("digest", _SYNTAX, _ONE_LIST, NUMBER, _PURE, _SAFE, _WALKS, _OTHER, digests.digest)
OCCURRENCES = Builtin("occurrences", _SYNTAX, {"list": _LIST, "item": NUMBER}, NUMBER,
                      _PURE, _SAFE, _WALKS, _OTHER, tuple.count)

# Only the compiler writes these.
SLOT = Builtin("slot", _SYNTAX, {"number": NUMBER}, ANY, _PLAY, _SAFE, _QUICK, _OTHER,
               lambda position, slot: position.slots[slot])
SITE = Builtin("site", _SYNTAX, {}, NUMBER, _PLAY, _SAFE, _QUICK, _OTHER, operator.attrgetter("site"))
ASKED = Builtin("asked", _SYNTAX, {}, PLAYER, _PLAY, _SAFE, _QUICK, _OTHER, operator.attrgetter("asked"))
# The move being made: its action's number, and then a value for each choice.
ANSWER = Builtin("answer", _SYNTAX, {}, _LIST, _PLAY, _SAFE, _QUICK, _OTHER, operator.attrgetter("answer"))
# A set of values below 63 as the bits of a number, and whether a value is in one.
BITS = Builtin("bits", _SYNTAX, _ONE_LIST, NUMBER, _PURE, _SAFE, _WALKS, _OTHER,
               lambda items: sum(1 << each for each in set(items)))
HAS_BIT = Builtin("has_bit", _SYNTAX, {"item": ANY, "bits": NUMBER}, FLAG, _PURE, _SAFE, _QUICK, _OTHER,
                  lambda item, bits: bool(bits >> item & 1))
DEEPER = Builtin("deeper", _SYNTAX, {"depth": NUMBER}, NUMBER, _PURE, _LIMITED, _QUICK, _OTHER, _deeper)
CHARGE = Builtin("charge", _SYNTAX, {"list": _LIST, "price": NUMBER}, _LIST,
                 _FUEL, _LIMITED, _QUICK, _SOME, _charge)
CHARGE_IF_LONG = Builtin("charge_if_long", _SYNTAX, _ONE_LIST, _LIST,
                         _FUEL, _LIMITED, _QUICK, _SOME, _charge_if_long)
# Pays for each list in it and for each other item, at prices in hundredths.
CHARGE_WHOLE = Builtin("charge_whole", _SYNTAX, {"list": _LIST, "list_price": NUMBER, "item_price": NUMBER},
                       _LIST, _FUEL, _LIMITED, _QUICK, _SOME, _charge_whole)
# `index` for an item that is itself a list. It pays for what it compares.
FIND = Builtin("find_list", _SYNTAX, {"list": _LIST, "item": ANY}, NUMBER, _FUEL, _LIMITED, _QUICK, _OTHER,
               lambda position, items, wanted: sizes.position_of(wanted, items, position.spend))
# fmt: on

# `is_stack` is whether the cards lie together in the order moved, so that anyone could follow each of them.
MOVE = _command("move", cards=CARDS, place=PLACE, face_up=FLAG, at_bottom=FLAG, is_stack=FLAG)
DEAL = _command("deal", number=NUMBER, source=PLACE, targets=PLACES, face_up=FLAG)
SWAP = _command("swap", one=CARD, other=CARD)
SHUFFLE = _command("shuffle", places=PLACES)
ROLL, FLIP = _command("roll", cards=CARDS), _command("flip", cards=CARDS)
SET_SIDE = _command("set_side", card=CARD, side=NUMBER)
TURN = _command("turn", cards=CARDS, face_up=FLAG)
SHOW = _command("show", cards=CARDS, players=PLAYERS)
