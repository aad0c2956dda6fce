import csv
import io

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays

from workbench.formats.tables.cells import byte_order_mark, number_cells, text_cell


def read_back(text):
    [[cell, _]] = csv.reader(io.StringIO(f"{text_cell(text)},end\n", newline=""))
    return cell


@pytest.mark.parametrize(
    "text", ["=1+1", "+A1", "-ing", "@SUM(A1)", "\t=A1", "\r=A1", "=cmd|' /c calc'!A0", '="a",1']
)
def test_a_formula_is_disarmed(text):
    assert read_back(text) == f"'{text}"


@pytest.mark.parametrize("text", ["@", "@U", "@`", "-", "+", "n=", '"a', "a,b", "two\nlines", " ʃ "])
def test_phonetic_labels_are_left_as_they_are(text):
    assert read_back(text) == text


@given(st.text())
def test_any_text_stays_in_its_cell(text):
    assert read_back(text) in (text, f"'{text}")


@given(arrays(np.float32, array_shapes(min_dims=2, max_dims=2), elements={"allow_infinity": False}))
def test_numbers_read_back_exactly(values):
    rows = [[float(cell or "nan") for cell in row.split(b",")] for row in number_cells(values.T)]
    np.testing.assert_array_equal(np.array(rows, np.float32), values.T)


def test_only_text_beyond_ascii_gets_excels_mark():
    assert byte_order_mark(["S"]) == b""
    assert byte_order_mark(["S", "ʃ"]) == b"\xef\xbb\xbf"
