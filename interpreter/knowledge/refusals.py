"""Finds the move that a person meant, or says in the rules' own words why it is not allowed."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

from interpreter.backends.moves import picked
from interpreter.contracts.moves import IllegalMove, Move
from interpreter.knowledge.observed import ObservedPosition
from interpreter.knowledge.views.phrases import Own, Phrasebook, fill, plain_text
from rulesdsl.diagnostics import closest, printable
from rulesdsl.model.declarations import Action
from rulesdsl.model.types import CARD

_LONGEST_MOVE = 2_000
_MOST_LISTED = 12
_WORD = re.compile(r"""[^\s,"'“”‘’`]+""")
_INVISIBLE = re.compile("[\u200b-\u200d\u2060\ufeff]")
# A dash that starts a number is its sign.
_JOINERS = re.compile(r"->|(?<=\w)[-–—]|[-–—](?!\d)|[→:()]")
_FILLERS = ("to", "with", "on", "and", "from")


def _folded(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold().replace("\ufe0f", "").replace("\ufe0e", "")


def _listing(names: Sequence[str]) -> str:
    unique = list(dict.fromkeys(names))
    return ", ".join(unique[:_MOST_LISTED]) + (", …" if len(unique) > _MOST_LISTED else "")


class Referee:
    def __init__(self, position: ObservedPosition, phrasebook: Phrasebook, player: int) -> None:
        self._position, self._program = position, position.program
        self._phrasebook, self._player = phrasebook, player

    def resolve(self, text: object) -> Move:
        """Capitals, spacing, punctuation, a card's symbols and the order of several picks do not matter."""
        position = self._position
        if not isinstance(text, str):
            raise IllegalMove(f"A move is given as a move or as its text, not as {type(text).__name__}.")
        if not position.asked:
            raise IllegalMove("The game is over.")
        if self._player not in (position.waiting or (position.asked,)):
            raise IllegalMove("It is not your turn.")
        legal = position.legal if self._player == position.asked else position.moves_of(self._player)
        if text in legal:
            return legal[legal.index(text)]
        if len(text) > _LONGEST_MOVE:
            raise IllegalMove(f"That is longer than the limit of {_LONGEST_MOVE:,} characters for a move.")
        text = _INVISIBLE.sub("", text)
        try:
            return self._read(_WORD.findall(text), legal)
        except IllegalMove as refusal:
            # Such marks and words may be part of a name, so they are dropped only now.
            bare = [word.rstrip(".;!") for word in _WORD.findall(_JOINERS.sub(" ", text))]
            with suppress(IllegalMove):
                return self._read([word for word in bare if word and word.lower() not in _FILLERS], legal)
            raise refusal from None

    def _read(self, words: list[str], legal: Sequence[Move]) -> Move:
        words = [printable(word) for word in words]
        action, words = self._action(words, [move.action for move in legal])
        reasons: list[tuple[int, str]] = []
        for values in self._readings(action, (), words, reasons):
            move = self._move(action, values)
            if move in legal:
                return legal[legal.index(move)]
            reason = self._objection(action, values) or f"You cannot {action.name} like that."
            reasons.append((len(action.choices) + 1, reason))
        raise IllegalMove(max(reasons, key=lambda reason: reason[0])[1])

    def _action(self, words: list[str], legal: list[str]) -> tuple[Action, list[str]]:
        choices = f"You can {_listing(legal)}."
        if not words:
            raise IllegalMove(f"No move was given. {choices}")
        actions = {_folded(name): action for name, action in self._program.layout.model.actions.items()}
        # A name may be typed with spaces for its underscores.
        for length in range(min(len(words), 4), 0, -1):
            if action := actions.get(_folded("_".join(words[:length])).replace("-", "_")):
                break
        else:
            near = closest(words[0], self._program.layout.model.actions)
            advice = f"Did you mean {near}?" if near else choices
            raise IllegalMove(f"There is no move called {words[0][:40]}. {advice}")
        is_offered = action in self._position.menu.prompt.actions
        if not is_offered or not self._evaluate(action.when, action, ()):
            raise IllegalMove(f"You cannot {action.name} now. {choices}")
        return action, words[length:]

    def _evaluate(self, expr: Any, action: Action, values: tuple[Any, ...]) -> Any:
        return self._position.evaluate(expr, self._position.names_for(action, self._player, values))

    def _spelling(self, action: Action, values: tuple[Any, ...], item: int) -> int:
        """Of an item of the choice that follows these."""
        _, variable, spelling = self._phrasebook.spelt(action, action.choices[len(values)])
        names = self._position.names_for(action, self._player, values) | {variable: item}
        return self._position.evaluate(spelling, names) if spelling else item

    def _move(self, action: Action, values: tuple[Any, ...]) -> Move:
        spellings: list[Any] = []
        for depth, (choice, value) in enumerate(zip(action.choices, values, strict=True)):
            each = tuple(self._spelling(action, values[:depth], item) for item in picked(choice, value))
            spellings.append(each[0] if choice.is_plain else each)
        return self._position.rules.maker.make(self._program.actions.index(action), values, tuple(spellings))

    def _spellings(self, action: Action, values: tuple[Any, ...], item: Any) -> list[str]:
        """As a move writes it, and then the other ways that it may be typed."""
        layout, choice = self._program.layout, action.choices[len(values)]
        type = choice.item_type
        if type == CARD and item:
            face = self._phrasebook.face(self._position.faces[item])
            word = self._position.rules.maker.word(choice, self._spelling(action, values, item))
            return [face[key] + word.removeprefix(face["name"]) for key in ("name", "text", "plain")]
        name = layout.written(type, item)
        if type.base == "member" and item:
            return [name, layout.member(type, item).written, layout.member(type, item).symbol]
        return [name, name.removeprefix(f"p{self._player}."), name.replace(f"p{self._player}.", "me.")]

    def _readings(
        self, action: Action, values: tuple[Any, ...], words: list[str], reasons: list[tuple[int, str]]
    ) -> Iterator[tuple[Any, ...]]:
        """Each way to read the words as the remaining choices. `reasons` gets how far each other way got."""
        depth = len(values)
        if depth == len(action.choices):
            if words:
                reasons.append((depth, f"There is too much after {action.name}: leave out {words[0][:40]}."))
            else:
                yield values
            return
        choice = action.choices[depth]
        if choice.when and not self._evaluate(choice.when, action, values):
            yield from self._readings(action, (*values, ()), words, reasons)
            return
        items = self._evaluate(self._phrasebook.spelt(action, choice).source, action, values)
        spellings = [self._spellings(action, values, item) for item in items]
        least, most = (
            (self._evaluate(bound, action, values) for bound in choice.count) if choice.count else (1, 1)
        )
        name = choice.variable.name.replace("_", " ")
        taken: list[int] = []
        for word in [*words[: max(most, 0)], None]:
            if len(taken) >= least:
                chosen = tuple(items[index] for index in sorted(taken))
                yield from self._readings(
                    action, (*values, chosen[0] if choice.is_plain else chosen), words[len(taken) :], reasons
                )
            free = (index for index, each in enumerate(spellings) if index not in taken)
            found = next(
                (index for index in free if word and _folded(word) in map(_folded, spellings[index])), None
            )
            if found is None:
                break
            taken.append(found)
        if word is None and len(taken) >= least and items:
            reasons.append((-1, f"You cannot {action.name} like that."))
            return
        # Only the last choice can be judged, since an objection may read any of them.
        is_last = depth == len(action.choices) - 1 and not choice.count
        objections = [
            self._objection(action, (*values, item if choice.is_plain else (item,))) if is_last else None
            for item in items
        ]
        options = _listing([each[0] for each, why in zip(spellings, objections, strict=True) if not why])
        if not items:
            reasons.append((depth, f"You cannot {action.name} now: there is no {name} to choose."))
        elif objections[0] and not options:
            reasons.append((depth, objections[0]))
        elif word is not None:
            reasons.append((depth, f"{word[:40]} cannot be the {name}. Choose from {options}."))
        else:
            reasons.append(
                (depth, f"Choose {f'{least} for ' if choice.count else ''}the {name}, from {options}.")
            )

    def _objection(self, action: Action, values: tuple[Any, ...]) -> str | None:
        for objection in action.unless:
            if self._evaluate(objection.condition, action, values):
                names = self._position.names_for(action, self._player, values)
                sentence = fill(self._position, objection.reason, names)
                reason = plain_text(self._phrasebook.line(sentence, self._player, Own(self._player)))
                return reason if reason.endswith((".", "!", "?")) else f"{reason}."
        return None
