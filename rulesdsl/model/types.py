"""The types of values.

In play every value is an integer, a text or a tuple of values. Players, cards, places, members and
directions count from 1, and 0 is `none`.
"""

from __future__ import annotations

from dataclasses import dataclass


@dataclass(frozen=True)
class Type:
    base: str
    item: Type | None = None  # of a list
    kind: str = ""  # of a member or a picture

    @property
    def is_list(self) -> bool:
        return self.base == "list"

    @property
    def element(self) -> Type:
        return self.item or UNKNOWN

    @property
    def is_reference(self) -> bool:
        """Whether `none` is a value of this type."""
        return self.base in ("player", "card", "place", "member", "direction", "picture", "none")

    @property
    def depth(self) -> int:
        """How deeply its values nest in tuples."""
        return 1 + self.element.depth if self.is_list else _DEPTHS.get(self.base, 0)

    @property
    def nothing(self) -> int | str | tuple[()]:
        """What is read from `none`."""
        return () if self.depth else "" if self.base == "text" else 0

    def __str__(self) -> str:
        if self == PATTERN:
            return "a pattern"
        if self.is_list:
            return "a list" if self.element == UNKNOWN else f"a list of {self.element.plural}"
        if self.base in ("none", "text"):
            return "`none`" if self.base == "none" else "text"
        return f"{'an' if self.noun[0] in 'aeiou' else 'a'} {self.noun}"

    @property
    def noun(self) -> str:
        return self.kind.replace("options.", "choice of ") if self.base == "member" else self.base

    @property
    def plural(self) -> str:
        return f"lists of {self.element.plural}" if self.is_list else f"{self.noun}s"


_DEPTHS = {"picture": 2, "stride": 1, "demand": 1, "answer": 2}
# Directions are numbered in this order.
DIRECTIONS = ("up", "down", "left", "right", "up_left", "up_right", "down_left", "down_right")

NUMBER = Type("number")
FLAG = Type("flag")
TEXT = Type("text")
PLAYER = Type("player")
CARD = Type("card")
PLACE = Type("place")
DIRECTION = Type("direction")
NONE = Type("none")
# The type of something already reported as wrong, and of an empty list's items. It fits everywhere.
UNKNOWN = ANY = Type("unknown")
# A square, and the member that a picture wants there.
DEMAND = Type("demand")


def list_of(item: Type) -> Type:
    return Type("list", item)


def member_of(kind: str) -> Type:
    return Type("member", kind=kind)


def picture_of(kind: str) -> Type:
    return Type("picture", kind=kind)


# No file can declare a kind with a space in its name.
CARD_NAME = member_of("card name")
CARDS = list_of(CARD)
PLACES = list_of(PLACE)
PLAYERS = list_of(PLAYER)
TEAM = member_of("team")
PATTERN = list_of(Type("stride"))


def common(left: Type, right: Type) -> Type | None:
    """The type that holds values of both, if there is one."""
    if left == right or right == UNKNOWN:
        return left
    if left == UNKNOWN:
        return right
    if left.is_list and right.is_list:
        item = common(left.element, right.element)
        return item and list_of(item)
    if NONE in (left, right) and left.is_reference and right.is_reference:
        other = right if left == NONE else left
        return None if other.base == "picture" else other
    return None
