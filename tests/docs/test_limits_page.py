"""`docs/limits.md` names, in a comment on each row, the constants whose values the row gives."""

import ast
import re
from importlib import import_module
from pathlib import Path

import pytest

from rulesdsl import limits

ROOT = Path(__file__).parents[2]
PAGE = (ROOT / "docs/limits.md").read_text(encoding="utf-8")
ROWS = re.findall(r"(?m)^\|.*<!-- (.+?) --> \| ([^|]+)\|", PAGE)
LISTED = {name if "." in name else f"rulesdsl.limits.{name}" for names, _ in ROWS for name in names.split()}
NETWORK = (ROOT / "docs/protocol.md").read_text(encoding="utf-8").partition("## Limits")[2]


def value_of(name):
    module, _, constant = name.rpartition(".")
    return getattr(import_module(module or "rulesdsl.limits"), constant)


def numbers_in(text):
    units = {"": 1, " KiB": 2**10, " MiB": 2**20, " MB": 10**6, " million": 10**6}
    found = re.findall(r"(\d[\d,]*)( KiB| MiB| MB| million| digits)?", text)
    numbers = [(int(digits.replace(",", "")), unit) for digits, unit in found]
    return [10**number if unit == " digits" else number * units[unit] for number, unit in numbers]


def enforced():
    """Each numeric constant that a `raise` depends on, or that is quoted in a message about a limit."""
    for path in (path for top in ("rulesdsl", "interpreter", "tui") for path in (ROOT / top).rglob("*.py")):
        name = ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")
        tree, parts = ast.parse(path.read_text(encoding="utf-8")), []
        own = {
            each.id: name
            for line in tree.body
            if isinstance(line, ast.Assign)
            for each in ast.walk(line.targets[0])
            if isinstance(each, ast.Name)
        }
        imports = (line for line in tree.body if isinstance(line, ast.ImportFrom))
        homes = {each.name: line.module for line in imports for each in line.names} | own
        for node in ast.walk(tree):
            if isinstance(node, ast.If) and isinstance(node.body[-1], ast.Raise):
                parts.append(node.test)
            elif isinstance(node, ast.JoinedStr) and re.search("limit|at most|up to", ast.unparse(node)):
                parts.append(node)
        used = {each.id for part in parts for each in ast.walk(part) if isinstance(each, ast.Name)}
        found = (f"{homes[each]}.{each}" for each in used & homes.keys() if each.isupper())
        yield from (each for each in found if type(value_of(each)) is int)


@pytest.mark.parametrize(("names", "figure"), ROWS, ids=[names for names, _ in ROWS])
def test_a_row_gives_the_value_in_the_code(names, figure):
    assert numbers_in(figure) == [value_of(name) for name in names.split()]


def test_every_limit_on_rule_files_has_a_row():
    assert {f"rulesdsl.limits.{name}" for name in vars(limits) if name.isupper()} <= LISTED


def test_every_constant_that_refuses_something_has_a_row():
    # These are not limits of their own: they are versions, or are worked out from a listed limit.
    others = re.compile(r"(FORMAT|VERSION|PROTOCOL|FUEL_FOR_A_MOVE|_NUMBER|FIRST_REAL_SLOT)$")
    found = {name for name in enforced() if not others.search(name)}
    assert len(found) > 10
    on_the_network = {name for name in found if name.startswith(("interpreter.hosting", "tui.web"))} - LISTED
    assert found - on_the_network <= LISTED
    assert {name for name in on_the_network if value_of(name) not in numbers_in(NETWORK)} == set()


def test_the_protocol_page_gives_the_networks_limits():
    messages = vars(import_module("interpreter.hosting.messages"))
    values = {name: value for name, value in messages.items() if name.isupper() and type(value) is int}
    assert {name for name, value in values.items() if value not in numbers_in(NETWORK)} <= {"PROTOCOL"}
