"""How long `rulesdsl print` takes for 500 different cards: `python -m benchmarks.printing`.

Each time is that of a whole process, from a sheet of cards to the files. The peer is typst alone, putting
the same words in plain boxes, nine to a page, with no fitting, backs or rulebook.
"""

from __future__ import annotations

import csv
import json
import random
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

CARDS = 500
RUNS = 3
WORDS = "draw discard reveal gain each other player card coin turn the a of your hand may then if cost two"
RULES = """\
format: 1
title: Five hundred
players: 2
kinds:
  sort: {deed: {}, beast: {symbol: ♞, color: green}, coin: {symbol: ★, color: orange}}
cards:
  stock: {from: cards.csv, into: deck, corners: [cost, points]}
zones:
  deck: {seen_by: nobody}
actions:
  claim: {offered: turn, when: deck.top.sort != none, do: win me}
flow:
  main: ask p1 for turn
"""
PLAIN = """\
#set page(margin: (x: 9.75mm, y: 15mm))
#let cards = json("cards.json").map(card => [*#card.title* \\ #card.text])
#grid(columns: (63.5mm,) * 3, rows: 88.9mm, inset: 5mm, ..cards)
"""


def write_game(folder: Path) -> None:
    chooser = random.Random(0)
    cards = [
        {
            "title": f"{' '.join(chooser.choices(WORDS.split(), k=2)).title()} {number}",
            "sort": chooser.choice(["deed", "beast", "coin"]),
            "cost": chooser.randrange(9),
            "points": chooser.randrange(5),
            "text": " ".join(chooser.choices(WORDS.split(), k=chooser.randrange(5, 90))).capitalize() + ".",
        }
        for number in range(CARDS)
    ]
    with (folder / "cards.csv").open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, cards[0])
        writer.writeheader()
        writer.writerows(cards)
    (folder / "cards.json").write_text(json.dumps(cards), encoding="utf-8")
    (folder / "game.yaml").write_text(RULES, encoding="utf-8")
    (folder / "plain.typ").write_text(PLAIN, encoding="utf-8")


def seconds(arguments: list[str], folder: Path) -> tuple[float, float]:
    """Of the processors, and on the clock."""
    before, start = resource.getrusage(resource.RUSAGE_CHILDREN), time.perf_counter()
    subprocess.run([sys.executable, *arguments], cwd=folder, check=True, stdout=subprocess.DEVNULL)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime, time.perf_counter() - start


def main() -> None:
    command = ["-m", "tui.cli", "print", "game.yaml"]
    peer = "import typst; typst.compile('plain.typ', 'plain.pdf', ignore_system_fonts=True, pdf_tags=False)"
    cases = {
        "typst alone": ["-c", peer],
        "print --pdf": [*command, "--pdf", "kit.pdf"],
        "print --png": [*command, "--png", "images"],
    }
    with tempfile.TemporaryDirectory() as name:
        write_game(Path(name))
        times = {case: min(seconds(each, Path(name)) for _ in range(RUNS)) for case, each in cases.items()}
    print(f"{'':14}{'CPU s':>8}{'clock s':>9}{'CPU, to the peer':>18}")
    for case, (used, passed) in times.items():
        print(f"{case:14}{used:8.1f}{passed:9.1f}{used / times['typst alone'][0]:18.1f}")


if __name__ == "__main__":
    main()
