from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QColor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QDialog, QLabel

from tests.charts import cloud, every_kind
from tests.gui.user import LEFT
from workbench.core.charts import Axis, Chart, Points
from workbench.core.charts.palette import PALETTE
from workbench.core.charts.picking import anchors, describe
from workbench.gui.plots.chart_view import ChartView
from workbench.gui.plots.paths import line_path


@pytest.fixture
def view(application, qtbot):
    qtbot.addWidget(view := ChartView(explorable=True))
    view.resize(600, 400)
    view.show()
    return view


def show(view, chart):
    view.show_chart(chart)
    QTest.qWait(1)
    view.grab()


def spot(view, x, y):
    return QPoint(*view.canvas.to_pixels(np.array([[x, y]], float))[0].round().astype(int).tolist())


@pytest.mark.parametrize(
    ("kind", "mark", "item", "said"),
    [
        ("lines", 1, 3, "half\ntokens: 52.21"),
        ("bars", 1, 2, "b\nphone: <unk>\nscore: 2"),
        ("grid", 0, 7, "phone: <unk>\ntruth: voiceless\ncount: 7"),
        ("regions", 1, 1, "yes"),
        ("graph", 0, 1, ""),
    ],
)
def test_a_click_finds_the_item_of_each_kind_of_mark(view, qtbot, kind, mark, item, said):
    for each in (*every_kind().values(), chart := every_kind()[kind]):
        view.show_chart(each)
    show(view, chart)
    with qtbot.waitSignal(view.clicked) as clicked:
        QTest.mouseClick(
            view.canvas.viewport(), LEFT, pos=spot(view, *anchors(chart, chart.marks[mark])[item])
        )
    assert clicked.args == [mark, item]
    assert describe(chart, mark, item).startswith(said)


@pytest.mark.parametrize("count", [1, 6000])
def test_points_are_painted_where_reversed_axes_put_them(view, count):
    axis = Axis("x", (0, 1), reversed=True)
    show(view, Chart("", [Points(np.full(count, 0.9), np.full(count, 0.8), colour=1)], axis, axis))
    at, frame = spot(view, 0.9, 0.8), view.canvas.frame()
    assert at.x() == pytest.approx(frame.left() + 0.1 * frame.width(), abs=2)
    assert at.y() == pytest.approx(frame.top() + 0.8 * frame.height(), abs=2)
    painted = view.canvas.viewport().grab().toImage().pixelColor(at)
    assert painted.getRgb() == pytest.approx(QColor(PALETTE[1]).getRgb(), abs=3)


def test_many_chosen_points_keep_their_colour_and_the_others_fade(view):
    x = np.repeat([0.0, 1.0], 60)
    show(view, Chart("", [Points(x, x, colour=1)]))
    view.highlight(0, np.arange(60))
    picture = view.canvas.viewport().grab().toImage()
    chosen, other = (picture.pixelColor(spot(view, each, each)).getRgb() for each in (0, 1))
    assert chosen == pytest.approx(QColor(PALETTE[1]).getRgb(), abs=3)
    assert other != pytest.approx(chosen, abs=50)


def test_small_numbers_are_never_scaled_by_a_prefix(view):
    for _ in range(2):
        show(view, replace(cloud(5), x=Axis("birth", (0, 0.8))))
    assert view.canvas.getAxis("bottom").autoSIPrefixScale == 1


def test_the_keys_reach_marks_and_choose_all_in_view(view, qtbot):
    show(view, Chart("", [Points([0, 4, 6, 10], [0, 0, 0, 0])]))
    for key in (Qt.Key.Key_Right, Qt.Key.Key_Left):
        QTest.keyClick(view.canvas, key)
    with qtbot.waitSignal(view.clicked) as clicked:
        QTest.keyClick(view.canvas, Qt.Key.Key_Return)
    assert clicked.args == [0, 1]
    QTest.keyClick(view.canvas, Qt.Key.Key_Plus)
    with qtbot.waitSignal(view.lassoed) as lassoed:
        QTest.keyClick(view.canvas, Qt.Key.Key_A, Qt.KeyboardModifier.ControlModifier)
    assert lassoed.args[1].tolist() == [1, 2]


def test_a_failed_export_says_why(view, qtbot, tmp_path):
    (path := tmp_path / "taken.csv").mkdir()
    view.export_button.exports.write(cloud(3), path)
    qtbot.waitUntil(lambda: view.findChild(QDialog) is not None)
    assert "taken.csv: this is a folder" in view.findChild(QDialog).findChild(QLabel).text()


def test_a_line_breaks_where_a_value_is_missing():
    path = line_path(np.arange(6.0), np.array([np.nan, 1, 2, np.inf, 4, 5]))
    pieces = [[point.toTuple() for point in piece] for piece in path.toSubpathPolygons()]
    assert pieces == [[(1, 1), (2, 2)], [(4, 4), (5, 5)]]
    assert line_path(np.empty(0), np.empty(0)).isEmpty()
