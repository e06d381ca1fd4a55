"""Finds the move that a person meant, or says in the rules' own words why it is not allowed.

A refusal is made from the seat's legal moves and from a position rebuilt from its view, never from the true
position. So two games that look the same to a seat refuse any text in the same words.
"""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cache
from itertools import islice
from typing import Any

from interpreter.backends.move_tree import Fork, MoveTree, Node
from interpreter.backends.reference.position import ReferencePosition
from interpreter.contracts.moves import IllegalMove, Move
from interpreter.contracts.numbers import runs_in, runs_in_words
from interpreter.ir.layout import holds_cards
from interpreter.knowledge.objections import Judge, Verdict
from interpreter.knowledge.observed import ObservedPosition
from interpreter.knowledge.views.building import ViewBuilder
from interpreter.knowledge.views.known import KnownPosition
from interpreter.knowledge.views.phrases import Phrasebook
from rulesdsl.builtins import FUEL_FOR_A_MOVE, STEP
from rulesdsl.diagnostics import closest, printable
from rulesdsl.model.declarations import Action, Choice
from rulesdsl.model.expressions import Local, is_declared
from rulesdsl.model.types import CARD, NUMBER, PLACE

_LONGEST_MOVE = 2_000
_MOST_LISTED = 12
_MOST_GUESSES = 3
# Anyone can ask for a reason ten times a second, so it gets far less than a move does.
_STEPS_FOR_A_REASON = 100_000
_WORD = re.compile(r"""[^\s,"'“”‘’`]+""")
_INVISIBLE = re.compile("[\u200b-\u200d\u2060\ufeff]")
# A dash that starts a number is its sign.
_JOINERS = re.compile(r"->|(?<=\w)[-–—]|[-–—](?!\d)|[→:()]")
_FILLERS = ("to", "with", "on", "and", "from")


