import io
from pathlib import Path

import openpyxl
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from workbench.core.errors import FileError
from workbench.formats.tables import workbook
from workbench.formats.tables.workbook import Sheet, write_workbook

TRAPS = [
    "=1+1",
    "{=A1}",
    "+h",
    "-t",
    "@",
    "1-2",
    "SEPT2",
    "007",
    "TRUE",
    "#N/A",
    "mailto:a",
    "<r>a&b</r>",
    " ʃ ",
]


def written(rows):
    write_workbook(file := io.BytesIO(), Path("table.xlsx"), [Sheet("Tokens", ["label", "value"], rows)])
    return file


@settings(max_examples=25)
@given(st.lists(st.text("=+-@'\"<>/r&1.: \nə̃𝄞של", min_size=1), min_size=1))
@example(TRAPS)
def test_text_stays_text_and_numbers_stay_numbers(labels):
    sheet = openpyxl.load_workbook(written([label, 0.1, None] for label in labels)).active
    cells = [[(cell.value, cell.data_type) for cell in row] for row in sheet.iter_rows(min_row=2)]
    assert cells == [[(label, "s"), (0.1, "n")] for label in labels]


def test_the_same_table_gives_the_same_file():
    assert written([["a", 1]]).getvalue() == written([["a", 1]]).getvalue()


def test_what_excel_cannot_hold_is_refused(monkeypatch):
    with pytest.raises(FileError, match="32,767 characters"):
        written([["a" * 40_000]])
    monkeypatch.setattr(workbook, "MAX_ROWS", 2)
    with pytest.raises(FileError, match=r"holds 2 rows.*\.csv"):
        written([[1], [2], [3]])
