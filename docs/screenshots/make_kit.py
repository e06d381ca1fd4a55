"""Makes `kit.png` from pages that `rulesdsl print` writes: `python -m docs.screenshots.make_kit`."""

import tempfile
from pathlib import Path

import pypdfium2
from PIL import Image

from tui.cli import main as rulesdsl

# Each game's first page that has these words.
PAGES = [
    ("throne-room", "In this kit"),
    ("throne-room", "· Cards ·"),
    ("market-town", "· Cards ·", "Watchdog"),
    ("hex", "· Board"),
]
HEIGHT, GAP, TABLE = 400, 12, "#d5d9df"


def page_of(game, words, folder):
    path = Path(folder, f"{game}.pdf")
    try:
        rulesdsl(["print", game, "--pdf", str(path)])
    except SystemExit as stop:
        assert not stop.code
    pages = pypdfium2.PdfDocument(path.read_bytes())
    page = next(each for each in pages if all(word in each.get_textpage().get_text_range() for word in words))
    picture = page.render(scale=3 * HEIGHT / max(page.get_size())).to_pil().reduce(3)
    return picture.rotate(90, expand=True) if picture.width > picture.height else picture


def main():
    with tempfile.TemporaryDirectory() as folder:
        pages = [page_of(game, words, folder) for game, *words in PAGES]
    step = pages[0].width + GAP
    whole = Image.new("RGB", (len(pages) * step + GAP, HEIGHT + 2 * GAP), TABLE)
    for at, page in enumerate(pages):
        whole.paste(page, (GAP + at * step, GAP))
    whole = whole.quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=2000, dither=Image.Dither.NONE)
    whole.save(Path(__file__).with_name("kit.png"), optimize=True)


if __name__ == "__main__":
    main()
