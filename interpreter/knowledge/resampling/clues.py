"""Ranks moves and picks by how well they would account for a view. It only orders a search."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from random import Random
from typing import Any

from interpreter.backends.moves import picked
from interpreter.backends.reference.position import ReferencePosition
from interpreter.contracts.view import Line, ViewData
from interpreter.knowledge.compiled import CompiledGame
from interpreter.knowledge.glances import Glance, changed_places
from interpreter.knowledge.resampling.faces import unnamed
from interpreter.knowledge.resampling.remarks import wording
from interpreter.knowledge.views.log import SECRET_MOVE
from interpreter.knowledge.views.phrases import Value, plain_text
from interpreter.knowledge.views.variables import name_in_view
from rulesdsl.model.declarations import Choice
from rulesdsl.model.types import CARD, NUMBER, PLACE, PLAYER, Type

# An action's number, and a value for each of its choices.
Answer = tuple[int, tuple[Any, ...]]

# What a move scores if the log has its action's words. Its choices add far less.
WORDED_ALIKE = 1000.0


@lru_cache(maxsize=4096)
def _spaced(text: str) -> str:
    return " ".join(["", *re.findall(r"[^\s,.;:!?()]+", text), ""])


def _named_in(words: str, phrases: list[str]) -> int:
    """How many of the phrases the words name. Three sixes count against a line that names only two."""
    named = 0
    for phrase, wanted in Counter(phrases).items():
        found = len(re.findall(f"(?={re.escape(phrase)})", words)) if wanted > 1 else phrase in words
        named += found and min(wanted, 2 * found - wanted)
    return named


class Clues:
    def __init__(self, game: CompiledGame, before: ViewData | None, glance: Glance) -> None:
        self._game, self._layout, self._glance = game, game.program.layout, glance
        self._changed = {
            self._layout.place_numbers[now["name"]] for now, _ in changed_places(before, glance.table)
        }
        self._earlier = {name_in_view(var): var["text"] for var in (before["vars"] if before else ())}
        lines = self._news(glance)
        self._words = _spaced(" ".join(map(unnamed, lines)))
        self._seats = [part["seat"] for line in lines for part in line[1:] if "seat" in part]
        self._missing = ""
        self._scores: dict[tuple[Type, Any], float] = {}

    def _news(self, glance: Glance) -> list[Line]:
        table = glance.table
        lines = [entry["text"] for entry in glance.lines]
        lines += [var["text"] for var in table["vars"] if var["text"] != self._earlier.get(name_in_view(var))]
        return lines + (table["result"]["why"] if table["result"] else [])

    def notice(self, nearest: Glance) -> None:
        """Words that the best trial so far has failed to give count for more."""
        given = _spaced(" ".join(map(unnamed, self._news(nearest))))
        self._missing = _spaced(" ".join(Counter(self._words.split()) - Counter(given.split())))
        self._scores = {}

    def ranked(
        self, position: ReferencePosition, player: int, answers: Sequence[Answer], random: Random
    ) -> list[tuple[float, Answer]]:
        """With their scores, best first, and in random order where those are equal."""
        entry = next((each for each in self._glance.lines if each["seat"] == player - 1), None)
        text, named = (plain_text(entry["text"]), entry["places"]) if entry else ("", [])
        places, own_words = [self._layout.place_numbers[name] for name in named], _spaced(text)
        worded = {action: self._worded(action, text) for action in {action for action, _ in answers}}
        scored = []
        for answer in answers:
            score, chosen = worded[answer[0]], list[int]()
            for choice, value in zip(self._game.program.actions[answer[0]].choices, answer[1], strict=True):
                items, type = picked(choice, value), choice.item_type
                score += sum(self.score(position, type, item) for item in items) / max(len(items), 1)
                if type == PLACE:
                    chosen += items
                elif type == CARD:
                    score += _named_in(own_words, [self._phrase(position, CARD, item) for item in items])
                    score += len(items) > 1 and self.score(position, NUMBER, len(items))
            scored.append((score + 10 * (chosen == places) + random.random() / 2, answer))
        return sorted(scored, key=lambda pair: -pair[0])

    def _worded(self, number: int, text: str) -> float:
        action = self._game.program.actions[number]
        if self._glance.answer:
            return WORDED_ALIKE * (action.name == self._glance.answer.partition(" ")[0])
        if not text or (action.seen_by and text.endswith(SECRET_MOVE)):
            return WORDED_ALIKE
        words = wording(action)
        # The more words it accounts for, the better.
        return WORDED_ALIKE + 3 * sum(map(len, words)) if all(each in text for each in words) else 0.0

    def score(self, position: ReferencePosition, type: Type, item: Any) -> float:
        if type == CARD:
            return self._naming(self._phrase(position, type, item)) + (position.places[item] in self._changed)
        if type == PLAYER:
            return 2.0 * (item - 1 in self._seats)
        if (type, item) not in self._scores:
            naming = self._naming(self._phrase(position, type, item))
            self._scores[type, item] = naming + (type == PLACE and item in self._changed)
        return self._scores[type, item]

    def _naming(self, phrase: str) -> float:
        return 2.0 * (phrase in self._words) + (phrase in self._missing) - 0.5

    def _phrase(self, position: ReferencePosition, type: Type, item: Any) -> str:
        phrasebook = self._game.phrasebook
        if type == CARD:
            return _spaced(phrasebook.face(position.faces[item])["text"]) if item else " no card "
        if type == NUMBER:
            return f" {item} "
        if CARD in (type.item, type.item and type.item.item):
            return " cards "
        return _spaced(unnamed(phrasebook.line([Value(type, item)], 0)))

    def unchecked(self, position: ReferencePosition, player: int, random: Random) -> Iterator[Answer]:
        """A likely move of each action on offer, legal or not, since the witness may hold other cards."""
        for offer in position.menu.offers:
            action, values = position.program.actions[offer.action], tuple[Any, ...]()
            for choice in action.choices:
                value = self._choose(position, choice, position.names_for(action, player, values), random)
                if value is None:
                    break
                values += (value,)
            else:
                yield offer.action, values

    def _choose(self, position: ReferencePosition, choice: Choice, names: Any, random: Random) -> Any:
        if choice.when and not position.evaluate(choice.when, names):
            return ()
        items = list(position.evaluate(choice.source, names))
        doubt = random.choice([1, 3])
        items.sort(key=lambda item: doubt * random.random() - self.score(position, choice.item_type, item))
        if choice.count:
            least, most = (min(max(position.evaluate(each, names), 0), len(items)) for each in choice.count)
            sizes = range(least, max(least, most) + 1)
            size = max(sizes, key=lambda size: self.score(position, NUMBER, size) + 3 * random.random())
            return tuple(items[:size])
        return None if not items else items[0] if choice.is_plain else (items[0],)
