"""What one observer knows about the cards.

Each card has a set of *labels*, as the bits of an integer: the cards that it could be, for all this observer
knows. Some way of giving each card a different one of its labels is the truth. A label stands for any copy of
its card, since copies cannot be told apart.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence


def labels_in(labels: int) -> Iterator[int]:
    while labels:
        lowest = labels & -labels
        yield lowest.bit_length() - 1
        labels ^= lowest


class Knowledge:
    __slots__ = ("copies", "could_be", "pinned", "seen", "sides_known")

    def __init__(self, copies: Sequence[int]) -> None:
        """`copies` has, for each card, the labels of all its copies. The rules say where each card starts."""
        self.copies = copies
        self.could_be = [1 << card for card in range(len(copies))]
        # Labels that one card has as its only one, and no other card has.
        self.pinned = (1 << len(copies)) - 1
        # Labels whose face this observer has looked at. A view shows no others, even if they can be deduced.
        self.seen = 0
        # By card, not by label.
        self.sides_known = self.pinned

    def copy(self) -> Knowledge:
        twin = object.__new__(Knowledge)
        twin.copies, twin.could_be = self.copies, self.could_be[:]
        twin.pinned, twin.seen, twin.sides_known = self.pinned, self.seen, self.sides_known
        return twin

    def with_copies(self, labels: int) -> int:
        widened = 0
        while labels:
            widened |= self.copies[labels.bit_length() - 1]
            labels &= ~widened
        return widened

    def renamed(self, becomes: Sequence[int]) -> Knowledge:
        """The same knowledge of a table on which each card has given its position to another."""
        twin = self.copy()
        twin.sides_known = 0
        for card, successor in enumerate(becomes):
            twin.could_be[successor] = self.could_be[card]
            twin.sides_known |= (self.sides_known >> card & 1) << successor
        return twin

    def see(self, card: int, copies: int = 0) -> bool:
        """Says whether that was news. With `copies`, the card turns out to be one of those instead."""
        return bool(self.see_all([(card, copies or self.copies[card])]))

    def see_all(self, cards: Iterable[tuple[int, int]]) -> list[int]:
        """Takes each card with its copies, and gives those that were news."""
        news, found, unique = [], dict[int, int](), 0
        for card, copies in cards:
            labels = found.get(card) or self.could_be[card] & ~unique
            if not (labels & self.seen and not labels & ~copies and self.sides_known >> card & 1):
                news.append(card)
            self.seen |= copies
            self.sides_known |= 1 << card
            if labels & self.pinned:
                continue
            alike = labels & copies
            label = found[card] = alike & -alike
            self.pinned |= label
            if label == copies:
                # Ruled out elsewhere all at once, or dealing a large pack would take its size squared.
                unique |= label
            else:
                # Whichever copy this was, the others may be wherever any of them might have been.
                others = alike ^ label
                self.could_be = [(each | others) & ~label if each & alike else each for each in self.could_be]
                self.could_be[card] = label
        if unique:
            self.could_be = [each & ~unique for each in self.could_be]
            for card, label in found.items():
                self.could_be[card] = label
        return news

    def mix(self, cards: Sequence[int]) -> None:
        """Loses track of which of these cards is which."""
        if len(cards) > 1:
            labels = self.labels_of(cards)
            self.pinned &= ~labels
            for card in cards:
                self.could_be[card] = labels
                self.sides_known &= ~(1 << card)

    def forget_side(self, card: int) -> None:
        self.sides_known &= ~(1 << card)

    def labels_of(self, cards: Iterable[int]) -> int:
        labels = 0
        for card in cards:
            labels |= self.could_be[card]
        return labels

    def knows_card(self, card: int) -> bool:
        labels = self.could_be[card]
        return bool(labels & self.seen) and not labels & ~self.copies[card]

    def known_among(self, cards: Sequence[int]) -> Iterator[int]:
        """Labels that must belong to some of these cards."""
        labels = self.labels_of(cards) & self.seen
        if labels:
            others = self.could_be[:]
            for card in cards:
                others[card] = 0
            for elsewhere in set(others):
                labels &= ~elsewhere
        return labels_in(labels)
