"""Sheets as people save them, and what is said of those that cannot be read."""

import csv
import datetime
import io
import json
import pickle
import zipfile

import openpyxl
import pytest
import xlsxwriter

import rulesdsl
from interpreter import Game
from rulesdsl import RulesError, limits
from rulesdsl.loading import load_bundle
from tests.support.sheets import CARDS, CSV, RULES, cards_of, written

GRID = list(csv.reader(io.StringIO(CSV)))


def as_text(grid, **dialect):
    out = io.StringIO()
    csv.writer(out, **dialect).writerows(grid)
    return out.getvalue()


def as_workbook(*, change=lambda sheet: None, **tabs):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, grid in (tabs or {"Cards": GRID}).items():
        sheet = book.create_sheet(title)
        for row in grid:
            sheet.append([float(cell) if cell.isdigit() else cell or None for cell in row])
    change(sheet)
    book.save(out := io.BytesIO())
    return out.getvalue()


def refusal(folder, *arguments, **named):
    with pytest.raises(RulesError) as caught:
        rulesdsl.load(written(folder, *arguments, **named))
    return str(caught.value).replace(f"{folder}/", "")


FORMS = {
    "plain": CSV.encode(),
    "semicolons in Windows-1252": as_text(GRID, delimiter=";").encode("cp1252"),
    "tabs in UTF-16": as_text(GRID, delimiter="\t").encode("utf-16"),
    "bars, all quoted": as_text(GRID, delimiter="|", quoting=csv.QUOTE_ALL).encode("utf-8-sig"),
    "Excel's hint": ("sep=;\n" + as_text(GRID, delimiter=";")).encode(),
    "capitals": CSV.replace("title,copies,cost", " TITLE ,Copies,Cost").replace("deed", "Deed").encode(),
    "a member's title": CSV.replace("money", "coin").encode(),
    "a title above": ("My game, third draft\n\n" + CSV).encode(),
    "blank rows and columns": as_text(row for each in GRID for row in (["", *each, ""], [""] * 10)).encode(),
    "headings again": as_text([*GRID[:2], GRID[0], *GRID[2:]]).encode(),
    "decimals": CSV.replace("2,3,", '2.0,"3,00",').encode(),
    "a dash for nothing": CSV.replace("3,,raid", "3,–,raid").encode(),
    "name in place of title": CSV.replace("title", "Name").encode(),
    "a note beside the cards": as_text([[*row, ""] for row in GRID] + [[""] * 8 + ["draft"]]).encode(),
}


@pytest.mark.parametrize("form", FORMS)
def test_a_sheet_means_the_same_however_it_was_saved(tmp_path, form):
    assert cards_of(written(tmp_path, FORMS[form])) == CARDS


def test_a_workbook_gives_its_one_sheet_of_cards_or_the_one_named(tmp_path):
    book = as_workbook(Notes=[["to do"], ["more cards"]], Cards=[["My game"], [], *GRID])
    assert cards_of(written(tmp_path, book, name="cards.xlsx")) == CARDS
    book = as_workbook(Old=GRID[:2], New=GRID)
    assert "several sheets here could be the cards: `Old`, `New`" in refusal(tmp_path, book, name="c.xlsx")
    named = RULES.replace("cards.csv", "{file: cards.csv, sheet: new}")
    assert cards_of(written(tmp_path, book, named, "c.xlsx")) == CARDS
    assert "did you mean `New`?" in refusal(tmp_path, book, named.replace("new", "Neww"), "c.xlsx")


def test_a_formula_gives_its_saved_value_and_a_merged_cell_belongs_to_each_row(tmp_path):
    with xlsxwriter.Workbook(out := io.BytesIO()) as book:
        sheet = book.add_worksheet()
        for number, row in enumerate(GRID):
            sheet.write_row(number, 0, row)
        sheet.write_formula("C2", "=B2+1", None, 3)
        sheet.merge_range("D2:D3", "raid")
    found = cards_of(written(tmp_path, out.getvalue(), name="cards.xlsx"))
    assert [(values.get("cost"), values["type"]) for *_, values in found] == [(3, 3), (0, 3), (None, 3)]


