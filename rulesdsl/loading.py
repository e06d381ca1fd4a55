"""From names and paths to checked rules, with their options chosen."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from rulesdsl import card_settings, limits
from rulesdsl.checking import blame, follow_ons, slips
from rulesdsl.checking.checker import check_rules
from rulesdsl.checking.context import Context
from rulesdsl.diagnostics import Diagnostic, Report, RulesError, closest, suggest
from rulesdsl.model.declarations import Model, Option, OptionValue
from rulesdsl.reading import Document, read, read_bundle
from rulesdsl.reading.decoding import tidy

Reference = str | os.PathLike[str]
_FLAG_WORDS = {
    "true": True,
    "yes": True,
    "on": True,
    "1": True,
    "false": False,
    "no": False,
    "off": False,
    "0": False,
}
_NUMBER = re.compile(r"[+-]?\d{1,19}(?=(\.0{0,2})?$)")  # `1.000` may mean a thousand.


@dataclass(frozen=True, eq=False)
class Rules:
    """Checked rules. `name`, `title`, `options` and `warnings` are for programs; the rest may change."""

    options: Mapping[str, OptionValue]
    warnings: tuple[Diagnostic, ...]
    document: Document = field(repr=False)
    model: Model = field(repr=False)
    context: Context = field(repr=False)

    @property
    def name(self) -> str:
        return self.document.game.name

    @property
    def title(self) -> str:
        return self.document.game.title or self.name

    def with_options(self, options: Mapping[str, object]) -> Rules:
        """A name with a dot in it, as in `mill.cost`, sets one card's field."""
        chosen = _choose_options(self.model, self.document, options)
        fields = {name: value for name, value in chosen.items() if card_settings.is_for_a_card(name)}
        rules = self
        if fields:
            root = card_settings.with_settings(self.document.root, self.model, fields)
            rules = check_document(replace(self.document, root=root), None, Report())
        return replace(rules, options={**self.options, **chosen}, warnings=self.warnings)

    def setting(self, typed: str) -> Option:
        """The option or the card's field that this names. Raises `RulesError`."""
        return _setting(self.model, self.document, typed)

    @property
    def changed_options(self) -> dict[str, OptionValue]:
        """The options that are not at their defaults, and the cards' fields that were set."""
        usual = {name: option.default for name, option in self.model.options.items()}
        return {name: value for name, value in self.options.items() if usual.get(name) != value}

    def __reduce__(self) -> tuple[Any, ...]:
        return load_bundle, (self.document.bundle, dict(self.options))


def load(
    game: Reference, house_rules: Iterable[Reference] | None = (), options: Mapping[str, object] | None = None
) -> Rules:
    """Reads and checks a game. It and each house rule is a name or a path. Raises `RulesError`."""
    report = Report()
    extras = [house_rules] if isinstance(house_rules, str | os.PathLike) else list(house_rules or ())
    return check_document(read(game, extras, report), options, report)


def load_bundle(bundle: dict[str, Any], options: Mapping[str, object] | None = None) -> Rules:
    """Loads rules from `Document.bundle`, touching no file."""
    report = Report()
    return check_document(read_bundle(bundle, report), options, report)


def check_document(document: Document, options: Mapping[str, object] | None, report: Report) -> Rules:
    own = {source for file in document.house_rules or [document.game] for source in file.sources}
    found = Report(patient=True)
    checked = check_rules(document.root, own, found)
    for diagnostic in _worth_showing(found.diagnostics, document, checked[1] if checked else None):
        report.add(diagnostic)
    if report.failed:
        errors = (each for each in report.diagnostics if each.severity == "error")
        raise RulesError(blame.with_sections(each, document.root) for each in errors)
    assert checked
    model, context = checked
    defaults = {name: option.default for name, option in model.options.items()}
    return Rules(defaults, tuple(report.diagnostics), document, model, context).with_options(options or {})


def _worth_showing(found: list[Diagnostic], document: Document, context: Context | None) -> list[Diagnostic]:
    """One message for each mistake, at the line that made it."""
    misdeclared = context.misdeclared if context and not document.damaged else []
    near_misses = [] if document.damaged else list(slips.likely_slips(document))
    kind = next(filter(slips.is_about_a_kind, near_misses), None)
    if kind and any(each.severity == "error" for each in found):
        # Its members are then of the wrong kind wherever they are used.
        near_misses.remove(kind)
        misdeclared = [replace(kind, severity="error")]
        found = [*misdeclared, *found]
    doubtful = {"declarations"} if misdeclared else document.damaged
    texts = [source.text for file in document.files for source in file.sources]
    kept = [each for each in found if each in misdeclared or follow_ons.is_certain(each, doubtful, texts)]
    if context:
        kept = blame.at_their_causes(kept, document, context)
    return [*follow_ons.without_repeats(kept), *near_misses]


def _choose_options(model: Model, document: Document, given: Mapping[str, object]) -> dict[str, OptionValue]:
    chosen: dict[str, OptionValue] = {}
    problems: list[Diagnostic] = []
    for typed, value in given.items():
        try:
            option = _setting(model, document, str(typed))
        except RulesError as error:
            problems += error.diagnostics
            continue
        if (parsed := _option_value(option, value)) is not None:
            chosen[option.name] = parsed
        else:
            near = closest(str(value), option.choices)
            advice = f"did you mean `{near}`?" if near else f"it must be {option.allowed}"
            noun = "field" if card_settings.is_for_a_card(option.name) else "option"
            message = f"the {noun} `{option.name}` cannot be `{str(value)[:60]}`"
            problems.append(Diagnostic.at(option.span, "bad-option", message, advice))
    if problems:
        raise RulesError(problems)
    return chosen


def _setting(model: Model, document: Document, typed: str) -> Option:
    is_for_a_card = card_settings.is_for_a_card(typed)
    span = (document.root.get("cards" if is_for_a_card else "options") or document.root["format"]).key.span
    if is_for_a_card:
        return card_settings.as_option(model, _spelling(typed, ()), span)
    if option := model.options.get(_spelling(typed, model.options)):
        return option
    advice = suggest(typed, model.options, "the options are") or "this game has no options"
    raise RulesError.at(span, "bad-option", f"there is no option named `{typed}`", advice)


def _spelling(typed: str, names: Iterable[str]) -> str:
    """The name meant, whatever the capitals, quotes and dashes."""
    text = tidy(typed).strip().strip("\"'“”‘’").strip()
    folded = re.sub(r"[-–\s]+", "_", text).casefold()
    return text if text in names else next((name for name in names if name.casefold() == folded), text)


def _option_value(option: Option, value: object) -> OptionValue | None:
    text = _spelling(str(value), option.choices)
    if option.choices:
        return text if text in option.choices else None
    if isinstance(option.default, str):
        return text if text.isprintable() and len(text) <= limits.EXPRESSION_CHARACTERS else None
    if isinstance(option.default, bool):
        return _FLAG_WORDS.get(text.casefold())
    number = _NUMBER.match(re.sub("[−–]", "-", text))
    return int(number[0]) if number and option.allows(int(number[0])) else None
