"""Comparing first layers in the window."""

import pytest
from PySide6.QtCore import Qt

from tests.workflows.stand_ins import InlineWorkers, use_quick_learner
from workbench.core import deep
from workbench.gui.panels.banks.window import BanksWindow
from workbench.workflows import compute
from workbench.workflows.banks.plan import ENTRANTS

COMMAND = "Compare first layers of networks…"


def test_a_comparison_fills_the_table_and_the_chart_and_is_exported(start, example, tmp_path, monkeypatch):
    pytest.importorskip("torch")
    monkeypatch.setattr(compute, "WorkerPool", InlineWorkers)
    use_quick_learner(monkeypatch)
    user = start(example)
    user.choose(COMMAND)
    window = user.find(BanksWindow)
    choices, results = window.choices, window.results
    for row, name in enumerate(ENTRANTS):
        choices.layers.item(row).setCheckState(
            Qt.CheckState.Checked if name == "kf" else Qt.CheckState.Unchecked
        )
    for field in choices.effort.fields.values():
        field.setValue(1)
    choices.effort.switches["less_data"].setChecked(False)
    choices.test.suggest("nowhere")
    user.push(window, "Compare")
    user.wait(lambda: "no such folder" in window.status.text())
    choices.test.suggest("")
    user.push(window, "Compare")
    user.push(window, "Stop")
    assert "go on" in window.status.text()
    user.push(window, "Compare")
    user.settle()
    assert window.status.text() == "The comparison is complete."

    results.table.setCurrentCell(1, 3)
    chart = results.chart.chart
    assert (chart.title, results.table.item(1, 0).text()) == ("0 dB", "Klein filters (KF)")
    assert results.table.item(1, 3).text().startswith(f"{chart.marks[-1].x[1]:.1f}")
    results.gains.click()
    assert results.table.item(1, 3).text()[0] in "+-"

    user.will_answer(text=tmp_path / "layers.csv")
    user.push(window, "Export table")
    user.settle()
    assert len((tmp_path / "layers.csv").read_text().splitlines()) == 1 + 3 * 3


def test_without_pytorch_it_says_how_to_get_it(user, monkeypatch):
    monkeypatch.setattr(deep, "find_spec", lambda _: None)
    user.choose(COMMAND)
    window = user.find(BanksWindow)
    assert "full edition" in window.status.text()
    assert not window.start_button.isEnabled()
