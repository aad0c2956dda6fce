import csv
import threading

import pytest
from PySide6.QtWidgets import QWizard

from tests.workflows.stand_ins import InlineWorkers, inline_compute, selection_of, use_quick_learner
from workbench.analyses.recipes.sets import FEATURE_SETS
from workbench.core.progress import Progress
from workbench.formats.textgrid import read_textgrid
from workbench.gui.audio.player import Player
from workbench.gui.panels.review.panel import ReviewPanel
from workbench.gui.panels.timeline.classes import short_names
from workbench.gui.panels.wizard.results.report_button import ReportButton
from workbench.workflows import compute
from workbench.workflows.classifiers.annotating import fingerprint
from workbench.workflows.classifiers.model_file import load_model
from workbench.workflows.classifiers.training import train
from workbench.workspace.classifying.applying import start_annotating, start_annotating_recording


@pytest.fixture
def corpus(example):
    return example / "cards"


@pytest.fixture
def model(corpus, monkeypatch):
    monkeypatch.setattr(compute, "WorkerPool", InlineWorkers)
    use_quick_learner(monkeypatch)
    with inline_compute() as workers:
        return train(selection_of(corpus), FEATURE_SETS["acoustic"], workers, Progress(), noise=False)


@pytest.fixture
def played(monkeypatch):
    spans = []
    monkeypatch.setattr(Player, "play", lambda _, span: spans.append(span))
    return spans


def grids(corpus):
    return {path: read_textgrid(path) for path in corpus.glob("*.TextGrid")}


def open_queue(user):
    user.choose("Review the predictions")
    panel = user.find(ReviewPanel)
    user.wait(lambda: panel.entry)
    user.settle()
    return panel


def test_applying_to_a_recording_is_one_edit_and_to_the_corpus_one_step(start, corpus, model):
    user, before = start(corpus), grids(corpus)
    own = user.tiers
    for _ in range(2):
        start_annotating_recording(user.workspace, model, False)
        user.settle()
    assert [tier.name for tier in user.tiers[len(own) :]] == ["predicted voicing"]
    assert user.workspace.editor.document.runs[0].matches(user.tiers[-1])
    user.press("Ctrl+Z")
    assert (user.tiers, grids(corpus)) == (own, before)

    start_annotating(user.workspace, model, None, False)
    user.settle()
    assert user.tiers[-1].name == "predicted voicing"
    user.press("Ctrl+Z")
    assert user.tiers == own
    assert f"{len(before) - 1} other TextGrids. Classify › Undo applying the model" in user.warning
    user.press("Ctrl+Y")
    user.choose("Undo applying the model")
    user.settle()
    assert (user.tiers, grids(corpus)) == (own, before)


def test_the_queue_is_worked_by_keyboard_resumes_and_retrains(start, corpus, model, played, tmp_path):
    user, before = start(corpus), grids(corpus)
    start_annotating(user.workspace, model, None, False)
    user.settle()
    rows = open_queue(user).reviewer.rows
    other = 1 - model.classes.index(rows[1].label_class)
    for key in ("Return", str(other + 1), "S", "K", "A", "Backspace"):
        user.press(key)
        user.settle()
    decisions = [rows[0].prediction, model.classes[other], "(skipped)", rows[3].label_class, ""]
    assert [entry.decision for entry in rows[:5]] == decisions
    assert played[:6] == [entry.span for entry in rows[:6]]
    assert not user.workspace.shelf.unsaved
    user.leave()

    user = start(corpus)
    panel = open_queue(user)
    assert (panel.entry.span, panel.reviewer.rows[-1].span) == (rows[4].span, rows[2].span)
    user.will_answer(text=tmp_path / "better.phonotope")
    user.choose("Retrain with the corrections…")
    user.settle()
    better = load_model(tmp_path / "better.phonotope")
    assert panel.reviewer.run.model == fingerprint(better) != fingerprint(model)
    assert len(panel.reviewer.rows) == len(rows) - 3
    assert all(grid.tiers[:2] == before[path].tiers for path, grid in grids(corpus).items())

    user.will_answer(text=tmp_path / "all.csv")
    user.choose("Export the predictions and decisions…")
    user.push(user.docks.jobs, "Results and report")
    user.will_answer(text=tmp_path / "better.html")
    user.find(ReportButton).click()
    user.settle()
    assert "voicing" in (tmp_path / "better.html").read_text("utf-8")
    with (tmp_path / "all.csv").open(encoding="utf-8-sig") as table:
        exported = [row["reviewed_as"] for row in csv.DictReader(table)]
    assert (len(exported), sum(each in model.classes for each in exported)) == (len(rows), 3)


