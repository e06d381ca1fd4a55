"""A house rule's mistake often shows in the game's file. This finds the house rule's line that caused it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from rulesdsl.checking import definitions
from rulesdsl.checking.context import Context
from rulesdsl.checking.conversions import conversion_help, quoted
from rulesdsl.checking.follow_ons import subject
from rulesdsl.diagnostics import Diagnostic, Span
from rulesdsl.model.types import FLAG, common
from rulesdsl.reading import Document
from rulesdsl.reading.nodes import Entry, Map
from rulesdsl.reading.validation import Removal

_MISMATCHES = ("wrong-type", "wrong-argument", "wrong-arguments")
_NAMED_SECTIONS = ("define", "options", "cards", "zones", "vars", "actions", "flow", "prompts", "result")


def at_their_causes(found: Sequence[Diagnostic], document: Document, context: Context) -> list[Diagnostic]:
    """`found`, with errors that a replacement or a removal led to given as one error, at its line."""
    kept = list(found)
    if not document.house_rules or not any(each.severity == "error" for each in kept):
        return kept
    for cause in [*_changed_parameters(document.root), *_changed_types(context)]:
        results = [each for each in kept if each.code in _MISMATCHES and each.file != cause.file]
        if results:
            kept = [*(each for each in kept if each not in results), cause]
    for name, span in _removals(document):
        results = [
            each
            for each in kept
            if each.code == "unknown-name" and subject(each) == name and each.file != span.source.name
        ]
        if results:
            message = f"`{name}` cannot be removed, because {results[0].file}:{results[0].line} uses it"
            help = "change it instead, or change that rule too"
            kept = [
                *(each for each in kept if each not in results),
                Diagnostic.at(span, "in-use", message, help),
            ]
    return kept


def _changed_parameters(root: Map) -> Iterator[Diagnostic]:
    for section in ("define", "flow"):
        for name, entry in root.section(section):
            if entry.replaced and _parameter_count(entry) != _parameter_count(entry.replaced):
                old = entry.replaced.key
                message = f"the `{name}` that this replaces has other parameters, at {old.span}"
                yield Diagnostic.at(entry.key.span, "wrong-arguments", message, f"write `{old.text}`")


def _parameter_count(entry: Entry) -> int:
    return len(entry.key.text.partition("(")[2].strip("() ").replace(",", " ").split())


def _changed_types(context: Context) -> Iterator[Diagnostic]:
    for use, function in list(context.instances.checked.items()):
        replaced = context.section("define")[use.name].replaced if use.section == "define" else None
        if replaced:
            check_old = partial(definitions.body, entry=replaced, given=function.parameters)
            new, old = function.body, context.check_apart(check_old)[0].type
            if old != FLAG and not common(new.type, old):
                message = f"{quoted(new)} is {new.type}, but the `{use.name}` that it replaces is {old}"
                help = conversion_help(new, old) or f"that is at {replaced.key.span}"
                yield Diagnostic.at(new.span, "wrong-type", message, help)


def _removals(document: Document) -> Iterator[tuple[str, Span]]:
    pending = [file.root for file in document.house_rules]
    while pending:
        for name, entry in pending.pop():
            if isinstance(entry.value, Removal):
                yield name, entry.key.span
            elif isinstance(entry.value, Map) and name != "examples":
                pending.append(entry.value)


def with_sections(found: Diagnostic, root: Map) -> Diagnostic:
    """Says where one of the game's names goes, if it was written as though it were a section."""
    if found.code != "unknown-key" or not found.message.startswith("a rule file has no section"):
        return found
    name = subject(found).partition("(")[0]
    homes = [f"`{section}:`" for section in _NAMED_SECTIONS if name in root.section(section)]
    homes += [f"`kinds:` and then `{kind}:`" for kind, entry in root.section("kinds") if name in entry.map]
    return (
        replace(found, help=f"indent it under {', or under '.join(homes)}, as in the game.")
        if homes
        else found
    )
