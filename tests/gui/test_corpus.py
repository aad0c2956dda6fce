"""Browsing, checking and searching a corpus in the window."""

import threading
from dataclasses import replace

import pytest
from PySide6.QtCore import Qt

from tests.annotations import SAMPLE, labels, write_recording
from tests.corpus.test_channels import write_dialogue
from workbench.core.annotation import Item
from workbench.corpus.settings import read_settings
from workbench.formats.annotations import annotation_export
from workbench.formats.textgrid import read_textgrid, textgrid_bytes
from workbench.gui.panels.wizard.wizards import Wizard
from workbench.gui.shell.dialogs.measuring import MeasureDialog
from workbench.gui.shell.dialogs.speakers import SpeakersDialog


def search(user, pattern):
    user.settle()
    user.press("Ctrl+Shift+F")
    user.docks.search.form.texts["label"].setText(pattern)
    user.press("Return")
    user.settle()
    return user.docks.search


def column(panel, title):
    return [panel.model.cells(row)[panel.model.titles.index(title)] for row in range(panel.model.rowCount())]


def test_hits_are_sorted_opened_played_and_sent_on(start, example, tmp_path, monkeypatch):
    user, played = start(example), []
    monkeypatch.setattr(user.window.player, "play", played.append)
    panel = search(user, "[voiced fricative]")
    assert set(column(panel, "Label")) == {"V", "Z", "DH", "ZH"}
    panel.table.horizontalHeader().setSortIndicator(4, Qt.SortOrder.DescendingOrder)
    user.settle()
    durations = list(map(float, column(panel, "Duration (ms)")))
    assert durations == sorted(durations, reverse=True)

    panel.table.setFocus()
    user.press("Down", "Del", "Space")
    user.settle()
    hit = user.workspace.searcher.hits.token(panel.table.currentIndex().row())
    assert (user.workspace.opened.recording, user.view.selection, played) == (
        hit.recording,
        hit.span,
        [hit.span],
    )
    assert user.timeline.label.text() == hit.label
    count = len(durations) - 1

    (clips := tmp_path / "clips").mkdir()
    user.will_answer(text=clips)
    user.choose("Export the hits as clips…")
    user.settle()
    assert len(list(clips.rglob("*.wav"))) == count
    user.choose("Measure the hits…")
    user.find(MeasureDialog).close()
    user.choose("Train on the hits…")
    page = user.find(Wizard).currentPage()
    user.wait(lambda: page.census)
    assert page.summary.text().startswith(f"{count} tokens")


def test_relabelling_a_corpus_is_undone_in_one_step(start, example):
    before = {path: path.read_bytes() for path in example.rglob("*.TextGrid")}
    user = start(example)
    panel = search(user, "M N")
    count = panel.model.rowCount()
    user.will_answer(text=r"\ng")
    user.choose("Relabel the hits…")
    user.settle()
    assert sum(labels(read_textgrid(path).tiers[1]).count("ŋ") for path in before) == count > 40
    user.wait(lambda: "ŋ" in labels(user.tiers[1]) and column(panel, "Label") == ["ŋ"] * count)
    user.choose("Undo")
    user.settle()
    assert {path: path.read_bytes() for path in before} == before


def test_a_corrected_hit_is_exported_as_it_is_now(user, textgrid, tmp_path):
    panel = search(user, "[consonant]")
    panel.table.selectRow(1)
    user.workspace.searcher.leave_out(0)
    user.timeline.setFocus()
    user.workspace.editor.move_boundary(0.75, together=False)
    user.type("n")
    user.press("Ctrl+S")
    user.await_disk()
    user.will_answer(text=tmp_path / "hits.csv")
    user.choose("Export the hits as a table…")
    user.settle()
    [row] = (tmp_path / "hits.csv").read_text("utf-8").splitlines()[1:]
    assert row.startswith("ann/sun.wav,ann,phones,0.75,0.8,nn,50.0,")
    assert column(panel, "Label") == ["nn"]


def test_a_search_sees_unsaved_edits_and_can_be_saved(user, textgrid):
    user.type("x")
    panel = search(user, "x")
    assert column(panel, "After") == ["s ʌ n"]
    user.will_answer(text="mine")
    panel.save_query()
    user.settle()
    assert read_settings(textgrid.parents[1]).queries["mine"]["label"] == "x"


def test_files_from_outside_appear_without_a_restart(start, tmp_path):
    textgrid = write_recording(tmp_path / "ann" / "new.wav", None)
    user = start(tmp_path)
    write_recording(tmp_path / "bo" / "later.wav")
    textgrid.write_bytes(textgrid_bytes(SAMPLE))
    tree = user.docks.corpus.tree
    user.wait(
        lambda: (
            user.tiers == SAMPLE.tiers
            and tree.topLevelItemCount() == 2
            and tree.topLevelItem(1).text(1) == "1.00 s"
        )
    )
    assert column(search(user, "s"), "Speaker") == ["ann", "bo"]


