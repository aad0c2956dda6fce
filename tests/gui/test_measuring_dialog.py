import pandas
import pytest

from workbench.core.tokens import Token
from workbench.gui.shell.dialogs.measuring import MeasureDialog


def test_the_corpus_is_measured_from_the_menu(user, textgrid):
    folder = textgrid.parents[1]
    user.choose("Measure…")
    dialog = user.find(MeasureDialog)
    dialog.groups["topology"].click()
    dialog.kind.setCurrentIndex(dialog.kind.findData(".xlsx"))
    dialog.points.setText("half")
    user.push(dialog, "Measure")
    assert dialog.isVisible()
    assert not user.workspace.jobs.running
    dialog.points.setText("50")
    user.push(dialog, "Measure")
    user.settle()
    table = pandas.read_excel(folder / "measures.xlsx", engine="openpyxl")
    assert list(table.label) == ["s", "ʌ", "n"]
    assert list(table.f0_50_hz) == pytest.approx([200] * 3, abs=0.1)
    assert "lifetime" not in table


def test_hits_are_measured_and_a_file_is_replaced_only_when_asked_twice(user, textgrid):
    (table := textgrid.parents[1] / "mine.csv").write_text("precious")
    hit = Token(user.workspace.corpus.recordings[0], "ann", "phones", 0.4, 0.6, "ʌ")
    dialog = MeasureDialog(user.window, user.workspace, [hit])
    dialog.open()
    dialog.groups["topology"].click()
    dialog.target.field.setText("mine")
    user.push(dialog, "Measure")
    user.settle()
    assert table.read_text() == "precious"
    user.push(dialog, "Measure")
    user.settle()
    assert list(pandas.read_csv(table).label) == ["ʌ"]