def test_a_token_that_was_learned_from_shows_what_validation_said(start, corpus, model, played):
    user = start(corpus)
    start_annotating(user.workspace, model, None, False)
    user.settle()
    panel = open_queue(user)
    row, entry = next((row, entry) for row, entry in enumerate(panel.reviewer.rows) if entry.rival)
    panel.table.selectRow(row)
    user.settle()
    assert panel.model.cells(row)[1] == entry.rival
    assert "before it had heard the speaker" in panel.status.text()


def test_a_decision_does_not_save_other_edits(start, corpus, model, played):
    user = start(corpus)
    start_annotating(user.workspace, model, None, False)
    user.settle()
    entry, before = open_queue(user).entry, grids(corpus)
    user.view.select(*entry.span, 1)
    user.workspace.editor.set_label("slip")
    user.press("A")
    user.settle()
    assert (entry.status, grids(corpus)) == ("accepted", before)


def test_keys_typed_ahead_reach_their_own_tokens_while_a_job_runs(start, corpus, model, played):
    user, may_end = start(corpus), threading.Event()
    start_annotating(user.workspace, model, None, False)
    user.settle()
    user.workspace.jobs.start("Long", lambda *_: may_end.wait(), str)
    try:
        user.choose("Review the predictions")
        panel = user.find(ReviewPanel)
        user.wait(lambda: panel.entry)
    finally:
        may_end.set()
    rows = panel.reviewer.rows
    assert len({entry.recording for entry in rows[:6]}) > 1
    user.press("A", "K", "2", "S", "Down", "1", "Backspace", "A")
    user.settle()
    decisions = [rows[0].prediction, rows[1].label_class, "voiceless", "(skipped)", "", rows[5].prediction]
    assert [entry.decision for entry in rows[:6]] == decisions
    assert (panel.entry, user.warning) == (rows[6], "")

    elsewhere = next(row for row in range(7, len(rows)) if rows[row].recording != rows[6].recording)
    panel.table.selectRow(elsewhere)
    user.press("A", "A")
    panel.table.selectRow(4)
    user.settle()
    assert not any(entry.decision for entry in (rows[4], *rows[6:]))
    assert "Not applied: 2 keys" in user.warning


def test_short_names_tell_the_classes_apart():
    assert short_names(("voiced", "voiceless")) == {"voiced": "vd", "voiceless": "vl"}
    assert short_names(("anger", "anxiety", "boredom", "tʃ")) == {
        "anger": "ag",
        "anxiety": "ax",
        "boredom": "b",
    }
    assert short_names(("s", "t", "trill")) == {"trill": "tr"}
    assert short_names(("stop", "stopped")) == {"stop": "s", "stopped": "sp"}


def test_predictions_have_a_key_and_the_queue_names_its_number_keys(start, corpus, model, played):
    user = start(corpus)
    assert user.timeline.key.isHidden()
    start_annotating(user.workspace, model, None, False)
    user.settle()
    panel = open_queue(user)
    assert (user.timeline.key.isVisible(), user.timeline.key.run.classes) == (True, ("voiced", "voiceless"))
    assert panel.class_keys.text().split()[-4:] == ["1", "voiced", "2", "voiceless"]
    lane, point = user.spot(sum(panel.entry.span) / 2, 2)
    said = lane.description_at(point).splitlines()
    assert said[1].startswith("Confidence ")
    assert said[-1 if panel.entry.rival else 0].split()[-1] == panel.entry.prediction


def test_clips_without_textgrids_are_classified_whole(start, corpus):
    for grid in corpus.glob("*.TextGrid"):
        grid.unlink()
    user = start(corpus)
    user.choose("Apply the built-in voicing model…")
    wizard = user.find(QWizard)
    user.push(wizard, "whole recording")
    user.push(wizard, "Apply")
    user.wait(lambda: len(list(corpus.glob("*.TextGrid"))) == len(list(corpus.glob("*.flac"))))
    user.settle()
    assert [(tier.name, len(tier.items)) for tier in user.tiers] == [("predicted voicing", 1)]
