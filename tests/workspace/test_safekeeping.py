"""No edit is lost and no file is damaged, whatever else happens."""

import errno
import io
import os
import shutil
from dataclasses import replace
from itertools import count
from pathlib import Path

import pytest

from tests.annotations import SAMPLE, labels, read_with_praat, write_recording
from tests.workspace.editing import Desk
from workbench.core.errors import PhonotopeError
from workbench.formats.textgrid import Style, read_textgrid, textgrid_bytes
from workbench.store import versions
from workbench.store.journal import journal_paths, journals_folder
from workbench.store.versions import earlier_versions


def word(annotation):
    return labels(annotation.tiers[0])[1]


def change_outside(textgrid, label):
    other = Desk(textgrid)
    other.at(0, 0.3).set_label(label)
    other.save()


def test_saving_keeps_the_form_and_the_earlier_version(tmp_path):
    style = Style("short", "utf_16_be", True, "\r\n")
    desk = Desk(write_recording(tmp_path / "sun.wav", style=style))
    desk.at(0, 0.3).set_label("son")
    desk.save()
    assert desk.textgrid.read_bytes() == textgrid_bytes(desk.annotation, style)
    assert [each.path.read_bytes() for each in earlier_versions(desk.textgrid)] == [
        textgrid_bytes(SAMPLE, style)
    ]
    assert not list(journals_folder().iterdir())


def test_a_recording_gets_its_textgrid_from_the_first_edit(tmp_path):
    desk = Desk(write_recording(tmp_path / "new.wav", None))
    desk.save()
    assert not desk.textgrid.exists()
    desk.at(1, 0.5).add_boundaries()
    desk.crash()
    again = Desk(desk.textgrid, recover=True)
    again.save()
    assert read_with_praat(desk.textgrid) == desk.annotation


def test_edits_come_back_after_a_crash_and_can_be_undone(desk):
    desk.at(0, 0.3).set_label("son")
    desk.crash()
    again = Desk(desk.textgrid, recover=True)
    assert (word(again.annotation), read_textgrid(desk.textgrid)) == ("son", SAMPLE)
    again.editor.undo()
    assert again.annotation == SAMPLE


def test_the_journal_of_a_live_window_is_left_alone(desk):
    desk.at(0, 0.3).set_label("son")
    assert not Desk(desk.textgrid, recover=True).was_recovered
    assert len(list(journal_paths())) == 1


def test_a_journal_cut_anywhere_gives_the_edits_before_the_cut(desk):
    for label in ("one", "two"):
        desk.at(0, 0.3).set_label(label)
    desk.crash()
    [journal] = journal_paths()
    content, found = journal.read_bytes(), []
    for length in [*range(0, len(content), 13), len(content)]:
        journal.write_bytes(content[:length])
        again = Desk(desk.textgrid, recover=True)
        again.crash()
        assert not again.problems
        found.append(word(again.annotation))
    assert list(dict.fromkeys(found)) == ["sun", "one", "two"]


def test_a_damaged_journal_is_reported_and_kept(desk):
    desk.at(0, 0.3).set_label("son")
    desk.crash()
    [journal] = journal_paths()
    journal.write_bytes(journal.read_bytes().replace(b'"tier":0', b'"tier":9'))
    assert "damaged" in str(Desk(desk.textgrid, recover=True).problems[0])
    assert journal.exists()


def test_a_journal_of_format_1_is_recovered(tmp_path):
    journals_folder().mkdir(parents=True)
    shutil.copy(Path(__file__).with_name("format-1.journal"), journals_folder())
    desk = Desk(tmp_path / "unused.TextGrid", recover=True)
    assert [(tier.name, labels(tier)) for tier in desk.annotation.tiers] == [
        ("words", ["", "sʌn", ""]),
        ("phones", ["", "s", "ʌ", "n", ""]),
        ("notes", []),
    ]


def test_edits_made_during_a_save_stay_unsaved_and_recoverable(desk):
    desk.at(0, 0.3).set_label("son")
    desk.shelf.save(desk.document)
    desk.editor.undo()
    desk.settle()
    assert (word(read_textgrid(desk.textgrid)), desk.document.is_unsaved) == ("son", True)
    desk.crash()
    again = Desk(desk.textgrid, recover=True)
    again.save()
    assert (read_textgrid(desk.textgrid), again.warnings) == (SAMPLE, [])


def test_a_change_outside_is_reloaded_when_nothing_is_unsaved(desk):
    change_outside(desk.textgrid, "moon")
    desk.check()
    assert (word(desk.annotation), desk.document.is_unsaved) == ("moon", False)
    desk.editor.undo()
    assert desk.annotation == SAMPLE


@pytest.mark.parametrize("meanwhile", ["nothing", "check", "crash"])
def test_both_are_kept_when_both_changed(desk, meanwhile):
    desk.at(0, 0.3).set_label("ours")
    change_outside(desk.textgrid, "theirs")
    if meanwhile == "check":
        desk.check()
    elif meanwhile == "crash":
        desk.crash()
        desk = Desk(desk.textgrid, recover=True)
    desk.save()
    found = {path.stem: word(read_textgrid(path)) for path in desk.textgrid.parent.glob("*.TextGrid")}
    assert found == {"sun": "ours", "sun (other version 1)": "theirs"}
    assert "both are kept" in desk.warnings[-1]


