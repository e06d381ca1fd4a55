"""Values and templates in words, for one reader."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import groupby
from typing import Any, NamedTuple

from interpreter.backends.reference.position import ReferencePosition, Rules
from interpreter.contracts.view import FaceView, FieldView, Line, Part, PictureView
from interpreter.ir.layout import Face, holds_cards
from interpreter.knowledge.observed import ObservedPosition
from interpreter.knowledge.views.printing import Printing
from interpreter.lowering.spelling import spelt
from rulesdsl.diagnostics import Span
from rulesdsl.faults import Fault
from rulesdsl.model.declarations import Named
from rulesdsl.model.expressions import Expr, Template
from rulesdsl.model.types import CARD, NUMBER, PLACE, PLAYER, Type


@dataclass
class Mention:
    """A card as it was when it was mentioned. `knowers` and the first of `later` are sets of observers."""

    face: int
    knowers: int
    later: Sequence[int] = (0,)


@dataclass
class Value:
    """Part of a sentence. Cards in `value` are `Mention`s, and `audience` is who may be told it at all."""

    type: Type
    value: Any
    audience: int = -1


class Own(NamedTuple):
    """The word to use for one player's places, in place of that player's name."""

    player: int
    word: str = "your"


class Aside(NamedTuple):
    """Words for these observers. The others cannot tell that anything was left out."""

    sentence: Sentence
    audience: int


Sentence = Sequence[str | Value | Aside]


def pay_for(position: ReferencePosition, type: Type, value: Any, span: Span) -> None:
    """For words that a move has not paid for."""
    try:
        position.pay_for_words(position.rules.pipeline.words.price(type, value))
    except Fault as fault:
        raise fault.at(span) from None


def pay_for_the_table(position: ReferencePosition) -> None:
    """For the names and titles in a view."""
    parts = position.rules.pipeline.words.prices_of_the_table
    try:
        position.pay_for_words(sum(parts.values()))
    except Fault as fault:
        fault.help = "shorten the names and titles that each of these repeats"
        raise fault.at(max(parts, key=parts.__getitem__).span) from None


def mention(position: ObservedPosition, type: Type, value: Any) -> Value:
    def cards_in(type: Type, value: Any) -> Any:
        if type.is_list and holds_cards(type):
            return [cards_in(type.element, item) for item in value]
        return (
            Mention(position.faces[value], position.knowers(value) if value else -1)
            if type == CARD
            else value
        )

    return Value(type, cards_in(type, value))


def fill(position: ObservedPosition, template: Template, names: dict[Any, Any]) -> list[str | Value]:
    def told(piece: Expr) -> Value:
        pay_for(position, piece.type, value := position.evaluate(piece, names), piece.span)
        return mention(position, piece.type, value)

    return [piece if isinstance(piece, str) else told(piece) for piece in template]


def plain_text(line: Line) -> str:
    return "".join(part["text"] for part in line)


def title_of(named: Named) -> str:
    words = named.name.replace("_", " ")
    return named.title or words[:1].upper() + words[1:]


class Phrasebook:
    def __init__(self, rules: Rules) -> None:
        self._before_play, self._layout = ReferencePosition(rules), rules.program.layout
        self.spelt = cache(lambda action, choice: spelt(choice, action.me, self._layout))
        self._faces: dict[int, FaceView] = {}
        self.printing = Printing(self._layout, self.field)

    def line(self, sentence: Sentence, observer: int, own: Own | None = None) -> Line:
        parts: list[Part] = []
        for piece in sentence:
            if isinstance(piece, str):
                parts.append({"text": piece})
            elif isinstance(piece, Aside):
                parts += self.line(piece.sentence, observer, own) if piece.audience >> observer & 1 else []
            elif piece.audience >> observer & 1 or CARD in (piece.type, piece.type.item):
                parts += self._parts(piece.type, piece.value, observer, own)
            else:
                parts.append({"text": "something"})
        return _joined(parts)

    def _parts(self, type: Type, value: Any, observer: int, own: Own | None) -> list[Part]:
        layout = self._layout
        if type.is_list:
            return self._listing(type.element, value, observer, own)
        if type == CARD:
            if not (value.knowers | value.later[0]) >> observer & 1:
                return [{"text": "a card"}]
            face = self.face(value.face)
            return (
                [_part(face["text"], face["plain"], face.get("color", ""))]
                if value.face
                else [{"text": "no card"}]
            )
        if type == PLAYER:
            return [{"text": f"Player {value}", "seat": value - 1}] if value else [{"text": "nobody"}]
        if type == PLACE:
            return self._place(value, observer, own) if value else [{"text": "nowhere"}]
        if type.base == "member" and value:
            member = layout.member(type, value)
            return [_part(member.title or member.name.replace("_", " "), "", member.color)]
        return [{"text": ("yes" if value else "no") if type.base == "flag" else layout.written(type, value)}]

    def _listing(self, type: Type, items: Sequence[Any], observer: int, own: Own | None) -> list[Part]:
        if type == NUMBER and len(items) > 1:  # Only these lists can be very long in an ordinary game.
            return [{"text": f"{', '.join(map(str, items[:-1]))} and {items[-1]}"}]
        phrases = [self._parts(type, item, observer, own) for item in items]
        if type == CARD and not all((item.knowers | item.later[0]) >> observer & 1 for item in items):
            # A hand is sorted, so where the known cards stand among the unknown would tell something.
            known = sorted((each for each in phrases if each != [{"text": "a card"}]), key=plain_text)
            unknown = len(items) - len(known)
            phrases = [*known, [{"text": "a card" if unknown == 1 else f"{unknown} cards"}]]
        parts: list[Part] = [] if phrases else [{"text": "nothing"}]
        for index, phrase in enumerate(phrases):
            parts += [{"text": "" if not index else " and " if index == len(phrases) - 1 else ", "}, *phrase]
        return _joined(parts)

    def _place(self, number: int, observer: int, own: Own | None) -> list[Part]:
        place = self._layout.places[number]
        words = place.zone.title or place.zone.name.replace("_", " ")
        if place.title:
            words = place.title
        elif place.label:
            label = plain_text(self._parts(*place.label, observer, own))
            words = f"{label} {words}" if place.label[0].kind else f"{words} {label}"
        if place.parent:
            return [{"text": f"the {words} on "}, *self._place(place.parent, observer, own)]
        if place.owner and own and place.owner == own.player:
            return [{"text": f"{own.word} {words}"}]
        if place.owner:
            return [*self._parts(PLAYER, place.owner, observer, own), {"text": f"'s {words}"}]
        return [
            {"text": words if place.title or (place.label and not place.label[0].kind) else f"the {words}"}
        ]

    def field(self, type: Type, value: Any) -> FieldView:
        text = self._layout.written(type, value)
        view: FieldView = {"value": text, "title": text, "symbol": text, "letter": text}
        if type.base == "member" and value:
            member = self._layout.member(type, value)
            view |= {
                "title": title_of(member),
                "symbol": member.symbol or member.written,
                "letter": member.written,
            }
            if member.color:
                view["color"] = member.color
        elif type == PLAYER and value:
            view |= {"title": f"Player {value}", "seat": value - 1}
        return view

    def face(self, number: int) -> FaceView:
        if number not in self._faces:
            self._faces[number] = self._face(self._layout.faces[number])
        return self._faces[number]

    def _face(self, face: Face) -> FaceView:
        types = {name: self._layout.model.fields[name].type for name in face.values}
        fields = {
            name: self.field(type, face.values[name])
            for name, type in types.items()
            if type.base not in ("picture", "list", "card")
        }
        pictures = {
            name: self._picture(type, face.values[name])
            for name, type in types.items()
            if type.base == "picture"
        }
        naming = [fields[name] for name in face.named_by if name in fields]
        if any("seat" in each for each in naming):
            # Whose it is shows in its colour, so its other fields can do the drawing.
            naming = [
                each for each in fields.values() if "seat" not in each and not each["value"].isdigit()
            ] or naming
        title = (
            title_of(face.design)
            if face.design.is_named or not naming
            else " ".join(each["title"] for each in naming)
        )
        text, plain = (_spell([each[key] for each in naming]) for key in ("symbol", "letter"))
        if not naming or (face.design.is_named and not face.design.sides):
            text = plain = title
        if face.design.show is not None:
            text, plain = self._shown(face)
        view: FaceView = {
            "name": face.name,
            "text": text,
            "plain": plain,
            "title": title,
            "fields": fields,
            "pictures": pictures,
        }
        if color := next((each["color"] for each in fields.values() if "color" in each), ""):
            view["color"] = color
        self.printing.add_to(view, face)
        return view

    def _shown(self, face: Face) -> tuple[str, str]:
        """With symbols, and with letters. All the faces of a game share the fuel of one position."""
        names = {
            field: face.values.get(name, field.type.nothing)
            for name, field in self._layout.model.fields.items()
        }
        position, pipeline = self._before_play, self._before_play.rules.pipeline
        position.depth, symbols, letters = 0, [], []
        for piece in face.design.show or ():
            if isinstance(piece, str):
                symbol = letter = piece
            else:
                pay_for(position, piece.type, value := pipeline.thunk(piece)(position, names), piece.span)
                field = self.field(piece.type, value)
                symbol, letter = field["symbol"], field["letter"]
            symbols.append(symbol)
            letters.append(letter)
        return "".join(symbols), "".join(letters)

    def _picture(self, type: Type, rows: Sequence[Sequence[int]]) -> PictureView:
        member = Type("member", kind=type.kind)
        field = next((name for name, each in self._layout.model.fields.items() if each.type == member), "")
        return {
            "field": field,
            "rows": [[self.field(member, each) if each else None for each in row] for row in rows],
        }


def _spell(words: list[str]) -> str:
    is_terse = all(len(word) <= 2 for word in words) and sum(word[-1:].isdigit() for word in words) <= 1
    return ("" if is_terse else " ").join(words)


def _part(text: str, plain: str, color: str) -> Part:
    part: Part = {"text": text}
    if plain and plain != text:
        part["plain"] = plain
    if color:
        part["color"] = color
    return part


def _joined(parts: Iterable[Part]) -> Line:
    line: Line = []
    for is_plain, run in groupby((part for part in parts if part["text"]), lambda part: len(part) == 1):
        alike = list(run)
        line += [{"text": "".join([part["text"] for part in alike])}] if is_plain else alike
    return line
