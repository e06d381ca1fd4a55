"""Makes `report.png` from a comparison's page: `python -m docs.screenshots.make_report`."""

import io
import tempfile
from pathlib import Path

from PIL import Image

from tests.tui.web.browsing import chromium
from tui.cli import main as rulesdsl

COMMAND = ["compare", "four-kingdoms", "--with", "jester", "--seed", "1"]
WIDTH, MARGIN = 1200, 14


def photograph(file):
    """From the top of the page to the end of its answers."""
    with chromium() as browser:
        page = browser.new_page(viewport={"width": WIDTH, "height": 1200})
        page.goto(file.as_uri())
        box = page.locator("nav").bounding_box()
        clip = {"x": 0, "y": 0, "width": WIDTH, "height": box["y"] + box["height"] + MARGIN}
        picture = Image.open(io.BytesIO(page.screenshot(clip=clip))).convert("RGB")
    picture = picture.quantize(128, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE)
    picture.save(Path(__file__).with_name("report.png"), optimize=True)


def main():
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "report.html")
        try:
            rulesdsl([*COMMAND, "--html", str(file)])
        except SystemExit as stop:
            assert not stop.code
        photograph(file)


if __name__ == "__main__":
    main()
