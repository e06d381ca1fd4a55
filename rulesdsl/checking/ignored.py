"""Warns of keys that are allowed where they stand, but have no effect beside the others."""

from __future__ import annotations

import re
from collections.abc import Iterator

from rulesdsl.checking.context import Context
from rulesdsl.diagnostics import Source, Span
from rulesdsl.reading.nodes import Entry, Map, Scalar

# A value that is clearly meant to be worked out.
_BRACES = re.compile(r"\{(?:base|options\.\w+)\}")


def warn_of_ignored(context: Context, own: set[Source]) -> None:
    report = context.instances.overall
    for entry, reason, otherwise in _ignored(context):
        if entry.key.span.source in own and report.takes_warnings:
            span = Span(entry.key.span.source, entry.key.span.start, entry.value.span.end)
            message = f"`{entry.key.text}` does nothing here, because {reason}"
            report.warn(span, "ignored", message, f"delete it{otherwise}")
    for text in _plain_texts(context):
        if (found := _BRACES.search(text.text)) and text.span.source in own and report.takes_warnings:
            message = f"a `title` or an `about` is plain text, so people will see `{found[0]}` as it is"
            report.warn(text.span_of(*found.span()), "ignored", message, "put it in words")
    for option in _maps(context.section("options")):
        choices = option.get("choices")
        for choice in choices.items if choices and choices.replaced else ():
            if choice.span.text == "base" and choice.span.source in own:
                message = "this is a choice named `base`, and does not stand for the old choices"
                report.warn(choice.span, "ignored", message, "list them again")


def _ignored(context: Context) -> Iterator[tuple[Entry, str, str]]:
    """Each key, why it is ignored, and what else would mend that."""
    for zone in _maps(context.section("zones")):
        if "grid" in zone and "look" in zone:
            yield zone["look"], "a grid is always drawn as squares", ". Pieces have a `look` under `cards`"
        if "hexes" in zone and "look" in zone:
            yield (
                zone["look"],
                "hexagons are always drawn as hexagons",
                ". Pieces have a `look` under `cards`",
            )
    for var in _maps(context.section("vars")):
        if "shown" in var and not any(key in var for key in ("title", "seen_by", "look")):
            yield var["shown"], "the variable is not on the table", ", or give the variable a `title`"
    for option in _maps(context.section("options")):
        for key in ("min", "max"):
            if "choices" in option and key in option:
                yield option[key], "the option has `choices`", ""
    for group in _maps(context.section("cards")):
        if "sorted_by" in group and "for" not in group:
            yield group["sorted_by"], "there is no `for` to sort", ""
        for card in (group, *_maps(group.section("named"))):
            users = [card, *_maps(card.section("named"))]
            if "while" in card and not any(
                key in each for each in (group, *users) for key in ("whenever", "define")
            ):
                yield card["while"], "there is no `whenever` or `define` to last that long", ""
            for trigger in _maps(card.section("whenever")):
                if "may" in trigger and "prompt" in trigger:
                    otherwise = ", and give that its words under `prompts`, as in `before_EVENT: WORDS`"
                    yield trigger["prompt"], "all the reactions to an event share one prompt", otherwise
    for action in _maps(context.section("actions")):
        for choice in _maps(action.section("choose")):
            if all(key in choice for key in ("count", "min", "max")):
                yield choice["count"], "`min` and `max` say how many", ""
            elif "count" in choice and "min" in choice:
                yield choice["count"], "`min` overrules it", ", or call it `max`"


def _maps(section: Map) -> Iterator[Map]:
    return (entry.map for _, entry in section)


def _plain_texts(context: Context) -> Iterator[Scalar]:
    sections = [context.section(name) for name in ("options", "cards", "zones", "vars", "actions", "flow")]
    for section in [*sections, *_maps(context.section("kinds"))]:
        yield from (each[key].scalar for each in _maps(section) for key in ("title", "about") if key in each)
