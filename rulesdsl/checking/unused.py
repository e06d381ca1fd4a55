"""Checks the rules that the game never reaches, and warns that it does not."""

from __future__ import annotations

from rulesdsl.checking import actions, definitions, effects, steps
from rulesdsl.checking.context import Context, Scope, unknown
from rulesdsl.diagnostics import Source, closest, suggest
from rulesdsl.model.expressions import Variable, const
from rulesdsl.model.types import PLAYER, member_of
from rulesdsl.reading.nodes import Entry

_NOUNS = {"define": "definition", "flow": "procedure", "options": "option", "vars": "variable"}


def check_unreached(context: Context) -> None:
    """Nothing says what their arguments are, so mostly their names are checked."""
    anyone = Scope().bind(Variable("me", PLAYER))
    for name, _ in context.section("actions"):
        if name not in context.actions:
            actions.check_action(context, name, None)
    effects.check_unresolved(context)
    for section, use in (("flow", steps.run_procedure), ("define", definitions.call)):
        for name, entry in context.section(section):
            if (section, name) not in context.used:
                arguments = tuple(
                    unknown(entry.key.span) for _ in definitions.parameter_names(context, entry)
                )
                use(context, name, arguments, entry.key.span, anyone)
    for kind in context.kinds.values():
        for column in kind.columns:
            if (f"kinds.{kind.name}", column) not in context.used:
                entry = next(each.map[column] for each in context.members(kind.name) if column in each.map)
                arguments = tuple(
                    unknown(entry.key.span) for _ in definitions.parameter_names(context, entry)
                )
                member = const(1, member_of(kind.name), entry.key.span)
                definitions.column(context, member, column, arguments, entry.key.span, anyone)


def warn_of_unused(context: Context, used: set[tuple[str, str]], asked: set[str], own: set[Source]) -> None:
    """`own` is the files whose author would care: not a shared part, nor a game under a house rule."""
    report = context.instances.overall
    for section, noun in _NOUNS.items():
        for name, entry in context.section(section):
            if not report.takes_warnings:
                return
            is_shown = section == "vars" and context.vars[name].seen_by
            if (section, name) not in used and not is_shown and entry.key.span.source in own:
                report.warn(
                    entry.key.span,
                    "unused",
                    f"the {noun} `{name}` is never used",
                    _advice(context, section, entry),
                )
    for name, entry in context.section("actions"):
        for word, _ in actions.offers_of(context, entry.map.get("offered")):
            if word.text not in asked and word.span.source in own:
                message = f"nothing asks for `{word.text}`, so `{name}` is never offered there"
                report.warn(
                    word.span, "never-offered", message, suggest(word.text, sorted(asked), "the prompts are")
                )
    for name, entry in context.section("prompts"):
        if name not in asked and entry.key.span.source in own:
            advice = suggest(name, sorted(asked), "the prompts are")
            report.warn(entry.key.span, "unused", f"nothing asks for `{name}`", advice)


def _advice(context: Context, section: str, entry: Entry) -> str:
    others = [
        name for name, other in context.section(section) if other.key.span.source != entry.key.span.source
    ]
    near = closest(entry.key.text.partition("(")[0].strip(), others)
    return f"did you mean to replace `{near}`?" if near else "use it, or remove it"
