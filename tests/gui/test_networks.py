"""Choosing a network in the wizard, watching it, pausing it and resuming it."""

import threading

import pytest

from tests.workflows.stand_ins import InlineWorkers, use_quick_learner
from workbench.core import deep
from workbench.gui.panels.wizard.wizards import Wizard
from workbench.learning import folds
from workbench.learning.networks import rounds
from workbench.workflows import compute
from workbench.workflows.validation import network_fits


def choose_network(user, name):
    user.choose("Train a classifier…")
    wizard = user.find(Wizard)
    user.push(wizard, "Next")
    page = wizard.currentPage()
    page.learners.setCurrentIndex(page.learners.findData(name))
    return wizard, page


@pytest.fixture
def second_epoch(monkeypatch):
    """An event that holds up every epoch after the first until it is set."""
    monkeypatch.setattr(compute, "WorkerPool", InlineWorkers)
    monkeypatch.setattr(folds, "MAX_FOLDS", 2)
    monkeypatch.setattr(rounds, "_ROUND_S", 0)
    use_quick_learner(monkeypatch)
    may_go_on = threading.Event()

    def train_round(*given):
        *_, checkpoint, _ = given
        if checkpoint:
            may_go_on.wait()
        return rounds.train_round(*given)

    monkeypatch.setattr(network_fits, "train_round", train_round)
    yield may_go_on
    may_go_on.set()


def test_a_network_is_watched_paused_and_resumed(start, second_epoch, example):
    pytest.importorskip("torch")
    user = start(example / "cards")
    wizard, page = choose_network(user, "kf")
    assert not page.choices["auto"].isEnabled()
    page.network_form.forms["training"].fields["epochs"].setValue(3)
    page.network_form.forms["training"].fields["filters"].setValue(15)
    user.push(wizard, "Next")
    assert "square number" in page.complaint.text()
    page.network_form.forms["training"].fields["filters"].setValue(9)
    user.push(wizard, "Next")

    page = wizard.currentPage()
    user.wait(page.epochs.isVisible)
    first_epoch = page.epochs.latest.text()
    assert first_epoch.startswith("Epoch 1: loss")
    user.push(page, "Pause")
    assert "Paused" in page.complaint.text()
    assert not page.isComplete()

    second_epoch.set()
    user.push(page, "Resume")
    user.settle()
    assert page.isComplete()
    model = wizard.plan.model
    assert (model.learner, model.training["network"]["filters"]) == ("kf", 9)
    assert f"{model.validation.details.epochs[0].loss:.3f}" in first_epoch
    assert "Training" in [page.results.tabText(place) for place in range(page.results.count())]
    wizard.plan.saved_model = model


def test_without_pytorch_the_wizard_says_how_to_get_it(start, example, monkeypatch):
    monkeypatch.setattr(deep, "find_spec", lambda _: None)
    user = start(example / "cards")
    wizard, page = choose_network(user, "topnn")
    assert "full edition" in page.complaint.text()
    user.push(wizard, "Next")
    assert wizard.currentPage() is page
    page.learners.setCurrentIndex(0)
    assert (page.complaint.text(), page.choices["auto"].isEnabled()) == ("", True)
