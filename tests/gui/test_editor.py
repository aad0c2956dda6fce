"""Editing by keys and mouse, as a Praat user would."""

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QInputMethodEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.annotations import SAMPLE, edges, labels, read_with_praat, write_recording
from tests.gui.user import LEFT, PLAIN
from workbench.formats.textgrid import read_textgrid
from workbench.gui.shell.dialogs.versions import VersionsDialog
from workbench.store.journal import journal_paths

WORDS, PHONES, TONES = range(3)
SHIFT = Qt.KeyboardModifier.ShiftModifier


def near(*times_s):
    return pytest.approx(times_s, abs=0.002)


def test_segmenting_and_labelling_by_keyboard_alone(user, textgrid):
    user.press("Alt+Right", "Alt+Right", "Alt+Right", "Down", "Return")
    user.type(r"\shx")
    user.press("Backspace", "Alt+.", "Alt+Up", "Backspace")
    user.type("!")
    user.press("Ctrl+S")
    user.await_disk()
    words, phones, _ = read_with_praat(textgrid).tiers
    assert (labels(words)[1], labels(phones)) == ("su!", ["", "s", "ʌ", "n", "ʃ", ""])
    assert edges(phones) == pytest.approx([0.2, 0.4, 0.6, 0.712, 0.8])


def test_praats_keys_zoom_and_page(user):
    user.click(0.5, PHONES)
    seen = []
    for chord in ("Ctrl+N", "Ctrl+O", "Ctrl+B", "PgDown", "Ctrl+A", "Ctrl+I"):
        user.press(chord)
        seen += user.view.visible
    assert seen == pytest.approx([0.4, 0.6, 0.3, 0.7, 0.4, 0.6, 0.56, 0.76, 0, 1, 0.25, 0.75])


def test_undo_is_the_documents_and_not_the_text_fields(user):
    user.click(0.5, PHONES)
    user.type("abc")
    user.press("Alt+Backspace")
    assert labels(user.tiers[PHONES]) == ["", "sʌabc", "n", ""]
    user.press("Ctrl+Z", "Ctrl+Z")
    assert user.tiers == SAMPLE.tiers
    assert "●" not in user.window.windowTitle()
    user.press("Ctrl+Y")
    assert labels(user.tiers[PHONES])[2] == "ʌabc"


def test_a_dragged_selection_becomes_an_interval_on_a_numbered_tier(user):
    user.drag(0.85, 0.95)
    user.press("Ctrl+1")
    user.type("up")
    assert user.tiers[WORDS].items[3][:2] == near(0.85, 0.95)
    assert labels(user.tiers[WORDS])[3] == "up"


def test_boundaries_are_dragged_alone_or_together_and_land_on_samples(user):
    user.drag(0.2, 0.1, PHONES)
    user.drag(0.8, 0.9, PHONES, SHIFT)
    assert tuple(edges(user.tiers[WORDS]) + edges(user.tiers[PHONES])) == near(0.2, 0.9, 0.1, 0.4, 0.6, 0.9)
    assert all(round(edge * 16000, 6).is_integer() for edge in edges(user.tiers[PHONES]))
    user.drag(0.1, 0.203, PHONES)
    assert edges(user.tiers[PHONES])[0] == 0.2
    user.press(*["Ctrl+Z"] * 3)
    assert user.tiers == SAMPLE.tiers


def test_a_click_on_a_boundary_does_not_move_it(user):
    user.drag(0.4, 0.401, PHONES)
    assert (user.view.selection, user.tiers) == ((0.4, 0.4), SAMPLE.tiers)


def test_the_ring_at_the_cursor_adds_a_boundary(user):
    user.choose("Snap to zero crossings")
    user.click(0.3333)
    lane, point = user.spot(user.view.selection[0], WORDS)
    QTest.mouseClick(lane, LEFT, PLAIN, QPoint(point.x(), 6))
    half_periods = (edges(user.tiers[WORDS])[1] - 0.5 / 16000) * 400
    assert half_periods == pytest.approx(round(half_periods), abs=1e-3)


