"""Plays examples, step by step."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile
from typing import Any, NoReturn

from interpreter.contracts.moves import IllegalMove
from interpreter.engine.game import Game
from interpreter.examples.arranging import arrange
from interpreter.examples.describing import clues, picture_text, question_text, some, table_text, value_text
from interpreter.examples.naming import HIDDEN, CardNames, Wanted, fits
from interpreter.examples.reading import Example, Instruction, Pair, example_named, read_example
from interpreter.knowledge.refusals import Referee
from interpreter.knowledge.watched import Watched
from rulesdsl import Diagnostic, Rules, RulesError, builtins
from rulesdsl.builtins import STEP
from rulesdsl.diagnostics import Span, suggest
from rulesdsl.model.expressions import Expr, apply, const, is_declared
from rulesdsl.model.steps import Step, Store
from rulesdsl.model.types import CARD, CARDS, PLACE, PLACES

MOVES_IN_AN_EXAMPLE = 5_000
STEPS_IN_AN_EXAMPLE = 20_000_000
_CHANGES_THE_GAME = ("chance", "move", "until", "set", "do")


@dataclass(frozen=True)
class Verdict:
    """An example passed if it has no `problems`. `table` is the position in which it failed."""

    example: Example
    problems: Sequence[Diagnostic] = ()
    table: Sequence[str] = ()


def run_examples(rules: Rules, names: Iterable[str] | None = None) -> Iterator[Verdict]:
    """Raises `LookupError` for an unknown name."""
    titles = rules.document.root.section("examples").entries
    games: dict[object, Game] = {}
    for name in list(titles) if names is None else [example_named(rules, name) for name in names]:
        example, run = read_example(rules, name), None
        try:
            run = Run(_game_for(rules, example, games), example)
            run.follow(example.instructions)
            run.require_chance_used()
        except RulesError as error:
            yield Verdict(example, error.diagnostics, table_text(run.watched) if run else ())
        else:
            yield Verdict(example)


def _game_for(rules: Rules, example: Example, games: dict[object, Game]) -> Game:
    if example.mistakes:
        raise RulesError(example.mistakes)
    written, settings = example.entry.map, example.settings
    try:
        chosen = rules.with_options(settings.options)
        key = (settings.players, *chosen.options.items())
        games[key] = games.get(key) or Game(chosen, settings.players)
    except RulesError as error:
        first = error.diagnostics[0]
        entry = written.get({"bad-option": "options", "bad-players": "players"}.get(first.code, ""))
        if entry:
            raise RulesError.at(entry.key.span, first.code, first.message, first.help) from None
        raise
    return games[key]


def example_position(game: Game, name: str, seed: int) -> Watched:
    """Where the example leaves off, with `seed` for the chance to come. May raise `LookupError`."""
    watched, _ = lead_up(game, name)
    if seed != watched.position.seed:
        watched.position.reseed(seed)
    return watched


def lead_up(game: Game, name: str) -> tuple[Watched, list[Instruction]]:
    """An example's last position that can be played on from, and the instructions that lead there."""
    example = read_example(game.rules, example_named(game.rules, name))
    if example.mistakes:
        raise RulesError(example.mistakes)
    run = Run(game, example)
    watched, followed = run.watched.copy(), list[Instruction]()
    for instruction in example.instructions:
        if instruction.verb in _CHANGES_THE_GAME:
            run.follow([instruction])
            if run.watched.result:
                break
            watched = run.watched.copy()
            followed.append(instruction)
    watched.position.chance.forced.clear()
    return watched, followed