def test_a_finding_leads_to_its_place(user, textgrid):
    phones = replace(SAMPLE.tiers[1], items=(Item(0, 0.6, "s"), Item(0.6, 1, "oops!")))
    write_recording(
        textgrid.with_name("typo.wav"), replace(SAMPLE, tiers=(SAMPLE.tiers[0], phones, SAMPLE.tiers[2]))
    )
    user.choose("Check the corpus")
    user.settle()
    assert column(user.docks.check, "Kind") == ["Unknown label"]
    user.docks.check.table.selectRow(0)
    user.settle()
    assert (user.timeline.label.text(), user.view.selection) == ("oops!", (0.6, 1))

    user.workspace.editor.set_label("n")
    user.choose("Save")
    user.wait(lambda: user.docks.check.status.text() == "The check found nothing wrong.")
    assert (user.docks.check.model.rowCount(), user.view.selection) == (0, (0.6, 1))


def test_a_dialogues_speakers_are_listed_edited_and_heard_on_their_channels(start, tmp_path):
    write_dialogue(tmp_path, [0, 1], [1, 0])
    user = start(tmp_path)
    user.settle()
    for tier, channel in ((0, 1), (1, 0)):
        user.click(0.25, tier)
        assert user.workspace.opened.channel == channel
    user.choose("Speakers and tiers…")
    dialog = user.find(SpeakersDialog)
    assert dialog.model.cells(0) == ["Al", "1", "1.00 s", "2 (detected)"]
    dialog.model.add_field("age")
    dialog.model.setData(dialog.model.index(1, 4), "31")
    dialog.model.setData(dialog.model.index(1, 3), "all")
    dialog.alphabet.setCurrentIndex(3)
    dialog.alphabet.activated.emit(3)
    user.settle()
    settings = read_settings(tmp_path)
    assert (settings.metadata_of("Bo"), settings.alphabet, user.workspace.opened.channel) == (
        {"age": "31"},
        "X-SAMPA",
        None,
    )


@pytest.mark.parametrize("suffix", [".eaf", ".csv"])
def test_edits_to_another_format_are_saved_beside_it(start, tmp_path, suffix):
    textgrid = write_recording(tmp_path / "sun.wav", None)
    source = textgrid.with_suffix(suffix)
    source.write_bytes(content := annotation_export(replace(SAMPLE, tiers=SAMPLE.tiers[:2]), source).content)
    user = start(tmp_path)
    user.click(0.3, 1)
    user.type(r"\:f")
    user.press("Ctrl+S")
    user.settle()
    assert (source.read_bytes(), labels(read_textgrid(textgrid).tiers[1])) == (
        content,
        ["", "sː", "ʌ", "n", ""],
    )
    assert user.workspace.editor.document.undoable


def test_findings_go_as_they_are_mended_in_the_editor_or_the_folder(start, textgrid):
    phones = replace(SAMPLE.tiers[1], items=(Item(0, 0.6, "s"), Item(0.6, 1, "oops!")))
    textgrid.write_bytes(textgrid_bytes(replace(SAMPLE, tiers=(SAMPLE.tiers[0], phones, SAMPLE.tiers[2]))))
    (stray := textgrid.with_name("stray.TextGrid")).write_bytes(textgrid_bytes(SAMPLE))
    user = start(textgrid.parents[1])
    user.choose("Check the corpus")
    user.settle()
    assert column(user.docks.check, "Kind") == ["Unknown label", "Unpaired file"]
    user.view.select(0.6, 1, 1)
    user.workspace.editor.set_label("n")
    user.wait(lambda: column(user.docks.check, "Kind") == ["Unpaired file"])
    stray.unlink()
    user.wait(lambda: not user.docks.check.findings)


def test_a_cancelled_undo_of_a_relabelling_can_be_asked_for_again(user, textgrid):
    before, jobs, may_end = textgrid.read_bytes(), user.workspace.jobs, threading.Event()
    search(user, "s")
    user.will_answer(text="z")
    user.choose("Relabel the hits…")
    user.settle()
    jobs.start("Long", lambda *_: may_end.wait(), str)
    user.choose("Undo the relabelling")
    jobs.cancel(jobs.running[-1])
    may_end.set()
    user.settle()
    assert textgrid.read_bytes() != before
    user.choose("Undo the relabelling")
    user.settle()
    assert (textgrid.read_bytes(), user.workspace.searcher.relabellings) == (before, [])


def test_a_form_stays_open_if_the_question_of_saving_is_cancelled(user):
    user.type("x")
    user.choose("Measure…")
    dialog = user.find(MeasureDialog)
    user.will_answer("Cancel")
    dialog.accept()
    assert (dialog.isVisible(), user.workspace.jobs.running) == (True, [])
