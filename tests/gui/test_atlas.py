import numpy as np
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.gui.user import LEFT
from workbench.corpus.query import Query
from workbench.gui.panels.atlas.window import AtlasWindow


def open_atlas(user, command):
    user.choose(command)
    [window] = [
        each for each in QApplication.topLevelWidgets() if isinstance(each, AtlasWindow) and each.isVisible()
    ]
    user.wait(window.isActiveWindow)
    return window


def settled(user, window):
    user.wait(lambda: not window.atlas.busy)
    window.grab()
    return window.atlas.plates


def test_from_a_mark_to_its_sound_its_place_in_the_editor_and_a_figure(start, example, tmp_path, monkeypatch):
    user, heard, jobs = start(example / "cards"), [], []
    monkeypatch.setattr(
        user.window.player, "play_blocks", lambda blocks, rate: heard.append(sum(map(len, blocks)) / rate)
    )
    user.workspace.jobs.added.connect(jobs.append)
    window = open_atlas(user, "Atlas of the corpus")
    [plate] = settled(user, window)
    canvas, points = window.grid.views[0].canvas, plate.chart.marks[0]

    pixels = canvas.to_pixels(np.column_stack([points.x, points.y]))
    item = pixels[:, 0].argmax()
    QTest.mouseClick(canvas.viewport(), LEFT, pos=QPoint(*pixels[item].astype(int).tolist()))
    token = plate.survey.hits.token(plate.members[0][item])
    assert np.allclose(heard, [token.end_s - token.start_s], atol=1e-3)
    user.push(window, "Open in the editor")
    user.wait(lambda: user.view.selection == token.span)
    assert user.workspace.opened.recording.sound == token.recording.sound

    level, width = int(np.median(pixels[:, 1])), canvas.width()
    QTest.mousePress(canvas.viewport(), LEFT, pos=QPoint(1, 1))
    for corner in ((width, 1), (width, level), (1, level)):
        QTest.mouseMove(canvas.viewport(), QPoint(*corner))
    QTest.mouseRelease(canvas.viewport(), LEFT, pos=QPoint(1, level))
    assert window.tokens.model.rowCount() == (pixels[:, 1] < level).sum() == len(canvas.highlighted)

    window.controls[0].choices["colour"].setCurrentText("voicing")
    assert settled(user, window)[0].chart.marks[0].groups.title == "voicing"
    assert len(canvas.highlighted) == window.tokens.model.rowCount()
    window.activateWindow()
    user.wait(window.isActiveWindow)
    user.press("Ctrl+4")
    assert "profiles" in settled(user, window)[0].chart.title
    assert len(jobs) == 1

    user.will_answer(text=tmp_path / "profiles")
    with user.qtbot.waitSignal(window.exports.exported, timeout=60_000):
        window.exports.actions()[0].trigger()
    assert (tmp_path / "profiles.pdf").read_bytes().startswith(b"%PDF")


def test_hits_beside_another_corpus_whose_tokens_open_too(start, example, monkeypatch):
    user = start(example / "cards")
    monkeypatch.setattr(user.window.player, "play_blocks", lambda *_: None)
    user.workspace.searcher.search(Query("[fricative]"))
    user.wait(lambda: user.workspace.searcher.hits and user.workspace.catalogue.is_whole)
    window = open_atlas(user, "Atlas of the hits")
    window.tabs.setCurrentIndex(4)
    [plate] = settled(user, window)
    assert len(plate.survey) == len(user.workspace.searcher.hits)

    user.will_answer(text=example / "commands")
    window.form.second.setCurrentText("Another corpus…")
    window.form.second.activated.emit(window.form.second.currentIndex())
    assert [plate.survey.name for plate in settled(user, window)] == ["Hits for [fricative]", "commands"]

    window.grid.views[1].clicked.emit(0, 0)
    token = window.tokens.hits.token(0)
    user.push(window, "Open in the editor")
    user.wait(lambda: user.view.selection == token.span)
    assert user.workspace.corpus.folder == example / "commands"
    assert len(window.atlas.plates) == 2

    window.form.only.setText("[unheard]")
    window.form.only.editingFinished.emit()
    assert settled(user, window) == []
    assert "'unheard' is not a phonetic class" in window.message.text()


def test_the_vowel_chart_says_when_it_takes_each_recording_for_a_speaker(start, example):
    user = start(example / "austen")
    [plate] = settled(user, open_atlas(user, "Vowel chart"))
    assert plate.chart.title == "austen: vowels"
    assert "Each recording is normalised by itself" in plate.remark