@pytest.mark.parametrize(
    ("value", "said"),
    [("=B2+1", "was not saved"), (datetime.date(2020, 1, 2), "a date"), ("#REF!", "formula has failed")],
)
def test_a_cell_that_has_no_value_matters_only_in_a_column_that_is_used(tmp_path, value, said):
    book = as_workbook(Notes=[["x"]], Cards=GRID, change=lambda sheet: sheet.__setitem__("C2", value))
    message = refusal(tmp_path, book, name="cards.xlsx")
    assert message.startswith("cards.xlsx, sheet Cards, row 2, column C (cost): error:") and said in message
    book = as_workbook(change=lambda sheet: sheet.__setitem__("H2", value))
    assert cards_of(written(tmp_path, book, name="cards.xlsx")) == CARDS


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("2,3,", "2,1.000,", "row 2, column C (cost): error: `1.000` could be read as more than one number"),
        ("2,3,", "2,2.5,", "row 2, column C (cost): error: `cost` must be a whole number, not `2.5`"),
        ("2,3,", "2,free,", "row 2, column C (cost): error: `cost` must be a number, as in the other rows"),
        ("raid", "riad", "row 4, column D (type): error: there is no type named `riad`"),
        ("Old Road", "mill", "row 4, column A (title): error: there are two cards named `mill`"),
        ("Old Road", "", "row 4, column A (title): error: this row does not say which card it is"),
        ("notes", "Cost", "row 1, column H (Cost): error: two columns are headed `cost`"),
        ('"Flour, mostly."', "Flour, mostly.", "row 2, column I: error: this row has 9 cells"),
        ('dusty.",', 'dusty.",\nTotal,6', "row 5, column A (title): error: this row looks like a total"),
        ("Grind", "\x1b[2J", "row 2, column F (motto): error: there is an invisible control character"),
        ("2,3,", "2,options.price,", "row 2, column C (cost): error: there is no option named `price`"),
    ],
)
def test_a_mistake_is_named_by_its_row_and_column(tmp_path, old, new, said):
    message = refusal(tmp_path, CSV.replace(old, new))
    assert message.startswith(f"cards.csv, {said}") and message.count("error:") == 1


def test_a_quote_left_open_does_not_swallow_the_rows_below(tmp_path):
    assert "in row 4, a cell starts with" in refusal(tmp_path, CSV.replace('dusty."', "dusty."))


def test_several_members_in_a_cell_make_the_column_one_of_lists(tmp_path):
    found = cards_of(written(tmp_path, CSV.replace("deed", "Deed - Raid")))
    assert [values["type"] for *_, values in found] == [(1, 3), (2,), (3,)]


def test_named_merges_over_its_row_and_a_house_rules_sheet_over_both(tmp_path):
    named = "into: deck, named: {mill: {fields: {cost: base + 1}}, old_road: null, well: {}}}"
    game = written(tmp_path, rules=RULES.replace("into: deck}", named))
    (tmp_path / "more.csv").write_text("name,copies,cost\nmill,9,\ninn,1,7\n")
    (tmp_path / "more.yaml").write_text("format: 1\nextends: game\ncards: {stock: {from: more.csv}}\n")
    rules = rulesdsl.load(game, [tmp_path / "more.yaml"])
    found = [(name, copies, values.get("cost")) for name, _, copies, _, values in cards_of(rules)]
    assert found == [("mill", 9, 4), ("kings_café", 1, 0), ("well", 1, None), ("inn", 1, 7)]
    assert not rules.warnings


def test_a_misspelt_name_under_named_is_warned_of(tmp_path):
    rules = RULES.replace("into: deck}", "into: deck, named: {old_raod: {copies: 2}}}")
    assert [each.help for each in rulesdsl.load(written(tmp_path, rules=rules)).warnings] == [
        "did you mean `old_road`?"
    ]


def test_stored_rules_hold_the_columns_that_are_used_and_no_others(tmp_path):
    prose = RULES.replace("players: 2", "players: 2\nabout: See the designer.notes  # card.notes")
    rules = rulesdsl.load(written(tmp_path, "Secret draft\n" + CSV, prose))
    (tmp_path / "cards.csv").unlink()
    stored = json.dumps(rules.document.bundle)
    assert not any(word in stored for word in ("cut this one", "ask Sam", "Secret", str(tmp_path)))
    assert cards_of(load_bundle(json.loads(stored))) == cards_of(pickle.loads(pickle.dumps(rules))) == CARDS
    assert load_bundle(json.loads(stored)).document.bundle == json.loads(stored) == rules.document.bundle


@pytest.mark.parametrize("damage", [{"rows": 3}, {"columns": [1]}, {"headings": {"number": 0, "cells": []}}])
def test_a_damaged_stored_sheet_is_refused(tmp_path, damage):
    bundle = rulesdsl.load(written(tmp_path)).document.bundle
    bundle["files"][0]["sheets"]["stock"] |= damage
    with pytest.raises(RulesError, match="damaged"):
        load_bundle(bundle)


