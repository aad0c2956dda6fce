"""The linked views, pins, similar shapes and the tour, in the real window."""

import numpy as np
import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest

from tests.gui.user import LEFT, PLAIN
from workbench.analyses.shapes.shape import LOOPS, Bar
from workbench.gui.panels.pins import PinsPanel
from workbench.gui.panels.similar import SimilarPanel
from workbench.gui.panels.tour import TourPanel
from workbench.workflows.example import FIRST_PHONE
from workbench.workspace.shapes.tour import STEPS

S_MIDDLE = 3.75


@pytest.fixture
def visitor(start):
    user = start()
    user.push(user.window.welcome, "Try the example")
    user.settle()
    return user


def exported_table(user, menu, path):
    user.will_answer(text=path)
    menu.actions()[-1].trigger()
    user.wait(path.exists)
    user.return_to_window()
    return path.read_text("utf-8-sig")


def test_the_views_are_linked(visitor, tmp_path):
    user, probe, marks = visitor, visitor.workspace.shape, visitor.workspace.marks
    cloud, panel, waveform = user.docks.cloud.plot, user.docks.barcode, user.timeline.waveform
    shape = probe.finding
    assert (user.workspace.editor.place.item.label, user.view.width_s < 1) == ("M", True)
    assert "one clear loop" in panel.sentence.text()

    plain = waveform.grab().toImage()
    QTest.mouseMove(cloud, QPoint(*cloud.project(cloud.points)[0][-1].round().astype(int).tolist()))
    assert marks.point == len(shape.cloud) - 1
    assert marks.moments_s[0] == pytest.approx(FIRST_PHONE[0] + marks.point * shape.skip / 16000, abs=1e-4)
    assert waveform.grab().toImage() != plain
    waveform.pointed.emit(FIRST_PHONE[0] + 10 * shape.skip / 16000, None)
    assert cloud.marked == 10

    QTest.mouseClick(panel.barcode, LEFT, PLAIN, panel.barcode.boxes()[Bar(LOOPS, 0)].center().toPoint())
    user.settle()
    lengths = np.linalg.norm(np.diff(shape.coordinates[cloud.loop], axis=1), axis=2)
    assert lengths.max() == pytest.approx(shape.h1[0, 0], rel=1e-4)
    panel.setFocus()
    user.press("Down")
    assert marks.bar == Bar(LOOPS, 1)
    user.press("Esc", *["Right"] * 28)
    user.settle()
    assert (cloud.loop, len(cloud.edges) > len(shape.cloud)) == (None, True)
    assert "1 piece and 1 loop" in panel.sentence.text()

    table = exported_table(user, user.docks.cloud.export_button.exports, tmp_path / "cloud.csv")
    assert table.count("Edges up to") == len(cloud.edges)

    user.press("Esc")
    user.choose("Show hollows (H2)")
    user.choose("Coefficients in Z/3")
    for kind in ("diagram", "image", "landscape"):
        user.choose(f"Persistence {kind}")
        user.settle()
        assert panel.chart().title.startswith(f"Persistence {kind} of M (austen-4")
    assert (probe.finding.field, len(probe.finding.bars)) == (3, 3)


def test_the_shape_follows_the_drag_and_the_cursor(visitor):
    user, probe, player = visitor, visitor.workspace.shape, visitor.window.player
    (lane, first), (_, last) = user.spot(3.5), user.spot(3.58)
    QTest.mousePress(lane, LEFT, PLAIN, first)
    QTest.mouseMove(lane, last)
    user.settle()
    assert probe.span == user.view.selection == pytest.approx((3.5, 3.58), abs=0.003)
    QTest.mouseRelease(lane, LEFT, PLAIN, last)

    user.workspace.marks.choose_bar(Bar(LOOPS, 0))
    spans = []
    for player.position_s in (S_MIDDLE, 0.0, None):
        player.moved.emit()
        user.settle()
        spans.append(probe.span)
    assert spans == [pytest.approx((3.725, 3.775)), (0, 0.05), user.view.selection]
    assert user.docks.cloud.plot.loop is not None

    probe.show_signal(np.cos(np.arange(900) / 9), "A tone")
    user.settle()
    assert (user.docks.cloud.plot.caption, probe.span) == ("A tone", None)


def test_pins_and_similar_shapes_lead_to_their_sound(visitor, monkeypatch, tmp_path):
    user, played = visitor, []
    monkeypatch.setattr(user.window.player, "play", played.append)
    user.push(user.docks.cloud, "Pin")
    user.click(S_MIDDLE, tier=1)
    user.settle()
    user.press("Ctrl+P", "Ctrl+P")
    user.settle()
    pins = user.find(PinsPanel)
    pair, *distances = pins.model.cells(0)
    assert (pair, pins.model.rowCount()) == ("1. M – 2. S", 1)
    assert 0.4 < float(distances[0]) <= float(distances[1])
    for unit in ("radius", "loudness"):
        first, second = (card.barcode.ruler for card in pins.cards)
        assert (first.reach, first.unit == 1) == (second.reach, unit == "loudness")
        pins.loudness.click()
    user.settle()
    for exports in pins.exports.values():
        table = exported_table(user, exports, tmp_path / f"{exports.title()}.csv")
        assert "2. S" in table or "of S (austen-4" in table
    pins.cards[1].unpin.click()
    pins.cards[0].play.click()
    user.settle()
    assert (pins.pins.names, played) == (["1. M"], [FIRST_PHONE])

    user.push(user.docks.cloud, "Find similar")
    user.settle()
    panel = user.find(SimilarPanel)
    job = panel.similar.job
    panel.others.click()
    user.settle()
    panel.table.selectRow(0)
    user.settle()
    token = panel.similar.matches.finding[0].token
    assert (user.workspace.opened.recording, user.view.selection) == (token.recording, token.span)
    assert (played[-1], token.speaker != "austen") == (token.span, True)
    assert token.recording.name in exported_table(user, panel.export_button.exports, tmp_path / "similar.csv")
    user.choose("Find similar shapes")
    user.settle()
    assert (panel.similar.job, panel.similar.wanted.token.span) == (job, token.span)


def test_the_tour_shows_what_it_says_and_returns_to_the_users_folder(user, textgrid):
    user.docks.reveal(user.docks.search)
    user.choose("Take the five-minute tour")
    panel, seen = user.find(TourPanel), {}
    assert not user.docks.search.isVisible()
    for step in STEPS:
        user.settle()
        assert (panel.title.text(), user.workspace.shape.span) == (step.title, step.selection)
        assert (user.docks.cloud.plot.loop is not None, user.workspace.marks.point) == (
            step.shows_loop,
            step.point,
        )
        seen[step.title] = user.docks.barcode.sentence.text()
        panel.next.click()
    user.settle()
    assert "one clear loop" in seen["Why a nasal is a loop"]
    assert "1 piece and 1 loop" in seen["Join the dots"]
    assert "no clear loop" in seen["Why [s] is a ball"]
    assert (user.workspace.opened.recording.annotation, panel.isVisible()) == (textgrid, False)
    assert user.docks.search.isVisible()
