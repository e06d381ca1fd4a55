"""The images that cards name. Only printing reads them, and the typesetter gets only our own copies."""

from __future__ import annotations

import hashlib
import io
import re
import stat
import warnings
from pathlib import Path

from PIL import Image as Pillow
from PIL import ImageOps

from interpreter.engine.game import Game
from interpreter.ir.layout import Face
from rulesdsl.diagnostics import Diagnostic, RulesError, closest, suggest
from rulesdsl.reading import finding
from rulesdsl.reading.nodes import Scalar
from tui.kit.parts import Image
from tui.kit.sizes import Size

MOST_BYTES = 50_000_000
MOST_PIXELS = 50_000_000
_FORMATS = ("PNG", "JPEG", "WEBP", "GIF")
_ENDINGS = (".png", ".jpg", ".jpeg", ".webp", ".gif")
_DOTS_IN_A_MILLIMETRE = 300 / 25.4
_PLACEHOLDER = re.compile(r"\{\s*(\w+)\s*\}")


class Images:
    """A card whose image cannot be used is printed without it, and gets a warning."""

    def __init__(self, card: Size) -> None:
        self.files: dict[str, bytes] = {}
        self.warnings: list[Diagnostic] = []
        self._longest = round(max(card) * _DOTS_IN_A_MILLIMETRE)
        self._read: dict[Path, Image] = {}

    def of(self, game: Game, face: Face) -> Image | None:
        group = game.rules.document.root.section("cards").section(face.group.name)
        own = group.section("named").section(face.design.name) if face.design.is_named else group
        entry = own.get("image") or group.get("image")
        if not entry or not entry.scalar.text.strip():
            return None
        try:
            reference = _filled(game, face, entry.scalar)
            return self._image(_path(game, reference), reference) if reference else None
        except RulesError as error:
            problem = error.diagnostics[0]
            warning = Diagnostic.at(entry.value.span, "bad-image", problem.message, problem.help, "warning")
            self.warnings += [warning] * (warning not in self.warnings)
            return None

    def _image(self, path: Path, reference: Scalar) -> Image:
        if path not in self._read:
            picture = self._decoded(path, reference)
            is_opaque = picture.getchannel("A").getextrema() == (255, 255)
            encoded = io.BytesIO()
            if is_opaque:
                picture.convert("RGB").save(encoded, "JPEG", quality=92, subsampling=0)
            else:
                picture.save(encoded, "PNG", compress_level=1)
            name = hashlib.sha256(encoded.getvalue()).hexdigest()[:24] + (".jpg" if is_opaque else ".png")
            self.files[name] = encoded.getvalue()
            self._read[path] = Image(name, picture.width / picture.height, is_opaque)
        return self._read[path]

    def _decoded(self, path: Path, reference: Scalar) -> Pillow.Image:
        def refusal(problem: str, advice: str) -> RulesError:
            return RulesError.at(reference.span, "bad-image", f"`{reference.text}` {problem}", advice)

        too_many_pixels = refusal(f"is past the limit of {MOST_PIXELS:,} pixels", "save a smaller copy.")
        try:
            status = path.stat()
            if not stat.S_ISREG(status.st_mode):
                raise refusal("is not a file", "name an image, as in `art/mill.png`.")
            if status.st_size > MOST_BYTES:
                raise refusal(f"is past the limit of {MOST_BYTES:,} bytes", "save a smaller copy.")
            with warnings.catch_warnings(action="ignore"), Pillow.open(path, formats=_FORMATS) as opened:
                if opened.width * opened.height > MOST_PIXELS:
                    raise too_many_pixels
                opened.draft(None, (self._longest, self._longest))
                picture = ImageOps.exif_transpose(opened)
                if picture.mode.startswith("I"):  # Sixteen bits of grey, which `convert` would clip to white.
                    picture = picture.point(lambda level: level / 256)
                picture = picture.convert("RGBA")
        except FileNotFoundError:
            near = closest(path.name, finding.files_in(path.parent, _ENDINGS))
            advice = f"did you mean `{near}`?" if near else "a path starts from the rule file's folder."
            raise refusal("is not there", advice) from None
        except Pillow.DecompressionBombError:
            raise too_many_pixels from None
        except (OSError, ValueError, SyntaxError, EOFError) as error:
            if isinstance(error, OSError) and error.errno:
                raise refusal("cannot be read", f"{error.strerror}.") from None
            raise refusal(
                "is damaged, or is no image that can be printed", "save it as PNG or JPEG."
            ) from None
        picture.thumbnail((self._longest, self._longest), Pillow.Resampling.LANCZOS)
        return picture


def _filled(game: Game, face: Face, typed: Scalar) -> Scalar | None:
    """With the card's `{name}` and fields put in, or None if it lacks one of those fields."""
    layout, fields = game.program.layout, game.program.layout.model.fields
    names = _PLACEHOLDER.findall(typed.text)
    for name in names:
        if name != "name" and name not in fields:
            advice = suggest(name, ["name", *fields])
            raise RulesError.at(typed.span, "bad-image", f"no card has a field named `{name}`", advice)
    words = {"name": face.design.name if face.design.is_named else face.name}
    words |= {
        name: layout.written(fields[name].type, face.values[name]) for name in names if name in face.values
    }
    if not all(name in words for name in names):
        return None
    return Scalar(_PLACEHOLDER.sub(lambda found: words[found[1]], typed.text.strip()), typed.span)


def _path(game: Game, reference: Scalar) -> Path:
    """From the folder of the rule file that names it, or that names its sheet."""
    file = next(each for each in game.rules.document.files if reference.span.source in each.sources)
    assert file.path
    if re.match(r"https?://", reference.text):
        advice = "download it, put it beside this file, and name it here."
        raise RulesError.at(
            reference.span, "bad-image", "an image is a file, and not an address on the web", advice
        )
    path = finding.under(file.path.parent, reference.text)
    if path is None:
        message = f"`{reference.text}` is not under this rule file's folder"
        advice = "move it, or a copy of it, beside this file or into a folder there. A link is not enough."
        raise RulesError.at(reference.span, "bad-image", message, advice)
    return path