def _folded(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold().replace("\ufe0f", "").replace("\ufe0e", "")


def _listing(names: Iterable[str]) -> str:
    unique = list(dict.fromkeys(names))
    return ", ".join(unique[:_MOST_LISTED]) + (", …" if len(unique) > _MOST_LISTED else "")


def _name_of(choice: Choice) -> str:
    return choice.variable.name.replace("_", " ")


class Referee:
    def __init__(
        self, position: ObservedPosition, phrasebook: Phrasebook, player: int, sees_all: bool = False
    ) -> None:
        """With `sees_all`, reasons come from the true position. That is only for an author's examples."""
        self._position, self._layout, self._maker = position, position.layout, position.rules.maker
        self._phrasebook, self._player, self._sees_all = phrasebook, player, sees_all
        self._aliases, self._folded = cache(self._aliases_of), cache(_folded)

    def resolve(self, text: object) -> Move:
        """Capitals, spacing, punctuation, a card's symbols and the order of several picks do not matter."""
        if not isinstance(text, str):
            raise IllegalMove(f"A move is given as a move or as its text, not as {type(text).__name__}.")
        if move := self._legal().find(text):
            return move
        if len(text) > _LONGEST_MOVE:
            raise IllegalMove(f"That is longer than the limit of {_LONGEST_MOVE:,} characters for a move.")
        text = _INVISIBLE.sub("", text)
        words = [printable(word) for word in _WORD.findall(text)]
        # Such marks and words may be part of a name, so they are dropped only at the second try.
        bare = (printable(word).rstrip(".;!") for word in _WORD.findall(_JOINERS.sub(" ", text)))
        readings = dict.fromkeys(
            [tuple(words), tuple(word for word in bare if word and word.lower() not in _FILLERS)]
        )
        for each in readings:
            with suppress(IllegalMove):
                if move := self._meant(*self._action(each)):
                    return move
        try:
            action, picks = self._action(words)
        except IllegalMove:
            if move := self._without_its_name([each for each in readings if each]):
                return move
            raise
        raise IllegalMove(self._why_not(action, picks))

    def _without_its_name(self, readings: Sequence[Sequence[str]]) -> Move | None:
        """Picks alone will do, if only one action takes them."""
        legal = self._legal()
        for words in readings:
            moves = [move for action in legal.actions if (move := self._meant(action, words))]
            if len(moves) > 1:
                raise IllegalMove(f"That could be more than one move: {_listing(map(str, moves))}.")
            if moves:
                return moves[0]
        for words in reversed(readings):
            begun = [each for each in legal.actions if legal.furthest(each.name, words, self._read)[0]]
            if len(begun) == 1:
                raise IllegalMove(self._why_not(begun[0], words))
        return None

    def follow(self, words: Sequence[str]) -> tuple[Action, list[Move | Fork]]:
        """Where an action's name and its first picks lead, if that is to any legal move."""
        legal = self._legal()
        if sum(map(len, words)) + len(words) > _LONGEST_MOVE:
            raise IllegalMove(f"That is longer than the limit of {_LONGEST_MOVE:,} characters for a move.")
        action, picks = self._action([printable(word) for word in words])
        if found := list(legal.follow(action.name, picks, self._read)):
            return action, found
        raise IllegalMove(self._why_not(action, picks))

    def _legal(self) -> MoveTree:
        position = self._position
        if not position.asked:
            raise IllegalMove("The game is over.")
        if self._player not in (position.waiting or (position.asked,)):
            raise IllegalMove("It is not your turn.")
        return position.tree_of(self._player)

    def _can(self) -> str:
        return f"You can {_listing(action.name for action in self._legal().actions)}."

    def _action(self, words: Sequence[str]) -> tuple[Action, Sequence[str]]:
        if not words:
            raise IllegalMove(f"No move was given. {self._can()}")
        actions = {_folded(name): action for name, action in self._layout.model.actions.items()}
        # A name may be typed with spaces for its underscores.
        for length in range(min(len(words), 4), 0, -1):
            if action := actions.get(_folded("_".join(words[:length])).replace("-", "_")):
                # Two names may differ only in their capitals.
                return self._layout.model.actions.get(words[0], action) if length == 1 else action, words[
                    length:
                ]
        near = closest(words[0], self._layout.model.actions)
        advice = f"Did you mean {near}?" if near else self._can()
        raise IllegalMove(f"There is no move called {words[0][:40]}. {advice}")

    def _meant(self, action: Action, words: Sequence[str]) -> Move | None:
        moves = [
            each for each in self._legal().follow(action.name, words, self._read) if isinstance(each, Move)
        ]
        in_order = (move for move in moves if [*map(_folded, move.args)] == [*map(_folded, words)])
        return next(in_order, moves[0] if moves else None)

    def _read(self, node: Node, word: str) -> int | None:
        if node.choice.item_type == NUMBER:
            return self._legal().read_exactly(node, self._folded(word))
        found = self._legal().read_exactly(node, word)
        meant = (each for each in node.items if self._means(node.choice, each, word))
        return next(meant, None) if found is None else found

    def _means(self, choice: Choice, spelling: int, word: str) -> bool:
        if choice.item_type == NUMBER:
            return str(spelling) == self._folded(word)
        return self._folded(word) in self._aliases(choice, spelling)

    def _aliases_of(self, choice: Choice, spelling: int) -> set[str]:
        """The ways that an item may be typed."""
        layout, type, name = self._layout, choice.item_type, self._maker.word(choice, spelling)
        names = [name, name.removeprefix(f"p{self._player}."), name.replace(f"p{self._player}.", "me.")]
        if type == CARD and spelling:
            first = spelling % len(layout.faces)
            variant = name.removeprefix(layout.faces[first].name)
            faces = [self._phrasebook.face(face) for face in self._maker.faces_written_like(first)]
            names = [name, *(text + variant for face in faces for text in (face["text"], face["plain"]))]
        elif type.base == "member" and spelling:
            names = [name, layout.member(type, spelling).written, layout.member(type, spelling).symbol]
        elif type == PLACE and (spot := layout.geometry.spots.get(spelling)):
            owners, title = [each.removesuffix(spot.name) for each in names], layout.places[spelling].title
            names += [owner + alias for owner in owners for alias in spot.aliases]
            names += [title, title.replace("–", "-")] * (name == spot.name)
        return set(map(_folded, names))

    def _why_not(self, action: Action, words: Sequence[str]) -> str:
        legal, cannot = self._legal(), f"You cannot {action.name} now"
        if action not in self._position.menu.prompt.actions:
            return f"{cannot}. {self._can()}"
        known = self._known()
        judge = Judge(known, self._phrasebook, action, self._names(action, known), self._means)
        with known.one_budget(FUEL_FOR_A_MOVE if self._sees_all else _STEPS_FOR_A_REASON * STEP):
            if action in legal.actions:
                fitting, reason = self._misfit(action, words)
                draft, verdict = judge.read(words), Verdict([], False)
                is_whole = (draft.words, len(draft.values)) == (len(words), len(action.choices))
                if draft.words > fitting or is_whole:
                    others = [each for each in legal.actions if each is not action]
                    verdict = judge.verdict(draft, (move.args for move in legal.listed(without=others)))
            elif (is_offered := judge.is_offered()) is False:
                return f"{cannot}. {self._can()}"
            else:
                draft = judge.read(words)
                verdict = judge.verdict(draft._replace(is_offered=draft.is_offered and bool(is_offered)), ())
                reason = f"{cannot}. {self._can()}"
                if judge.empty_choice and not verdict.reasons:
                    reason = f"{cannot}: there is no {_name_of(judge.empty_choice)} to choose."
        if verdict.is_certain:
            return verdict.reasons[0]
        guesses = (f" {'Or' if at else 'Perhaps'}: {each}" for at, each in enumerate(verdict.reasons))
        return reason + "".join(islice(guesses, _MOST_GUESSES))

    def _misfit(self, action: Action, words: Sequence[str]) -> tuple[int, str]:
        """How many of the words begin a legal move, and what could follow those."""
        legal = self._legal()
        fitting, forks = legal.furthest(action.name, words, self._read)
        if not forks:
            return fitting, f"There is too much after {action.name}: leave out {words[fitting][:40]}."
        choice = forks[-1].node.choice
        forks = [fork for fork in forks if fork.node.choice is choice]
        name, options = _name_of(choice), self._options(forks)
        if fitting < len(words):
            return fitting, f"{words[fitting][:40]} cannot be the {name}. Choose from {options}."
        more = f"{min(fork.fewest for fork in forks)}{' more' * bool(forks[0].taken)} for "
        return fitting, f"Choose {more if choice.count else ''}the {name}, from {options}."

    def _options(self, forks: list[Fork]) -> str:
        choice = forks[0].node.choice
        spellings = list(dict.fromkeys(spelling for fork in forks for spelling in fork.next_items()))
        if choice.item_type == NUMBER and len(spellings) > _MOST_LISTED:
            return _listing(runs_in_words(runs_in(spellings)[: _MOST_LISTED + 1]))
        return _listing(self._maker.word(choice, spelling) for spelling in spellings)

    def _known(self) -> ReferencePosition:
        position = self._position
        if self._sees_all:
            return position
        with position.one_budget():
            view = ViewBuilder(self._phrasebook, position, self._player - 1).build(lambda *_: [], moves=False)
        told = {slot: position.slots[slot] for slot in self._slots_in_the_question()}
        return KnownPosition(position.rules, self._phrasebook, view, told)

    def _slots_in_the_question(self) -> Iterator[int]:
        """The prompt's own words show these."""
        menu = self._position.menu
        for piece in menu.prompt.text or ():
            if isinstance(piece, str) or holds_cards(piece.type):
                continue
            if isinstance(piece, Local) and piece.variable in menu.prompt.parameters:
                yield menu.arguments[menu.prompt.parameters.index(piece.variable)]
            elif is_declared(piece, "var") and () in self._layout.var_slots[piece.name]:
                yield self._layout.var_slots[piece.name][()]

    def _names(self, action: Action, known: ReferencePosition) -> dict[Any, Any]:
        names = {action.me: self._player}
        for name, slot in zip(action.inputs, self._position.menu.arguments, strict=False):
            with suppress(LookupError):
                names[name] = known.slots[slot]
        return names
