"""A card in full, as text to read."""

from __future__ import annotations

from rich.text import Text

from interpreter.contracts.view import CardView
from rulesdsl.diagnostics import printable
from tui.app.drawing.scene import Scene
from tui.app.drawing.tiles import badge_color, color_of, is_tile, run_together, words_of
from tui.app.drawing.variables import counter_color, counter_words


def has_more_to_read(card: CardView) -> bool:
    """Whether the table may leave any of it out."""
    face = card["face"]
    if face is None or face["pictures"]:
        return False
    return (
        is_tile({**card, "visible": True}) or "words" in face or any(v["value"] for v in card.get("vars", ()))
    )


def card_in_full(scene: Scene, card: CardView, compact: bool = False) -> Text:
    """`compact` runs it all together, for where lines are few."""
    assert card["face"] is not None
    palette, face = scene.palette, card["face"]
    title, paragraphs = words_of(scene, face)
    if face["title"] not in (title, face["text"]) and not face.get("traits"):
        title = f"{title} {printable(face['title'])}"
    head = [Text(title, palette.style(palette.written(color_of(face)) or palette.text, None, bold=True))]
    for figure in face.get("figures", ()):
        words = printable(f"{figure['title']} {figure['of']['title']}")
        words += printable(f" (printed {figure['printed']['title']})") if "printed" in figure else ""
        head.append(Text(words, palette.style("#ffffff", badge_color(scene, figure))))
    if traits := [printable(each["title"]) for each in face.get("traits", ())]:
        head.append(Text(", ".join(traits), palette.style(palette.faint, None)))
    for var in (each for each in card.get("vars", ()) if each["value"]):
        words = " ".join(filter(None, counter_words(scene, var)))
        head.append(Text(words, palette.style("#ffffff", counter_color(scene, card, var), True, True)))
    body = [Text(each) for each in ([run_together(paragraphs)] if compact and paragraphs else paragraphs)]
    if "note" in face:
        body.append(Text(printable(" ".join(face["note"].split())), palette.style(palette.faint, None)))
    return Text("  " if compact else "\n").join([Text("  ").join(head), *body])