def test_a_tier_added_outside_joins_the_unsaved_edits(desk):
    desk.at(0, 0.3).set_label("son")
    desk.textgrid.write_bytes(
        textgrid_bytes(replace(SAMPLE, tiers=(*SAMPLE.tiers, replace(SAMPLE.tiers[1], name="predicted"))))
    )
    desk.check()
    desk.save()
    saved = read_textgrid(desk.textgrid)
    assert (word(saved), saved.tiers[3].name, desk.warnings) == ("son", "predicted", [])


def test_a_file_caught_half_written_does_not_replace_what_is_shown(desk):
    desk.textgrid.write_bytes(desk.textgrid.read_bytes()[:200])
    desk.check()
    assert desk.annotation == SAMPLE
    assert "not a valid TextGrid" in desk.warnings[0]


def test_a_deleted_file_can_be_put_back(desk):
    desk.textgrid.unlink()
    desk.check()
    desk.crash()
    Desk(desk.textgrid, recover=True).save()
    assert read_textgrid(desk.textgrid) == SAMPLE


def test_an_unreadable_file_is_not_edited_but_can_be_restored(textgrid):
    textgrid.write_text("my notes")
    desk = Desk(textgrid)
    with pytest.raises(PhonotopeError, match="not a TextGrid"):
        desk.editor.edit("anything", [])
    desk.document.replace_with("restore version", SAMPLE)
    desk.save()
    assert (read_textgrid(textgrid), earlier_versions(textgrid)[0].path.read_text()) == (SAMPLE, "my notes")


def test_a_read_only_folder_leaves_the_edits_in_hand(desk, monkeypatch):
    desk.at(0, 0.3).set_label("son")
    monkeypatch.setattr(os, "access", lambda *_: False)  # Root may write anywhere.
    desk.save()
    assert "read-only" in desk.warnings[0]
    assert (read_textgrid(desk.textgrid), word(desk.annotation)) == (SAMPLE, "son")


def test_old_versions_are_thinned_but_the_first_stays(desk, monkeypatch):
    monkeypatch.setattr(versions, "MAX_BYTES_PER_FILE", 0)
    for number in range(14):
        change_outside(desk.textgrid, str(number))
    assert [word(read_textgrid(each.path)) for each in earlier_versions(desk.textgrid)] == [
        *map(str, range(12, 2, -1)),
        "sun",
    ]


class FailingDisk:
    """Fails the nth step that writes, halfway, and every later one if the disk stays full."""

    def __init__(self, patch, nth, stays_full):
        self.steps, self.has_failed = count(1), False
        self._nth, self._stays_full = nth, stays_full
        disk, real_open = self, Path.open

        class File(io.FileIO):
            def write(self, data):
                disk.step(lambda: io.FileIO.write(self, data[: len(data) // 2]))
                return super().write(data)

        def failing_open(path, mode="r", *arguments, **options):
            if mode in ("r", "rb"):
                return real_open(path, mode, *arguments, **options)
            self.step()
            return io.BufferedWriter(File(path, mode))

        patch.setattr(Path, "open", failing_open)
        for name in ("fsync", "replace", "mkdir", "chmod"):
            patch.setattr(os, name, self._guarded(getattr(os, name)))

    def _guarded(self, function):
        return lambda *arguments, **options: self.step() or function(*arguments, **options)

    def step(self, before_failing=lambda: None):
        if next(self.steps) == self._nth or (self.has_failed and self._stays_full):
            self.has_failed = True
            before_failing()
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))


@pytest.mark.parametrize("stays_full", [False, True])
def test_failing_each_write_in_turn_loses_nothing(tmp_path, monkeypatch, stays_full):
    for nth in count(1):
        desk = Desk(write_recording(tmp_path / str(nth) / "sun.wav"))
        with monkeypatch.context() as patch:
            disk = FailingDisk(patch, nth, stays_full)
            for label in ("one", "two"):
                desk.at(0, 0.3).set_label(label)
            desk.save()
            saved = word(read_textgrid(desk.textgrid))
            assert (saved, desk.document.is_unsaved) in [("sun", True), ("two", False)]
            assert saved == "two" or "Not saved" in desk.warnings[-1]
            assert word(desk.annotation) == "two"
            assert {path.name for path in desk.textgrid.parent.iterdir()} == {"sun.wav", "sun.TextGrid"}

        desk.at(0, 0.3).set_label("three")
        desk.crash()
        again = Desk(desk.textgrid, recover=True)
        again.save()
        assert (word(read_textgrid(desk.textgrid)), again.problems, again.warnings) == ("three", [], [])
        assert read_textgrid(earlier_versions(desk.textgrid)[-1].path) == SAMPLE
        if not disk.has_failed:
            break
    assert nth > 15
