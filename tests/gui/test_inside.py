from PySide6.QtWidgets import QApplication

from tests.planted import planted_specimen
from tests.workflows.stand_ins import InlineWorkers, use_quick_learner
from workbench.core.charts import Axis, Bars, Chart
from workbench.gui.panels.inside.window import InsideWindow
from workbench.gui.panels.wizard.wizards import Wizard
from workbench.gui.plots.chart_grid import ChartGrid
from workbench.workflows import compute


def inside_window(user):
    [window] = [
        each for each in QApplication.topLevelWidgets() if isinstance(each, InsideWindow) and each.isVisible()
    ]
    user.wait(window.isActiveWindow)
    return window


def settled(user, window):
    user.wait(lambda: not window.inspector.busy)
    window.grab()
    return window.inspector.exhibits


def test_a_grid_makes_room_for_names_and_legend_before_it_is_painted(qtbot):
    grid = ChartGrid()
    qtbot.addWidget(grid)
    grid.resize(600, 400)
    grid.show_charts([(Chart("Numbers", [Bars([1, 2])]), "")])
    grid.show()
    qtbot.wait(50)
    [view] = grid.views
    names = Axis(categories=["a long name for a kind of filter", "b"])
    grid.show_charts([(Chart("Names", [Bars([1, 2], horizontal=True, name="key")], y=names), "")])
    assert view.canvas.frame().left() > view.fontMetrics().horizontalAdvance(names.categories[0])
    assert view.canvas.width() < view.width()


def test_filters_follow_the_selection_and_their_shape_the_slider(start, example, tmp_path):
    user = start(example / "austen")
    user.choose("Look inside the built-in voicing model")
    window = inside_window(user)
    user.view.select(0.5, 0.6)
    assert "0.500 to 0.600 s" in settled(user, window)[1].remark
    user.view.select(0, 2.5)
    assert len(settled(user, window)) == 1
    assert "longer than 2 s" in window.message.text()

    user.will_answer(text=example / "CREDITS.md")
    user.push(window, "Pool with more")
    assert len(settled(user, window)) == 1
    assert "CREDITS.md: not a Phonotope model" in window.message.text()

    window.look_into(lambda: planted_specimen("circle"))
    user.wait(window.isActiveWindow)
    user.press("Ctrl+2")
    assert "That is a circle" in settled(user, window)[2].remark
    window.slider.setFocus()
    user.press("Home")
    cloud, _, barcode, _ = settled(user, window)
    assert "before training" in cloud.chart.title
    assert "circle" not in barcode.remark

    user.will_answer(text=tmp_path / "weights")
    with user.qtbot.waitSignal(window.exports.exported, timeout=60_000):
        window.exports.actions()[0].trigger()
    assert (tmp_path / "weights.pdf").read_bytes().startswith(b"%PDF")


def test_a_model_that_was_just_trained_has_its_features_mapped_by_class(start, example, monkeypatch):
    monkeypatch.setattr(compute, "WorkerPool", InlineWorkers)
    use_quick_learner(monkeypatch)
    user = start(example / "cards")
    user.choose("Train a classifier…")
    wizard = user.find(Wizard)
    user.push(wizard, "Next")
    wizard.currentPage().choices["acoustic"].click()
    user.push(wizard, "Next")
    user.push(wizard, "Look inside")
    window = inside_window(user)
    assert settled(user, window)[0].chart.marks[1].groups.names == ["voiced", "voiceless"]

    controls = window.controls[2]
    controls.classes.setCurrentText("voiced")
    assert "in the class 'voiced'" in settled(user, window)[0].chart.title
    controls.choices["task"].setCurrentText("vowel-consonant")
    assert settled(user, window)[0].chart.marks[1].groups.names == ["consonant", "vowel"]
    window.tabs.setCurrentIndex(0)
    assert settled(user, window) == []
    assert "has no filters" in window.message.text()
