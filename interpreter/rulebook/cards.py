"""Cards one by one: what is printed on each, and the rules behind that."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from interpreter.ir.layout import Face, Layout
from interpreter.knowledge.views.phrases import Phrasebook, title_of
from interpreter.knowledge.views.printing import fields_in_text, has_its_own_words
from interpreter.rulebook import wording
from rulesdsl.model.declarations import CardGroup, Design
from rulesdsl.model.types import FLAG
from rulesdsl.reading.nodes import Map

_MOST_NAMES, _MOST_ITEMS = 12, 20


class Listed(NamedTuple):
    path: tuple[str, ...]
    title: str
    words: str
    facts: str
    code: list[str]
    has_steps: bool


def listed_singly(group: CardGroup, rules: Map) -> bool:
    """Whether its named cards differ by more than their looks."""
    return any(has_its_own_words(each) for each in group.designs if each.is_named) or any(
        wording.card_rules(entry.map) for _, entry in rules.section("named")
    )


def card_by_card(layout: Layout, phrasebook: Phrasebook, groups: Map) -> Iterator[Listed]:
    copies = Counter(card.faces[0] for card in layout.cards[1:])
    alike: dict[tuple[Design, str], list[int]] = {}
    for number in sorted(copies):
        face = layout.faces[number]
        alike.setdefault((face.design, face.text), []).append(number)
    singly = {name for name, entry in groups if listed_singly(layout.model.groups[name], entry.map)}
    for (design, text), numbers in alike.items():
        faces = [layout.faces[number] for number in numbers]
        group, count = faces[0].group, sum(copies[number] for number in numbers)
        facts = [f"{count} cop{'y' if count == 1 else 'ies'}"]
        if design.is_named and group.name in singly:
            rules = groups[group.name].map.section("named").section(design.name)
            shared = f"the steps of all the {title_of(group)}" if "do" in groups[group.name].map else ""
            steps = wording.card_rules(rules, shared)
            yield Listed(
                ("cards", group.name, "named", design.name),
                title_of(design),
                "\n".join(filter(None, (text, design.about.strip()))),
                " · ".join([*_figures(layout, phrasebook, faces[0]), *facts]),
                [*wording.card_values(rules), *steps],
                bool(steps),
            )
        elif text:
            yield Listed(("cards", group.name), _names(faces), text, facts[0], [], False)


def _names(faces: Sequence[Face]) -> str:
    return ", ".join([face.name for face in faces[:_MOST_NAMES]] + ["…"] * (len(faces) > _MOST_NAMES))


def _figures(layout: Layout, phrasebook: Phrasebook, face: Face) -> Iterator[str]:
    """If it has corners and words, any other number is taken to be in the words."""
    design, told = face.design, fields_in_text(face.design)
    is_designed = design.corners and (face.text or design.about)
    for name in dict.fromkeys([*face.corners, *face.values]):
        type, value = layout.model.fields[name].type, face.values[name]
        item, title = type.element if type.is_list else type, wording.capitalised(name)
        if item.base in ("picture", "list", "card") or name in design.sides:
            continue
        if name not in face.corners and (name in told or (is_designed and item.base != "member")):
            continue
        values = value[:_MOST_ITEMS] if type.is_list else [value]
        words = ", ".join(phrasebook.field(item, each)["title"] for each in values)
        if type == FLAG:
            yield from [title] * value
        elif words:
            yield words if item.base == "member" and name not in face.corners else f"{title} {words}"
