"""Prints a game, and reads the PDF back with PDFium. Lengths are millimetres from a page's top left."""

from pathlib import Path

import pypdfium2
import pypdfium2.raw
import yaml

from tests.tui.cli.running import rulesdsl

MM = 25.4 / 72
POKER = (63.5, 88.9)


def write_game(cards=None, zones=None, **sections):
    """One whose only move is to win."""
    rules = {"format": 1, "title": "Fair", "players": 2, "zones": {"deck": {}, **(zones or {})}}
    rules |= {"actions": {"claim": {"offered": "turn", "about": "Win at once.", "do": "win me"}}}
    rules |= {"flow": {"main": "ask p1 for turn"}, **({"cards": cards} if cards else {}), **sections}
    Path("game.yaml").write_text(yaml.safe_dump(rules, allow_unicode=True, sort_keys=False), encoding="utf-8")
    return "game.yaml"


def deck_of(named, **group):
    return {"stock": {"into": "deck", **group, "named": named}}


def squeezed(text):
    """Without spaces and hyphens. PDFium reads a hyphen at a line's end as U+FFFE or U+0002."""
    return "".join(text.split()).translate(dict.fromkeys(map(ord, "\ufffe\x02\xad-")))


class Page:
    def __init__(self, page):
        self.page, self._letters = page, page.get_textpage()
        self.width, self.height = (side * MM for side in page.get_size())
        self.text = " ".join(self._letters.get_text_range().split())

    def text_in(self, left, top, width, height):
        box = (left, self.height - top - height, left + width, self.height - top)
        return " ".join(self._letters.get_text_bounded(*(each / MM for each in box)).split())

    def cells(self, size=POKER, columns=3, rows=3):
        """What cutting it up gives, in rows."""
        left, top = (self.width - columns * size[0]) / 2, (self.height - rows * size[1]) / 2
        return [
            self.text_in(left + column * size[0], top + row * size[1], *size)
            for row in range(rows)
            for column in range(columns)
        ]

    def centres(self, word):
        """Of each place where it is printed as a whole word."""
        search, found = self._letters.search(word, match_case=True, match_whole_word=True), []
        while match := search.get_next():
            boxes = [self._letters.get_charbox(match[0] + at) for at in range(match[1])]
            (left, bottom), (right, top) = boxes[0][:2], boxes[-1][2:]
            found.append(((left + right) / 2 * MM, self.height - (top + bottom) / 2 * MM))
        return found

    def height_of(self, letter):
        _, bottom, _, top = self._letters.get_charbox(
            self._letters.search(letter, match_case=True).get_next()[0]
        )
        return (top - bottom) * MM

    @property
    def images(self):
        return list(self.page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE]))

    def drawn(self, dots_in_a_millimetre=2):
        return self.page.render(scale=dots_in_a_millimetre * MM).to_pil().convert("RGB")


class Printed:
    def __init__(self, *arguments):
        outcome = rulesdsl("print", *arguments, "--pdf", "kit.pdf")
        assert outcome.status == 0, outcome.err
        self.out, self.warnings = outcome.out, outcome.err
        self.pages = list(map(Page, pypdfium2.PdfDocument(Path("kit.pdf").read_bytes())))
        self.text = " ".join(page.text for page in self.pages)

    def labelled(self, label):
        """The pages whose margin says so."""
        return [page for number, page in enumerate(self.pages, 1) if f"· {label} · {number}" in page.text]

    @property
    def fronts(self):
        return self.labelled("Cards") + self.labelled("Cards and tokens")

    def cards(self, *grid):
        """Without the reference cards."""
        cells = (cell for page in self.fronts for cell in page.cells(*grid))
        return [cell for cell in cells if cell and "Reference" not in cell]
