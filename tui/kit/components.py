"""Works out what each card, piece and die shows, from the rules alone."""

from __future__ import annotations

from collections import Counter
from functools import cache

from msgspec.structs import replace

from interpreter.backends.reference.position import ReferencePosition
from interpreter.contracts.view import FaceView, FieldView
from interpreter.engine.game import Game
from interpreter.ir import layout as ir
from interpreter.knowledge.views.phrases import Value, plain_text, title_of
from interpreter.rulebook.diagrams import diagrams
from interpreter.rulebook.wording import capitalised
from rulesdsl.faults import Fault
from rulesdsl.model.declarations import Member
from rulesdsl.model.expressions import Local, walk
from rulesdsl.model.types import NUMBER
from tui.kit.colors import color, muted_color, seat_color
from tui.kit.images import Images
from tui.kit.parts import Component, Face, Figure, Mark, Paragraph, Picture

_LONGEST_SYMBOL = 3
_MOST_PIPS = 10
_SHOWN_AS_FIGURES = ("number", "flag", "text", "member", "player", "place", "direction")


def components(game: Game, images: Images) -> list[Component]:
    try:
        return _Designer(game, images).components()
    except Fault as fault:  # A `show` is worked out only when somebody sees it.
        raise fault.as_error() from None


def mark_of(field: FieldView) -> Mark:
    return Mark(field["symbol"], color_of(field))


def color_of(field: FieldView) -> str:
    """A member that is named after a colour needs no `color`."""
    return seat_color(field["seat"]) if "seat" in field else color(field.get("color", field["value"]))


def diagram(rows: list[str], piece: Mark) -> Picture:
    marks = {"o": piece, "x": Mark("•", piece.color)}
    return Picture(tuple(tuple(marks.get(square, Mark("")) for square in row) for row in rows))


def _is_short(text: str) -> bool:
    return 0 < len(text) <= _LONGEST_SYMBOL


def _color_among(sorts: dict[str, list[Member]]) -> str:
    return next((color(member.color) for members in sorts.values() for member in members if member.color), "")


def _numbered(face: Face, side: int) -> Face:
    return replace(face, footer=" · ".join(filter(None, [face.footer, f"Side {side}"])))