@pytest.mark.parametrize("path", ["../cards.csv", "..\\cards.csv", "link.csv", "up/cards.csv", "ABSOLUTE"])
def test_a_sheet_must_lie_under_the_rule_files_folder(tmp_path, path):
    written(tmp_path)
    (inner := tmp_path / "inner").mkdir()
    (inner / "link.csv").symlink_to(tmp_path / "cards.csv")
    (inner / "up").symlink_to(tmp_path)
    rules = RULES.replace("cards.csv", path.replace("ABSOLUTE", str(tmp_path / "cards.csv")))
    (inner / "game.yaml").write_text(rules)
    with pytest.raises(RulesError, match="is not under this rule file's folder"):
        rulesdsl.load(inner / "game.yaml")


def test_a_file_that_is_no_sheet_is_not_quoted(tmp_path):
    assert "hunter2" not in refusal(tmp_path, "user,password\nann,hunter2\n")
    assert "not a CSV, TSV or XLSX file" in refusal(tmp_path, name="cards.ini")
    assert "cannot be read as an XLSX" in refusal(tmp_path, as_workbook()[:900], name="cards.xlsx")


def with_part(name, content):
    with zipfile.ZipFile(io.BytesIO(as_workbook())) as old:
        parts = {each: old.read(each) for each in old.namelist()}
    with zipfile.ZipFile(out := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as new:
        for each, data in (parts | {name: content(parts.get(name))}).items():
            new.writestr(each, data)
    return out.getvalue()


def with_rows(rows):
    return with_part(
        "xl/worksheets/sheet1.xml", lambda xml: xml.replace(b"</sheetData>", rows + b"</sheetData>")
    )


OVERSIZE = {
    "bytes": lambda: b"name\n" + b"," * limits.CSV_BYTES,
    "rows": lambda: b"name\n" + b"a\n" * limits.SHEET_ROWS,
    "columns": lambda: b"name" + b",a" * limits.SHEET_COLUMNS,
    "a cell": lambda: b"name,about\na," + b"a" * (limits.CELL_CHARACTERS + 1),
    "text": lambda: b"name,about\n" + b"".join(b"a%d,%s\n" % (each, b"a" * 4000) for each in range(200)),
    "a zip bomb": lambda: with_part("xl/styles.xml", lambda xml: xml + b" " * limits.WORKBOOK_UNPACKED_BYTES),
    "a far row": lambda: with_rows(b'<row r="99999999999"><c><v>1</v></c></row>'),
    "wide rows": lambda: with_rows(
        b"".join(b'<row r="%d"><c r="XFD%d"/></row>' % (n, n) for n in range(9, 999))
    ),
}


@pytest.mark.parametrize("what", OVERSIZE)
def test_a_sheet_past_a_limit_is_refused(tmp_path, what):
    assert "the limit of" in refusal(tmp_path, OVERSIZE[what]())


def test_entities_in_a_workbook_are_not_expanded(tmp_path):
    entity = b'<!DOCTYPE a [<!ENTITY a "Mill">]>'
    book = with_part("xl/worksheets/sheet1.xml", lambda xml: entity + xml)
    assert "cannot be read as an XLSX" in refusal(tmp_path, book, name="cards.xlsx")


def test_a_column_that_seems_meant_for_a_key_is_warned_of(tmp_path):
    rules = rulesdsl.load(written(tmp_path, CSV.replace("copies", "Qty").replace("notes", "Effect")))
    assert [str(each).splitlines()[0].removeprefix(f"{tmp_path}/") for each in rules.warnings] == [
        "cards.csv, row 1, column B (Qty): warning: the rules do not use the column `qty`",
        "cards.csv, row 1, column H (Effect): warning: the rules do not use the column `effect`",
    ]
    assert not rulesdsl.load(written(tmp_path, CSV.replace("notes", "Count"))).warnings


def test_a_do_cell_can_be_a_question_to_another_player(tmp_path):
    sheet = 'title,cost,type,rare,motto,do\nMill,1,deed,yes,Hi,"who: me.next\nmay: Wave\ndo: say Hello"\n'
    rules = RULES.replace("do: move card to me.hand", "do: resolve card")
    state = Game(rulesdsl.load(written(tmp_path, sheet, rules))).start(seed=0)
    state.apply("take mill")
    assert state.player == 1 and len(state.legal_moves()) == 2