def test_input_methods_the_palette_and_right_to_left_text(user):
    user.click(0.1, WORDS)
    event = QInputMethodEvent()
    event.setCommitString("שלום 𝄞")
    QApplication.sendEvent(QApplication.focusWidget(), event)
    user.type(r"\sw")
    user.press("Ctrl+E", "Right", "Return")
    user.type("!")
    assert labels(user.tiers[WORDS])[0] == "שלום 𝄞əb!"


def test_find_and_replace_with_the_palette_open(user):
    user.press("Ctrl+E", "Ctrl+F")
    user.type(r"\vt")
    user.press("Return")
    assert user.view.selection == (0.4, 0.6)
    user.timeline.find_bar.replacement.setText(r"\sw")
    user.push(user.timeline.find_bar, "Replace all")
    user.press("Esc")
    assert (labels(user.tiers[PHONES])[2], QApplication.focusWidget()) == ("ə", user.timeline.label)


def test_a_tier_is_added_and_named(user):
    user.will_answer(text="<notes> & more")
    user.choose("Add a point tier…")
    assert (user.tiers[3].name, user.tiers[3].kind, user.view.tier) == ("<notes> & more", "point", 3)


def test_edits_wait_while_another_recording_is_shown(start, textgrid):
    write_recording(textgrid.with_name("two.wav"), None)
    user = start(textgrid.parents[1])
    for name in ("two", "sun"):
        user.type("x")
        user.press("Ctrl+PgDown")
        user.wait(lambda name=name: name in user.window.windowTitle())
    assert labels(user.tiers[PHONES])[0] == "x"
    user.will_answer("Save")
    user.press("Ctrl+Q")
    user.wait(user.window.isHidden)
    assert [labels(read_textgrid(path).tiers[1])[0] for path in textgrid.parent.glob("*.TextGrid")] == [
        "x",
        "x",
    ]


def test_quitting_can_be_called_off_or_can_discard(user, textgrid):
    user.type("x")
    user.will_answer("Cancel")
    assert not user.window.close()
    user.will_answer("Discard")
    assert user.window.close()
    assert (read_textgrid(textgrid), list(journal_paths())) == (SAMPLE, [])


def test_the_window_stays_open_if_saving_fails(user, textgrid):
    user.type("x")
    textgrid.unlink()
    textgrid.mkdir()
    user.will_answer("Save")
    user.window.close()
    user.await_disk()
    assert user.window.isVisible()
    user.will_answer(text=textgrid.parents[2] / "rescued")
    user.choose("Save a copy…")
    user.await_disk()
    assert read_textgrid(textgrid.parents[2] / "rescued.TextGrid").tiers == user.tiers


def test_the_next_start_offers_unsaved_edits_back(user, start):
    user.type("unsaved")
    user.leave()
    (undecided := start()).recover("Ask me next time")
    undecided.leave()
    (again := start()).recover("Bring them back")
    again.wait(lambda: again.workspace.opened)
    assert labels(again.tiers[PHONES])[0] == "unsaved"
    assert "●" in again.window.windowTitle()


def test_a_save_in_a_second_window_reaches_the_first(user, start, textgrid):
    second = start(textgrid)
    second.type("x")
    second.press("Ctrl+S")
    user.wait(lambda: user.tiers != SAMPLE.tiers)
    assert user.tiers == second.tiers


def test_an_earlier_version_is_browsed_and_restored(user):
    user.type("x")
    user.press("Ctrl+S")
    user.await_disk()
    user.choose("Earlier versions…")
    dialog = user.find(VersionsDialog)
    user.wait(lambda: dialog.chosen)
    assert "− 0.000 to 0.200 s  'x'" in dialog.preview.toPlainText()
    user.push(dialog, "Restore")
    assert user.tiers == SAMPLE.tiers
