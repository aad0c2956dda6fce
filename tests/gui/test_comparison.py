"""Comparing two people's files in the window."""

from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from tests.annotations import SAMPLE, write_recording
from workbench.core.annotation import Item, interval_tier
from workbench.gui.panels.comparison import ComparisonPanel
from workbench.gui.shell.dialogs.comparing import CompareDialog

THEIRS = interval_tier("phones", 0, 1, [Item(0.25, 0.4, "s"), Item(0.4, 0.6, "ʌ"), Item(0.6, 0.8, "=m")])


def test_a_disagreement_leads_to_its_place_and_sound_and_the_list_is_exported(start, tmp_path, monkeypatch):
    for name in "ab":
        write_recording(tmp_path / "mine" / f"{name}.wav")
    write_recording(tmp_path / "theirs" / "a.wav")
    write_recording(tmp_path / "theirs" / "b.wav", replace(SAMPLE, tiers=(THEIRS,)))
    user, played = start(tmp_path / "mine"), []
    monkeypatch.setattr(user.window.player, "play", played.append)
    user.choose("Compare two annotations…")
    dialog = user.find(CompareDialog)
    dialog.accept()
    assert dialog.isVisible()
    dialog.others.suggest("theirs")
    dialog.accept()
    panel = user.find(ComparisonPanel)
    user.settle()
    assert "Matched items: kappa 0.769 (83.3%)" in panel.labels.text()
    assert [panel.model.cells(row)[:4] for row in range(2)] == [
        ["boundary", "s", "s", "+50.0"],
        ["label", "n", "=m", "0"],
    ]

    panel.kinds.setCurrentText("Labels")
    user.return_to_window()
    panel.table.setFocus()
    panel.table.selectRow(0)
    QTest.keyClick(panel.table, Qt.Key.Key_Space)
    user.wait(lambda: played)
    assert (user.workspace.opened.recording.name, user.view.selection) == ("b.wav", (0.6, 0.8))
    assert played == [(0.6, 0.8)]

    user.will_answer(text=tmp_path / "list.csv")
    user.push(panel, "Export")
    user.settle()
    rows = (tmp_path / "list.csv").read_text().splitlines()
    assert rows[1:] == ["b.TextGrid,phones,label,n,0.6,0.8,'=m,0.6,0.8,0.0,0.0"]


def test_tiers_without_a_common_label_are_offered_their_task(start, tmp_path):
    classes = [Item(0.2, 0.4, "voiceless"), Item(0.6, 0.8, "voiced")]
    tiers = (*SAMPLE.tiers, interval_tier("predicted voicing", 0, 1, classes))
    write_recording(tmp_path / "mine" / "a.wav", replace(SAMPLE, tiers=tiers))
    user = start(tmp_path / "mine")
    user.choose("Compare two annotations…")
    dialog = user.find(CompareDialog)
    dialog.second_tier.setCurrentText("predicted voicing")
    dialog.accept()
    panel = user.find(ComparisonPanel)
    user.wait(lambda: panel.comparison)
    assert panel.labels.text().startswith("The tiers share no label")
    user.push(panel, "Compare by voicing")
    user.wait(lambda: panel.comparison)
    assert panel.labels.text().startswith("Matched items: kappa 1.000")