class _Designer:
    def __init__(self, game: Game, images: Images) -> None:
        self.game, self.images, self.layout = game, images, game.program.layout
        self.model, position = self.layout.model, ReferencePosition(game.reference)
        kinds = self.model.kinds.values()
        self._member_numbers = {member: at for kind in kinds for at, member in enumerate(kind.members)}
        self._diagrams = cache(lambda kind: diagrams(game, self.model.kinds[kind], position))

    def components(self) -> list[Component]:
        made = []
        for numbers, copies in Counter(card.faces for card in self.layout.cards[1:]).items():
            face, view = self.layout.faces[numbers[0]], self.game.phrasebook.face(numbers[0])
            design, group = face.design, face.group
            is_one_design = design.is_named or not design.combinations
            name, title = (design.name, title_of(design)) if is_one_design else (face.name, view["title"])
            sides = tuple(map(self._face, numbers))
            if group.look == "card" and len(sides) > 1:
                sides = tuple(_numbered(side, number) for number, side in enumerate(sides, 1))
            if group.look == "die" and all(
                side.symbol in tuple("123456") and not side.title for side in sides
            ):
                sides = tuple(replace(side, pips=int(side.symbol)) for side in sides)
            made.append(
                Component(name, title, group.name, title_of(group), group.look, sides, copies, design.span)
            )
        return made

    def _face(self, number: int) -> Face:
        face, view = self.layout.faces[number], self.game.phrasebook.face(number)
        if face.group.look != "card":
            return self._small(face, view)
        naming = [name for name in face.named_by if name in view["fields"]]
        # A member with no symbol is spelt by its name, which is no index.
        index = [name for name in naming if self._symbol(face, view, name)]
        is_indexed = bool(index or (face.design.show and _is_short(view["text"])))
        if is_indexed and not face.design.is_named and not face.corners and not view["pictures"]:
            return self._indexed(face, view, naming, index)
        return self._titled(face, view, naming)

    def _member(self, face: ir.Face, name: str) -> Member | None:
        type = self.model.fields[name].type
        return (
            self.layout.member(type, face.values[name])
            if type.base == "member" and face.values[name]
            else None
        )

    def _members(self, face: ir.Face, name: str) -> list[Member]:
        """Of a field that holds one, or a list of them."""
        type, value = self.model.fields[name].type, face.values[name]
        item, values = (type.element, value) if type.is_list else (type, [value])
        return [self.layout.member(item, each) for each in values if item.base == "member" and each]

    def _key_figures(self, face: ir.Face, view: FaceView) -> list[str]:
        """The field in each corner, as at the table, or "" for none."""
        if face.design.corners:
            return [name * (name in face.values) for name in face.design.corners]
        names = {capitalised(name): name for name in face.values}
        chosen = {figure["corner"]: names[figure["title"]] for figure in view.get("figures", ())}
        return [chosen.get(corner, "") for corner in range(max(chosen, default=-1) + 1)]

    def _symbol(self, face: ir.Face, view: FaceView, name: str) -> str:
        field, member = view["fields"][name], self._member(face, name)
        if not member:
            return field["symbol"] if self.model.fields[name].type == NUMBER else ""
        symbol = member.symbol or member.letter or member.name * (len(member.name) == 1)
        return symbol if _is_short(symbol) else ""

    def _emblem(self, face: ir.Face, view: FaceView) -> str:
        """The symbol that stands for the card at a glance."""
        members = [self._member(face, name) for name in view["fields"]]
        symbols = [member.symbol for member in members if member and _is_short(member.symbol)]
        return next((each for each in reversed(symbols) if not each.isalnum()), "")

    def _color(self, view: FaceView) -> str:
        fields = view["fields"].values()
        return color(view.get("color", "")) or next(filter(None, map(color_of, fields)), "")

    def _small(self, face: ir.Face, view: FaceView) -> Face:
        is_die, design, fields = face.group.look == "die", face.design, view["fields"]
        seats = [field for field in fields.values() if "seat" in field]
        naming = [name for name in face.named_by if name in fields and "seat" not in fields[name]]
        if not naming and not design.is_named:
            naming = [name for name in fields if self._member(face, name)]
        symbols = {name: self._symbol(face, view, name) for name in naming}
        # A colour needs no name beside a symbol, and a token has room for little more than the symbol.
        words = [
            fields[name]["title"]
            for name, symbol in symbols.items()
            if (not symbol and not (color_of(fields[name]) and any(symbols.values())))
            or (is_die and symbol and self._member(face, name))
        ]
        symbol, title = "".join(symbols.values()) or self._emblem(face, view), " ".join(words)
        if design.show:
            symbol, title = (view["text"], "") if _is_short(view["text"]) else (symbol, view["text"])
        elif design.is_named and not (is_die and design.sides):
            title = " ".join(filter(None, [title_of(design), title]))
        elif not symbol and not title:
            symbol, title = (str(seats[0]["seat"] + 1), "") if seats else ("", title_of(design))
        return Face(
            "die" if is_die else "token",
            title=title * (title != symbol),
            color=(color_of(seats[0]) if seats else "") or self._color(view),
            symbol=symbol,
            figures=self._figures(face, view, tuple(name for name in face.corners if name not in naming)),
            image=self.images.of(self.game, face),
        )

    def _indexed(self, face: ir.Face, view: FaceView, naming: list[str], index: list[str]) -> Face:
        symbols = tuple(self._symbol(face, view, name) for name in index)
        if face.design.show and _is_short(view["text"]):
            symbols = (view["text"],)
        members = {name: self._member(face, name) for name in naming}
        worded = [
            view["fields"][name]["title"]
            for name, member in members.items()
            if name not in index or (member and (member.title or member.about))
        ]
        title = view["text"] if face.design.show and not _is_short(view["text"]) else " ".join(worded)
        emblem, paragraphs = self._emblem(face, view), self._paragraphs(face, naming, title)
        counted = [int(each) for each in symbols if each.isascii() and each.isdigit()]
        has_pips = emblem and len(counted) == 1 and len(symbols) == 2 and counted[0] <= _MOST_PIPS
        lettered = [
            name
            for name, symbol in zip(index, symbols, strict=False)
            if members[name] and (symbol.isalpha() or len(index) == 1)
        ]
        return Face(
            "indexed",
            title=title,
            color=self._color(view),
            symbol=emblem,
            index=symbols,
            pips=counted[0] if has_pips else 0,
            subtitle=" ".join(
                view["fields"][name]["title"] for name in lettered if not title and not face.design.show
            ),
            figures=self._figures(face, view, self._other_fields(face, naming)),
            paragraphs=paragraphs,
            pictures=self._moves(face, view, naming),
            image=self.images.of(self.game, face),
        )

    def _titled(self, face: ir.Face, view: FaceView, naming: list[str]) -> Face:
        design = face.design
        title = view["title"] if naming or design.is_named else title_of(design)
        if not design.is_named and naming and not any(self._member(face, name) for name in naming):
            title = f"{title_of(design)} {title}"
        shown = view["text"] if design.show else ""
        # The fields that say what sort of card it is.
        sorts = {
            name: members
            for name in face.values
            if name not in face.corners and (design.is_named or name not in naming)
            if (members := self._members(face, name))
        }
        subtitle = [title_of(member) for members in sorts.values() for member in members]
        if shown and shown != title and not _is_short(shown):
            subtitle.append(shown)
        groups, first = list(self.model.groups), next(iter(sorts.values()), None)
        fallback = self._member_numbers[first[0]] if first else groups.index(face.group.name)
        keys = self._key_figures(face, view)
        corners = [self._figure(face, view, name) if name else None for name in keys]
        others = self._other_fields(face, [*sorts, *keys, *naming * (not design.is_named)])
        pictures = [
            Picture(
                tuple(tuple(mark_of(each) if each else Mark("") for each in row) for row in picture["rows"]),
                capitalised(name) if len(view["pictures"]) > 1 else "",
            )
            for name, picture in view["pictures"].items()
        ]
        return Face(
            "titled",
            title=title,
            color=self._color(view) or _color_among(sorts) or muted_color(fallback),
            symbol=shown if _is_short(shown) else self._emblem(face, view),
            subtitle=" · ".join(subtitle),
            corners=tuple(corners),
            figures=self._figures(face, view, others),
            paragraphs=self._paragraphs(face, naming, title),
            pictures=tuple(pictures) or self._moves(face, view, list(view["fields"])),
            image=self.images.of(self.game, face),
            footer=title_of(face.group) * design.is_named,
        )

    def _other_fields(self, face: ir.Face, shown: list[str]) -> tuple[str, ...]:
        """Those that the card would otherwise leave out. With `corners` and `text`, the file has chosen."""
        design = face.design
        if design.corners and design.text:
            return ()
        pieces = [piece for piece in (*design.text, *(design.show or ())) if not isinstance(piece, str)]
        told = {each.variable.name for piece in pieces for each in walk(piece) if isinstance(each, Local)}
        told |= {*shown, *face.corners}
        return tuple(
            name
            for name, value in face.values.items()
            if name not in told and (value or name in design.sides)
        )

    def _figures(self, face: ir.Face, view: FaceView, names: tuple[str, ...]) -> tuple[Figure, ...]:
        return tuple(filter(None, (self._figure(face, view, name) for name in names)))

    def _figure(self, face: ir.Face, view: FaceView, name: str) -> Figure | None:
        type, value = self.model.fields[name].type, face.values[name]
        if (type.element if type.is_list else type).base not in _SHOWN_AS_FIGURES:
            return None
        if type.base == "flag":
            return Figure(capitalised(name), "✓" if value else "–")
        if name in face.corners and self._member(face, name):
            return Figure(capitalised(name), self._symbol(face, view, name) or view["fields"][name]["title"])
        return Figure(capitalised(name), plain_text(self.game.phrasebook.line([Value(type, value)], 0)))

    def _paragraphs(self, face: ir.Face, naming: list[str], title: str) -> tuple[Paragraph, ...]:
        design = face.design
        # The `about` of a `for` is about all of its cards, and belongs in the rulebook.
        about = design.about.strip() * (not design.combinations)
        paragraphs = [Paragraph(line) for line in face.text.splitlines()]
        paragraphs += [Paragraph(line, aside=bool(face.text)) for line in about.splitlines() if line]
        for name in naming if paragraphs else face.values:
            if (member := self._member(face, name)) and member.about:
                lead = title_of(member) * (title_of(member) != title)
                paragraphs.append(Paragraph(member.about.strip(), lead))
        return tuple(paragraphs)

    def _moves(self, face: ir.Face, view: FaceView, names: list[str]) -> tuple[Picture, ...]:
        for name in names:
            member = self._member(face, name)
            if member and (rows := self._diagrams(self.model.fields[name].type.kind).get(member.name)):
                return (diagram(rows, mark_of(view["fields"][name])),)
        return ()