class Run:
    def __init__(self, game: Game, example: Example) -> None:
        self._game, self._layout, self._names = game, game.program.layout, CardNames(game)
        self._span = example.entry.key.span
        self._opening = list(takewhile(lambda each: each.verb == "chance", example.instructions))
        self._fuel_spent = 0
        self._forced: list[tuple[str, Span]] = []
        outcomes = [self._outcome(each.span, *each.arguments) for each in self._opening]
        self.watched = Watched(game, example.settings.seed or 0, outcomes)

    def follow(self, instructions: Iterable[Instruction]) -> None:
        for instruction in instructions:
            self._span = instruction.span
            try:
                if not any(instruction is each for each in self._opening):
                    with self.watched.reporting_faults():
                        getattr(self, f"_{instruction.verb}")(*instruction.arguments)
            except RulesError as error:
                first = error.diagnostics[0]
                if first.code not in ("example", "bad-example"):
                    message = f"a rule failed at {first.file}:{first.line}: {first.message}"
                    first = Diagnostic.at(self._span, first.code, message, first.help)
                if first.code == "example" and not first.help and (unused := self._unused_chance()):
                    first = replace(first, help=f"the `chance` on line {unused.line} has not happened yet")
                raise RulesError([first]) from None

    def require_chance_used(self) -> None:
        if span := self._unused_chance():
            advice = "put it before the move that leads to it, and give only what chance could give there"
            self._fail("this never happened", advice, span)

    def _unused_chance(self) -> Span | None:
        waiting = [what for what, _ in self.watched.position.chance.forced]
        spans = [span for what, span in self._forced if waiting and what == waiting[0]]
        return spans[-waiting.count(waiting[0])] if spans else None

    def _fail(self, message: str, help: str = "", span: Span | None = None) -> NoReturn:
        raise RulesError.at(span or self._span, "example", message, help)

    def _value(self, expr: Expr) -> Any:
        return self.watched.position.evaluate(expr)

    def _require_seat(self, seat: int) -> None:
        if seat >= self._game.players:
            self._fail(f"there is no p{seat + 1} in a game for {self._game.players}", "give `players`")

    def _outcome(self, span: Span, what: str, words: list[str]) -> str:
        place = what.partition(" ")[2]
        if place and place not in self._layout.place_numbers:
            advice = suggest(place, self._layout.place_numbers, "the places are")
            self._fail(f"there is no place named `{place}`", advice, span)
        if place or what == "draw":
            words = [self._layout.faces[self._names.card(word, span).faces[0]].name for word in words]
        self._forced.append((what, span))
        return f"{what} gives {' '.join(words)}"

    def _chance(self, what: str, words: list[str]) -> None:
        self.watched.position.chance.force([self._outcome(self._span, what, words)])

    def _move(self, seat: int, move: str) -> None:
        if seat != self.watched.player:
            self._fail(f"p{seat + 1} cannot move, because {question_text(self.watched)}")
        try:
            self.watched.apply(move)
        except IllegalMove as refusal:
            self._fail(f"expected p{seat + 1} to be allowed `{move}`, but it was refused: {refusal}")

    def _is_asked(self, seat: int, prompt: str | None) -> bool:
        return seat in self.watched.waiting and prompt in (None, self.watched.prompt)

    def _until(self, seat: int | None, prompt: str | None) -> None:
        watched = self.watched
        while not (
            watched.result if seat is None else seat == watched.player and self._is_asked(seat, prompt)
        ):
            if not watched.legal_moves():
                self._fail("the game ended before this" if watched.result else "there is no move to make")
            if watched.moves_made >= MOVES_IN_AN_EXAMPLE:
                self._give_up(f"{MOVES_IN_AN_EXAMPLE:,} moves")
            if self._fuel_spent >= STEPS_IN_AN_EXAMPLE * STEP:
                self._give_up(f"{STEPS_IN_AN_EXAMPLE:,} steps")
            watched.apply(watched.legal_moves()[0])
            self._fuel_spent += watched.position.fuel_spent

    def _give_up(self, limit: str) -> NoReturn:
        advice = "`until` always plays the first legal move; write out the ones that matter"
        self._fail(f"this had not happened after the limit of {limit}", advice)

    def _do(self, steps: tuple[Step, ...]) -> None:
        self.watched.run(steps)

    def _set(self, pairs: list[Pair]) -> None:
        wanted: dict[int, list[Wanted]] = {}
        for pair in pairs:
            if not is_declared(pair.subject, "var"):
                wanted |= self._wanted(pair)
        if 0 in wanted:
            self._fail("one of these places is `none`")
        arrange(self.watched.position, wanted, self._span)
        variables = [pair for pair in pairs if is_declared(pair.subject, "var")]
        self._do(tuple(Store(self._span, (pair.subject, self._new_value(pair))) for pair in variables))

    def _wanted(self, pair: Pair) -> dict[int, list[Wanted]]:
        where = self._value(pair.subject)
        if pair.subject.type == PLACES:
            return self._names.places(pair.written, where)
        return {where: self._names.cards(pair.written)}

    def _new_value(self, pair: Pair) -> Expr:
        if pair.value:
            return pair.value
        cards: list[int] = []
        for each in self._names.cards(pair.written):
            showing = enumerate(self.watched.position.faces)
            found = [card for card, face in showing if face in each.faces and card not in cards]
            if not found:
                self._fail(f"no card shows `{each.word}`", span=each.span)
            cards.append(found[0])
        type = pair.subject.type
        return const(tuple(cards) if type == CARDS else (*cards, 0)[0], type, pair.written.span)

    def _refused(self, seat: int, move: str, because: str) -> None:
        self._require_seat(seat)
        try:
            self.watched.resolve(move, seat)
        except IllegalMove as refusal:
            reasons = (str(refusal), self._true_reason(seat, move)) if because else ("",)
            if not any(because.casefold() in reason.casefold() for reason in reasons):
                self._fail(f"expected a refusal that says `{because}`, but it says: {refusal}")
            if not because and str(refusal).startswith("There is no move called"):
                self._fail(f"this is refused only for its spelling: {refusal}")
        else:
            self._fail(f"expected `{move}` to be refused, but it is allowed")

    def _true_reason(self, seat: int, move: str) -> str:
        """A player may be told less than this, but an author may rely on it."""
        try:
            Referee(self.watched.position, self._game.phrasebook, seat + 1, sees_all=True).resolve(move)
        except IllegalMove as refusal:
            return str(refusal)
        return ""

    def _expect(self, condition: Expr) -> None:
        if not self._value(condition):
            found = " and ".join(clues(self.watched, condition))
            self._fail(f"expected this to be true, but {found or 'it is false'}")

    def _expect_each(self, pairs: list[Pair]) -> None:
        position = self.watched.position

        def shows(wanted: list[Wanted], cards: Sequence[int], ordered: bool) -> bool:
            return fits(wanted, [(position.faces[card], position.face_up[card]) for card in cards], ordered)

        for pair in pairs:
            type, value = pair.subject.type, self._value(pair.subject)
            if pair.value:
                holds = self._value(apply(builtins.EQ, pair.written.span, pair.subject, pair.value))
                actual = value_text(self.watched, type, value)
            elif type == PLACES:
                squares = self._wanted(pair).items()
                holds = all(shows(cards, position.piles[place][-1:], True) for place, cards in squares)
                actual = picture_text(self.watched, value)
            else:
                cards = position.piles[value] if type == PLACE else (value,) if type == CARD else value
                cards = tuple(filter(None, cards))
                ordered = type != PLACE or self._game.program.layout.is_ordered[value]
                wanted = self._names.cards(pair.written)
                holds, actual = shows(wanted, cards, ordered), value_text(self.watched, CARDS, cards)
                if any(each.face_up for each in wanted) and not all(position.face_up[each] for each in cards):
                    actual += " face down"
            if not holds:
                message = f"expected `{pair.subject.span.text}` to be {pair.written.text}, but it is {actual}"
                self._fail(" ".join(message.split()), span=pair.written.span)

    def _asked(self, seat: int, prompt: str | None) -> None:
        if not self._is_asked(seat, prompt):
            what = f" for `{prompt}`" if prompt else ""
            self._fail(f"expected p{seat + 1} to be asked{what}, but {question_text(self.watched)}")

    def _moves(self, moves: list[str]) -> None:
        listed, refused = set(), []
        for move in moves:
            try:
                listed.add(self.watched.resolve(move))
            except IllegalMove:
                refused.append(move)
        extra = [move for move in self.watched.legal_moves() if move not in listed]
        wrong = [
            f"{words}: {some(found)}"
            for words, found in (("not legal", refused), ("also legal", extra))
            if found
        ]
        if wrong:
            self._fail(f"expected exactly these moves; {'; '.join(wrong)}")

    def _sees(self, views: list[tuple[int, list[Pair]]]) -> None:
        numbers = {face.name: number for number, face in enumerate(self._layout.faces)}
        for seat, pairs in views:
            self._require_seat(seat)
            places = {place["name"]: place["cards"] for place in self.watched.view(seat)["places"]}
            for pair in pairs:
                place = self._value(pair.subject)
                cards = places.get(self._layout.places[place].name, [])
                names = [card["face"]["name"] if card["face"] else "unknown" for card in cards]
                seen = [
                    (numbers.get(name, HIDDEN), card["face_up"])
                    for name, card in zip(names, cards, strict=True)
                ]
                wanted = [
                    replace(
                        each,
                        faces=tuple(face and numbers[self._layout.faces[face].name] for face in each.faces),
                    )
                    for each in self._names.cards(pair.written, may_be_hidden=True)
                ]
                if not fits(wanted, seen, self._game.program.layout.is_ordered[place]):
                    message = f"expected p{seat + 1} to see {pair.written.text} in `{pair.subject.span.text}`"
                    self._fail(
                        f"{message}, but they see {' '.join(names) or 'nothing'}", span=pair.written.span
                    )

    def _winners(self, seats: list[int]) -> None:
        def named(winners: Iterable[int]) -> str:
            return " and ".join(f"p{seat + 1}" for seat in winners) or "nobody"

        result = self.watched.result
        if not result or list(result.winners) != seats:
            actual = f"{named(result.winners)} won" if result else "the game is not over"
            self._fail(f"expected {named(seats)} to win, but {actual}")

    def _scores(self, scores: list[int]) -> None:
        result = self.watched.result
        if not result or list(result.scores) != scores:
            actual = f"they are {list(result.scores)}" if result else "the game is not over"
            self._fail(f"expected the scores {scores}, but {actual}")
