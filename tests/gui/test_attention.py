"""The set `attention` in the wizard, the head explorer and speaker verification."""

import pytest

from tests.speech_models import label_recordings, save_tiny_model, stand_in_for_hub
from tests.workflows.stand_ins import InlineWorkers, use_quick_learner
from workbench.gui.panels.wizard.attention.heads_page import HeadsPage
from workbench.gui.panels.wizard.attention.verification_page import VerificationPage
from workbench.gui.panels.wizard.results_page import ResultsPage
from workbench.gui.panels.wizard.wizards import Wizard
from workbench.phonology.tasks import Task
from workbench.workflows import compute


@pytest.fixture
def asked(monkeypatch, tmp_path):
    """What was asked of the hub."""
    monkeypatch.setattr(compute, "WorkerPool", InlineWorkers)
    use_quick_learner(monkeypatch)
    return stand_in_for_hub(monkeypatch, save_tiny_model(tmp_path / "tiny"), tmp_path / "hub")


def test_from_a_table_to_a_classifier_and_its_heads(start, example, asked, tmp_path):
    for textgrid in example.rglob("*.TextGrid"):
        textgrid.unlink()
    user = start(label_recordings(example))
    user.choose("Train a classifier…")
    wizard = user.find(Wizard)
    user.push(wizard, "Next")
    page = wizard.currentPage()
    page.choices["attention"].setChecked(True)
    user.will_answer("Cancel")
    user.push(wizard, "Next")
    user.wait(lambda: "without its speech model" in page.complaint.text())
    assert asked == []
    user.will_answer("Download")
    user.push(wizard, "Next")
    user.push(user.find(ResultsPage), "Explore the heads")
    wizard.plan.saved_model = wizard.plan.model

    heads = user.find(HeadsPage)
    user.wait(lambda: heads.view)
    assert heads.head.currentData() == heads.survey.separations(heads.contrast).argmax()
    heads.grid.clicked.emit(0, 4)
    assert "L2H2" in heads.map.chart.title
    heads.threshold.setValue(0)
    assert f"{heads.view.maps.window.frames} pieces" in heads.tree.chart.title
    heads.threshold.setValue(heads.threshold.maximum())
    assert "1 piece " in heads.tree.chart.title
    heads.spread.clicked.emit(0, 5)
    user.wait(lambda: heads.view)
    assert heads.view.token == heads.survey.tokens[5]
    heads.shading.setCurrentIndex(2)
    assert "f0" in heads.grid.chart.title
    assert heads.grid.chart.marks[0].texts[heads.head.currentData()] == "1"
    user.will_answer(text=tmp_path / "heads.csv")
    user.push(heads, "Save the ranking")
    user.await_disk()
    assert len((tmp_path / "heads.csv").read_text().splitlines()) == 7


def test_the_explorer_colours_by_phone_with_a_model_from_a_folder(start, example, asked, tmp_path):
    user = start(example / "cards")
    user.choose("Explore attention heads…")
    wizard = user.find(Wizard)
    user.push(wizard, "Next")
    wizard.currentPage().sets["attention"].forms["attention"].texts["model"].setText(f'"{tmp_path / "tiny"}"')
    user.push(wizard, "Next")
    heads = user.find(HeadsPage)
    user.wait(lambda: heads.view)
    label = heads.view.token.label
    tree, barcode = (
        {mark.name: mark.colour for mark in each.chart.marks} for each in (heads.tree, heads.barcode)
    )
    assert tree[label] == barcode[label]
    assert asked == []


def test_speakers_are_verified(start, example, asked):
    user = start(example)
    user.choose("Verify speakers…")
    user.push(wizard := user.find(Wizard), "Next")
    user.will_answer("Download")
    user.push(wizard, "Next")
    page = user.find(VerificationPage)
    user.wait(lambda: page.found)
    assert page.headline.text().startswith("Equal error rate")
    assert (page.found.speakers, page.view.chart.marks[1].name) == (5, "attention")


def test_speakers_are_verified_by_the_intervals_of_one_class(start, example, asked):
    user = start(example)
    user.choose("Verify speakers…")
    first = (wizard := user.find(Wizard)).currentPage()
    first.intervals.setChecked(True)
    first.chooser.task_chosen.emit(Task("vowels", {"vowel": ["AH", "IH", "IY"]}))
    user.push(wizard, "Next")
    wizard.currentPage().choices["acoustic"].setChecked(True)
    user.push(wizard, "Next")
    page = user.find(VerificationPage)
    user.wait(lambda: page.found or page.complaint.text())
    assert page.complaint.text() == ""
    assert {token.label for token in page.found.tokens} == {"AH", "IH", "IY"}
