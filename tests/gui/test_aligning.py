import shutil

import pytest

from tests.alignment.references import labelled
from tests.annotations import SAMPLE, write_recording
from workbench.core.resources import resource
from workbench.formats.textgrid import textgrid_bytes
from workbench.gui.shell.dialogs.aligning import AlignCorpusDialog, AlignRecordingDialog, FindSpeechDialog


@pytest.fixture
def folder(tmp_path):
    (folder := tmp_path / "corpus").mkdir()
    shutil.copy(resource("example/commands/commands-1.flac"), folder / "go.flac")
    return folder


def labels(tier):
    return " ".join(item.label for item in tier.items if item.label)


def test_a_typed_transcript_and_found_speech_are_edits_that_can_be_undone(start, folder):
    user = start(folder)
    blank = user.tiers
    for text in ("The birch canoe slid on the smooth planks.", "Go forward 10 meters!"):
        assert user.tiers == blank
        user.choose("Align this recording with a transcript…")
        dialog = user.find(AlignRecordingDialog)
        user.push(dialog, "Align")
        assert dialog.isVisible()  # There is nothing to align yet.
        user.qtbot.keyClicks(dialog.text, text)
        user.push(dialog, "Align")
        user.settle()
    assert [tier.name for tier in user.tiers] == ["words", "phones"]
    assert labels(user.tiers[0]) == "go forward ten meters"

    user.choose("Split into speech and silence…")
    user.push(user.find(FindSpeechDialog), "Split")
    user.settle()
    assert (user.tiers[2].name, labels(user.tiers[2])) == ("speech", "speech")

    user.return_to_window()
    user.press("Ctrl+Z", "Ctrl+Z")
    assert user.tiers == blank
    assert [file.name for file in folder.iterdir()] == ["go.flac"]


def test_the_corpus_is_aligned_and_the_open_recording_follows(start, folder):
    (folder / "go.txt").write_text("Go forward ten meters.")
    user = start(folder)
    user.choose("Align this recording with a transcript…")
    dialog = user.find(AlignRecordingDialog)
    user.wait(lambda: dialog.text.toPlainText() == "Go forward ten meters.")
    dialog.reject()

    user.choose("Align the corpus with its transcripts…")
    user.push(user.find(AlignCorpusDialog), "Align")
    user.wait(lambda: labels(user.tiers[0]) == "go forward ten meters")
    assert len(labelled(folder / "go.TextGrid")["words"]) == 4


def test_aligning_a_selection_again_replaces_only_that_stretch(start, folder):
    user = start(folder)

    def align(text, *, again):
        user.choose("Align this recording with a transcript…")
        dialog = user.find(AlignRecordingDialog)
        assert dialog.replacing.isVisible() == again
        user.qtbot.keyClicks(dialog.text, text)
        for box in (dialog.replacing, dialog.only_selection):
            box.setChecked(again)
        user.push(dialog, "Align")
        user.settle()
        return [item for item in user.tiers[0].items if item.label]

    first, before = align("Go forward tin meters", again=False), user.tiers
    user.view.select(first[2].start, first[3].end)
    assert align("ten meters", again=True)[:2] == first[:2]
    assert [tier.name for tier in user.tiers] == ["words", "phones"]
    assert labels(user.tiers[0]) == "go forward ten meters"
    user.return_to_window()
    user.press("Ctrl+Z")
    assert user.tiers == before


def test_a_corpus_with_only_transcripts_is_offered_aligning(start, tmp_path):
    textgrid = write_recording(tmp_path / "ann" / "sun.wav", None)
    write_recording(tmp_path / "ann" / "untold.wav", None)
    textgrid.with_suffix(".txt").write_text("sun")
    user = start(tmp_path)
    user.wait(user.window.next_step.isVisible)
    assert "of 1 recording," in user.window.next_step.label.text()
    textgrid.write_bytes(textgrid_bytes(SAMPLE))
    user.wait(user.window.next_step.isHidden)
