"""`--xlsx`, read back by another library."""

import csv
import json

import openpyxl
import pytest

from tests.interpreter.playtest.support import RACE
from tests.tui.report.commands import run

LABELS = ["Éowyn ♠", "=1+1", "1-2", "MARCH1", "007", "1e5", "<r>x</r>", "a,b", "TRUE", "-3"]


@pytest.fixture
def simulate(tmp_path):
    labels = " else ".join(f'"{each}" if luck == {at}' for at, each in enumerate(LABELS[1:]))
    playtest = {
        "group_by": {"label": f'{labels} else "{LABELS[0]}"', "minus": "-luck"},
        "measure": {"large": "-1234567890123456 - luck"},
    }
    rules = tmp_path / "awkward.yaml"
    rules.write_text(f"format: 1\nextends: {RACE}\nplaytest: {json.dumps(playtest)}\n")

    def simulate(*flags):
        files = tmp_path / "rows.csv", tmp_path / "rows.xlsx"
        ran = run("simulate", rules, "--seed", 10**30, "--csv", files[0], "--xlsx", files[1], *flags)
        assert ran.status == 0, ran.err
        with files[0].open(encoding="utf-8", newline="") as file:
            return list(csv.DictReader(file)), openpyxl.load_workbook(files[1])

    return simulate


def test_cells_keep_their_text_their_digits_and_their_types(simulate):
    rows, book = simulate("--games", 200)
    heading, *lines = book.active.iter_rows()
    cells = [{name.value: cell for name, cell in zip(heading, line, strict=True)} for line in lines]
    assert {each["seat1_group_label"].value for each in cells} == set(LABELS)
    assert {cell.data_type for each in cells for cell in each.values()} == {"s", "n"}
    for row, each in zip(rows, cells, strict=True):
        assert list(each) == list(row)
        for column in ("seed", "winners", "measure_large", "status"):
            assert each[column].value == row[column]
        for column in ("game", "moves", "seat1_score", "seat2_group_minus"):
            assert each[column].value == int(row[column])


def test_rows_past_a_sheets_limit_go_on_in_the_next(simulate, monkeypatch):
    monkeypatch.setattr("tui.report.workbook.ROWS_A_SHEET", 4)
    rows, book = simulate("--games", 5, "--sweep", "players=2,3")
    sheets = [list(sheet.values) for sheet in book]
    assert [(sheet[0][0], len(sheet) - 1) for sheet in sheets] == [("variant", n) for n in (4, 4, 2)]
    assert [line[2] for sheet in sheets for line in sheet[1:]] == [row["seed"] for row in rows]
